"""Three rounds against a challenge for each path, from Play and the cards alone."""

import pytest

from rules.grimwild import talents
from rules.grimwild.catalogue import PATHS
from rules.grimwild.settings import Settings
from sessions.models import Pool, Roll
from tests.cast import newest, words
from tests.hands import Hand


def follow(person, path, **written):
    character = person.character
    talents.choose_path(character.sheet, path, 1, Settings())
    [core] = character.sheet.talents
    for key, texts in written.items():
        for line, text in zip(core.tracker(key.replace("_", "-")).lines, texts, strict=False):
            line.text = text
    character.row()
    character.save()


def held(person, key):
    return person.sheet.talents[0].tracker(key).value


def last_roll():
    return Roll.objects.filter(card="roll").latest("pk").record


def finish(hand):
    """Keep a roll that a talent could still change. The pool's dice all stay."""
    if any(name.startswith("Keep it") for name in hand.buttons("#latest")):
        hand.tap("Keep it", *[4] * newest(Pool).dice)


def strike(hand, name, dice, *, pool=True):
    """A messy on these dice. The pool, if it is rolled at once, loses one."""
    faces = [4] * dice + ([1] + [4] * (newest(Pool).dice - 1) if pool else [])
    hand.tap(name, *faces)


def bard(ada, hand):
    hand.tap("Sway").tap("Roll")
    assert (held(ada, "bardsongs"), last_roll().potent) == (2, True)


def berserker(ada, hand):
    ada.given(marks__wits=True)
    strike(hand.tap("Frenzy"), "Roll Brawn", 3)
    assert "End the frenzy" in hand.buttons(".moves")


def cleric(ada, hand):
    hand.tap("Storms").tap("Roll", 4, 4, 4, 4, 1, 1, 1, *[4] * (newest(Pool).dice - 1))
    assert (held(ada, "major-domain"), "Storms 4d" in hand.buttons(".moves")) == (4, True)


def druid(ada, hand):
    hand.tap("Wild Shape").fill("beast", "Bear").fill("brawn", 3).fill("wits", 1)
    strike(hand.tap("Shift", 1, 4, 4, 4), "Roll Brawn, 3d", 3)
    assert held(ada, "wild-shape") == 3


def fighter(ada, hand):
    strike(hand, "Sword and board", 3)
    assert last_roll().dice_by_source == [("Brawn", 2), ("Mastery", 1)]


def monk(ada, hand):
    strike(hand.tap("Technique"), "Roll Agility", 2)
    assert held(ada, "flow") == 3


def paladin(ada, hand):
    strike(hand, "Roll Brawn", 2)
    before = newest(Pool).dice
    hand.tap("Smite")
    assert (held(ada, "smite"), newest(Pool).dice) == (2, before - 1)


def ranger(ada, hand):
    hand.tap("Name a weakness")
    strike(hand.tap("Hunter's Mark"), "Roll Agility", 4)
    assert (held(ada, "uses"), len(last_roll().dice)) == (1, 4)


def rogue(ada, hand):
    strike(hand.tap("Skullduggery"), "Roll Agility", 3, pool=False)
    hand.tap("Expertise: Contingency", 1, 4, 4, 1, *[4] * (newest(Pool).dice - 1))
    assert held(ada, "contingency") == 2


def sorcerer(ada, hand):
    hand.tap("Flame attack").tap("Roll", 1, 1)
    hand.tap("Roll the surge", 4, 2)
    assert len(hand.play.select("#latest > .entry")) == 1
    assert "cast Flame attack" in words(hand.play.select_one("#latest"))


def warlock(ada, hand):
    hand.tap("Roll Presence", 2, 1)
    hand.tap("Pact").tick("1").tap("Use it", 1, *[4] * (newest(Pool).dice - 1))
    assert last_roll().outcome == "perfect"


def wizard(ada, hand):
    strike(hand.tap("Binding Frost"), "Roll", 2)
    assert (held(ada, "spells"), last_roll().request.move) == (3, "Binding Frost")


def artificer(ada, hand):
    hand.tap("Ingenuity").tap("Roll Wits")
    assert last_roll().potent


def psion(ada, hand):
    strike(hand.tap("Biodynamics"), "Roll", 2)
    assert held(ada, "power-points") == 7


SECOND_ROUNDS = {
    play.__name__: play
    for play in (
        *(bard, berserker, cleric, druid, fighter, monk, paladin),
        *(ranger, rogue, sorcerer, warlock, wizard, artificer, psion),
    )
}
WRITTEN = {
    "cleric": {"domains": ["Storms", "Harvest", "Doors"]},
    "fighter": {"fighting_style": ["sword and board"]},
    "rogue": {"skillset": ["Skullduggery"]},
    "sorcerer": {"magic_paths_and_techniques": ["Flame", "attack"]},
    "warlock": {"gift_faces": ["6"]},
    "wizard": {"theorems": ["Binding Frost", "Silent Stair"]},
    "psion": {"bastions": ["Biodynamics"]},
}


@pytest.mark.parametrize("path", PATHS)
def test_a_path_fights_three_rounds_from_play_and_uses_its_core_talent(plain, path):
    follow(plain.ada, path, **WRITTEN.get(path, {}))
    fight(plain, SECOND_ROUNDS[path], is_open=path == "warlock", hurts=path != "sorcerer")


def fight(cast, second_round, *, is_open=False, hurts=True):
    ada, gm, hand = cast.ada, cast.gm, Hand(cast.ada)
    gm.does("add-pool", text="8d | Troll")

    strike(hand.tick("Troll"), "Roll Brawn", 2, pool=not is_open)
    finish(hand)
    gm.does("answer-damage", Roll.objects.get(card="roll").pk, to=ada.pc, hit="presence")
    hand.tap("Defend").tap("Roll Presence", 6, 1, 2)

    before = newest(Pool).dice
    second_round(ada, hand)
    finish(hand)
    assert newest(Pool).dice < before or not hurts

    hand.tap("Roll Agility")
    assert Roll.objects.filter(card="roll").latest("pk").pool_id == newest(Pool).pk
