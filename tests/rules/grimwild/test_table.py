"""Quarrels, resets, building a character, and the GM's pools and crucibles."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import RandomDice
from rules.grimwild import creation, quarrels, talents
from rules.grimwild.challenges import Part, Phrase, Prepared, bring_in, read_pool
from rules.grimwild.crucibles import indexes, read_tables, roll_table
from rules.grimwild.quarrels import Step, Voice
from rules.grimwild.resets import Break, take_break
from rules.grimwild.settings import Flavour, Settings
from rules.grimwild.sheet import Condition, Marks, Sheet
from rules.grimwild.terms import Stat
from tests.dice import ScriptedDice
from tests.rules.grimwild.sheets import sheet_with, tracker


def quarrel(*throws):
    begun = quarrels.propose(
        "Who leads", Voice(id="a", character=1, name="A"), Voice(id="b", character=2, name="B")
    )
    quarrels.agree(begun, 2)
    for character, faces in enumerate(throws, 1):
        quarrels.roll(begun, character, ScriptedDice(*faces))
    return begun


def test_the_single_highest_face_wins():
    assert quarrel((4, 4), (5, 1)).winner == "b"


def test_a_second_six_breaks_no_tie():
    assert quarrel((6, 6), (6, 2)).step is Step.TIED


def test_only_the_tied_sides_roll_again():
    three = quarrel((6, 1))
    quarrels.join(three, Voice(id="c", character=3, name="C"))
    quarrels.roll(three, 2, ScriptedDice(2, 2))
    quarrels.roll(three, 3, ScriptedDice(6, 3))
    quarrels.keep_quarreling(three, 1)
    assert [voice.name for voice in three.awaited] == ["A", "C"]


def test_a_session_refills_story_and_talents_but_heals_nothing():
    sheet = sheet_with("bardic-lore", "bulwark", story=0, bloodied=True)
    tracker(sheet, "bulwark").value = 0
    take_break(sheet, 1, Break.SESSION, Settings(), ScriptedDice())
    assert (sheet.story, sheet.bloodied, tracker(sheet, "bulwark").value) == (3, True, 3)


def test_a_rest_heals_but_refills_nothing():
    sheet = sheet_with(
        "bulwark",
        marks=Marks(brawn=True, wits=True),
        rattled=True,
        conditions=[Condition(name="Broken arm")],
    )
    tracker(sheet, "bulwark").value = 1
    take_break(sheet, 1, Break.REST, Settings(), ScriptedDice())
    assert (sheet.marks, sheet.rattled, len(sheet.conditions), tracker(sheet, "bulwark").value) == (
        Marks(),
        False,
        1,
        1,
    )


def test_gifts_are_rolled_anew_and_once_ever_uses_never_return():
    sheet = sheet_with("pact", "sermons")
    tracker(sheet, "sermons", "ritual-level-use").value = 0
    take_break(sheet, 1, Break.DOWNTIME, Settings(), ScriptedDice(6, 2))
    assert (
        sheet.talent("pact").written("gift-faces"),
        tracker(sheet, "sermons", "ritual-level-use").value,
    ) == (["6", "2"], 0)


@pytest.mark.parametrize(
    ("flavour", "left"),
    [
        (Flavour.HEROIC, (True, True, True)),
        (Flavour.SWORDS, (False, False, False)),
        (Flavour.NOBLEBRIGHT, (True, True, False)),
    ],
)
def test_what_a_scenes_end_clears_depends_on_the_flavour(flavour, left):
    sheet = Sheet(marks=Marks(brawn=True), bloodied=True, rattled=True)
    take_break(sheet, 1, Break.SCENE, Settings(flavour=flavour), ScriptedDice())
    assert (sheet.marks.brawn, sheet.bloodied, sheet.rattled) == left


@pytest.mark.parametrize(
    ("keys", "picks"), [((), [1, 2, 3, 4, 5, 6, 7]), (("pact",), [2, 3, 5, 6, 7, 9, 10])]
)
def test_the_level_decides_how_many_talents_can_be_picked(keys, picks):
    assert [talents.picks_allowed(sheet_with(*keys), level) for level in range(1, 8)] == picks


def test_growth_arrives_filled():
    sheet = sheet_with("bardsong", level=2)
    tracker(sheet, "bardsong", "bardsongs").value = 1
    talents.grow(sheet, 2, 3)
    assert tracker(sheet, "bardsong", "bardsongs").value == 2


def test_only_two_talents_can_be_taken_twice():
    sheet = sheet_with("mighty", "animal-companion")
    assert talents.take_talent(sheet, "animal-companion", 7, Settings()).times == 2
    for key in ("mighty", "animal-companion", "frenzy"):
        with pytest.raises(Refusal):
            talents.take_talent(sheet, key, 7, Settings())


@pytest.mark.parametrize("spread", [(3, 3, 2, 1), (4, 2, 1, 1), (1, 1, 1, 1)])
def test_the_point_buy_refuses_an_illegal_spread(spread):
    with pytest.raises(Refusal):
        creation.buy_stats(Sheet(), dict(zip(Stat, spread, strict=True)))


@given(st.integers(), st.integers(1, 7), st.sampled_from(Flavour))
def test_a_surprise_is_always_legal(seed, level, flavour):
    sheet = creation.surprise(RandomDice(random.Random(seed)), level, Settings(flavour=flavour))
    assert sum(sheet.stats[stat] for stat in Stat) == 8 + bool(sheet.talent("jack-of-all-trades"))
    assert all(1 <= sheet.stats[stat] <= 3 for stat in Stat)
    assert (talents.picks_left(sheet, level), sum(talent.core for talent in sheet.talents)) == (
        0,
        1,
    )
    assert all(all(background.wises) for background in sheet.backgrounds)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("6d Collapsing bridge", (6, "Collapsing bridge", False)),
        (" 8D|Troll ", (8, "Troll", True)),
        ("4 d  The  Duke", (4, "The Duke", False)),
    ],
)
def test_a_pool_is_read_as_the_book_writes_it(text, read):
    assert read_pool(text) == read


@pytest.mark.parametrize(
    "text", ["", "Troll", "6d", "8d |", "0d Nothing", "51d Horde", "6 dragons", "4d " + "x" * 121]
)
def test_what_is_no_pool_is_refused(text):
    with pytest.raises(Refusal):
        read_pool(text)


def test_a_battleground_brings_linked_parts_and_threats():
    ground = Prepared(
        parts=[Part(text="6d | Ogre"), Part(text="4d Mob")],
        threats=[Phrase(text="4d Geyser"), Phrase(text="Rockfall")],
    )
    arrivals = [
        (each.name, each.kind, each.dice, each.suspense, each.challenge.restarts)
        for each in bring_in("The Springs", ground)
    ]
    assert arrivals == [
        ("Ogre", "challenge", 6, 2, False),
        ("Mob", "task", 4, 0, False),
        ("Geyser", "timer", 4, 0, True),
        ("Rockfall", "pressure", 0, 2, False),
    ]


def test_a_crucible_is_read_both_ways():
    assert (indexes(2, 5), indexes(3, 3)) == ([25, 10], [14])


@pytest.mark.parametrize("between", ["\t", ", ", " | ", " "])
def test_a_crucible_can_be_pasted_as_a_grid(between):
    [table] = read_tables(
        "\n".join(between.join(f"w{row * 6 + column}" for column in range(6)) for row in range(6))
    )
    assert roll_table(table.results, ScriptedDice(2, 5)).words == ["w25", "w10"]
