"""Three rounds against a challenge for each path of the Community Edition, from Play alone."""

import pytest

from rules.grimwild.books import COMMUNITY
from sessions.models import Pool
from tests.cast import newest
from tests.sessions import test_paths as first
from tests.sessions.test_paths import fight, follow, held, last_roll, strike


def stays():
    """The task pool's faces, of which one drops."""
    return [1] + [4] * (newest(Pool).dice - 1)


def strike_well(hand, name, dice):
    """A potent messy, whose pool doesn't wait to hear of a bonus."""
    hand.tap(name, *[4] * dice, *stays())


def bard(ada, hand):
    strike_well(hand.tap("Sway"), "Roll", 2)
    assert (held(ada, "inspiration"), last_roll().potent) == (2, True)


def cleric(ada, hand):
    hand.tap("Wrath").tap("Roll", 4, 4, 4, 4, 1, 1, *stays())
    assert held(ada, "major-rite") == 4


def druid(ada, hand):
    hand.tap("Wild Shape").fill("beast", "Bear").fill("brawn", 3).fill("wits", 1)
    strike(hand.tap("Shift", 1, 1), "Roll Brawn, 3d", 3)
    assert held(ada, "wild-shape") == 0


def fighter(ada, hand):
    strike(hand, "Two-handed", 3)
    assert (len(last_roll().dice), held(ada, "mastery")) == (3, 2)


def ranger(ada, hand):
    hand.tap("Name a quarry").fill("text", "Troll").tap("Name a quarry")
    strike(hand.tick("Quarry"), "Roll Agility", 3)
    assert (held(ada, "uses"), len(last_roll().dice)) == (0, 3)


def rogue(ada, hand):
    strike_well(hand.tap("Ambush").tick("Potent feat"), "Roll Agility", 3)
    assert (held(ada, "competence"), last_roll().potent) == (1, True)


def sorcerer(ada, hand):
    strike(hand.tap("Flame attack"), "Roll", 2)
    assert last_roll().request.move == "Flame attack"


def warlock(ada, hand):
    strike_well(hand.tap("Beg a potent effect"), "Roll", 3)
    hand.tap("Pact: Patience", 1, *[4] * 7)
    assert held(ada, "patience") == 7


def artificer(ada, hand):
    strike_well(hand.tap("Infusion").tick("Agility"), "Roll Wits", 2)
    assert (last_roll().potent, ada.sheet.marks.agility) == (True, True)


def psion(ada, hand):
    strike_well(hand.tap("Biodynamics").tick("Potent"), "Roll", 2)
    assert held(ada, "instability") == 1


def summoner(ada, hand):
    hand.tap("Vassal").tap("Roll", 4, 4, 1, 1, *stays())
    assert held(ada, "vassal") == 2
    hand.tap("Refill").tick("Wits").tap("Refill")
    assert held(ada, "vassal") == 4


def swashbuckler(ada, hand):
    ada.given(bloodied=True)
    hand.tap("Roll Brawn", 6, 1, 7, *stays())
    assert held(ada, "panache") == 3


def witch(ada, hand):
    strike(hand.tap("Spell").tick("Briar").tick("Moon"), "Roll", 2)
    assert ada.sheet.tracker("burned-words").written == ["Briar", "Moon"]


def adventurer(ada, hand):
    ada.given("mighty")
    strike_well(hand.tap("Mighty").tick("Agility"), "Roll Brawn", 2)
    assert (last_roll().potent, ada.sheet.marks.agility) == (True, True)


SECOND_ROUNDS = first.SECOND_ROUNDS | {
    play.__name__: play
    for play in (
        *(bard, cleric, druid, fighter, ranger, rogue, sorcerer, warlock, artificer, psion),
        *(summoner, swashbuckler, witch, adventurer),
    )
}
WRITTEN = {
    "cleric": {"rites": ["Wrath", "Healing", "Warding"]},
    "fighter": {"fighting_style": ["two-handed"]},
    "rogue": {"skills": ["ambush"]},
    "sorcerer": {"sources_and_techniques": ["Flame", "attack"]},
    "wizard": first.WRITTEN["wizard"],
    "psion": first.WRITTEN["psion"],
    "witch": {"words_of_power": ["Briar", "Moon", "Salt"]},
}


@pytest.mark.journey
@pytest.mark.parametrize("path", COMMUNITY.paths)
def test_a_path_fights_three_rounds_from_play_and_uses_its_core_talent(ce, path):
    follow(ce.ada, path, **WRITTEN.get(path, {}))
    fight(ce, SECOND_ROUNDS[path])
