"""Damage, pushes and pools in the Community Edition."""

import pytest

from rules.grimwild import damage, oaths, pushing, shapes, talents, wards
from rules.grimwild.books import COMMUNITY
from rules.grimwild.deed_rules import PUSH, SPARK, STORY
from rules.grimwild.deed_ways import WAYS
from rules.grimwild.resets import Break, end_session, take_break
from rules.grimwild.settings import CommunitySettings
from rules.grimwild.terms import Harm, Stat
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.grimwild.sheets import sheet_with, tracker

BLOODIED, RATTLED = Harm
SETTINGS = CommunitySettings()
BEAR = {Stat.BRAWN: 3, Stat.AGILITY: 2, Stat.WITS: 1, Stat.PRESENCE: 2}


def pc(*keys, **fields):
    return sheet_with(*keys, book=COMMUNITY, **fields)


def flags(sheet):
    return {
        flag for flag in ("bloodied", "rattled", "desperate", "dropped") if getattr(sheet, flag)
    }


@pytest.mark.parametrize(
    ("hits", "left"),
    [
        ([BLOODIED] * 2, {"bloodied", "desperate"}),
        ([BLOODIED] * 3, {"bloodied", "desperate", "dropped"}),
        ([BLOODIED, BLOODIED, RATTLED], {"bloodied", "desperate", "rattled"}),
        ([RATTLED, Stat.WITS, Stat.WITS], {"rattled", "desperate"}),
    ],
)
def test_a_harm_taken_again_makes_desperate_and_only_then_drops(hits, left):
    sheet = pc()
    for hit in hits:
        wards.strike(sheet, hit)
    assert flags(sheet) == left
    assert sheet.marks.wits == (Stat.WITS in hits)
    assert wards.owes_dropped_roll(sheet) == ("dropped" in left)


def test_healing_clears_desperate_first_and_a_rest_clears_it_all():
    sheet = pc(bloodied=True, desperate=True)
    assert (damage.treat(sheet, BLOODIED), flags(sheet)) == ("desperate", {"bloodied"})
    assert (damage.treat(sheet, BLOODIED), flags(sheet)) == ("bloodied", set())
    for pause in (Break.REST, Break.DOWNTIME):
        sheet = pc(bloodied=True, rattled=True, desperate=True)
        take_break(sheet, 1, pause, SETTINGS, ScriptedDice())
        assert not flags(sheet)


@pytest.mark.parametrize("warded", range(3))
def test_whichever_blow_is_warded_off_the_others_land_without_it(warded):
    sheet = pc("bulwark")
    for _ in range(3):
        wards.strike(sheet, BLOODIED)
    wards.ward(sheet, sheet.blows[warded], "bulwark", 1, ScriptedDice(4, 4))
    assert flags(sheet) == {"bloodied", "desperate"}


def test_warding_off_a_mark_lifts_the_desperate_that_built_on_it():
    sheet = pc("spelleater")
    for hit in (Stat.BRAWN, Stat.BRAWN, BLOODIED):
        wards.strike(sheet, hit)
    wards.ward(sheet, sheet.blows[0], "spelleater", 1, ScriptedDice(4, 4))
    assert (flags(sheet), sheet.marks.brawn) == ({"bloodied"}, True)


@pytest.mark.parametrize(
    ("key", "harm"), [("bulwark", BLOODIED), ("iron-will", RATTLED), ("spelleater", BLOODIED)]
)
def test_a_ward_holds_on_the_roll_that_empties_it_but_not_after(key, harm):
    sheet = pc(key)
    tracker(sheet, key).value = 1
    wards.strike(sheet, harm)
    wards.ward(sheet, sheet.blows[0], key, 1, ScriptedDice(2))
    assert (flags(sheet), tracker(sheet, key).value) == (set(), 0)
    if key == "spelleater":
        assert tracker(sheet, key, "next-action-potent").value
    wards.strike(sheet, harm)
    assert (flags(sheet), wards.waiting(sheet)) == ({harm}, [])


def test_a_wild_shape_takes_as_its_pool_empties_but_needs_a_die_to_roll():
    sheet = pc("wild-shape")
    with pytest.raises(Refusal, match="none to roll"):
        shapes.shift(sheet, "Roc", BEAR, 2, ScriptedDice())
    assert (sheet.shape, tracker(sheet, "wild-shape").value) == (None, 2)
    shapes.shift(sheet, "Bear", BEAR, 1, ScriptedDice(1))
    assert (sheet.shape.brawn, tracker(sheet, "wild-shape").value) == (3, 0)


def test_a_push_always_marks_once_the_talents_own_use_is_spent():
    sheet = pc("control", "mighty")
    control, mighty = sheet.talents
    assert pushing.push(sheet, control, Stat.WITS) is None
    for talent in (control, mighty):
        with pytest.raises(Refusal, match="Choose a stat"):
            pushing.push(sheet, talent)
    pushing.push(sheet, control, Stat.WITS)
    assert sheet.marks.wits


def test_omens_are_rolled_for_each_session_and_the_major_potion_outlasts_it():
    sheet = pc("augury")
    take_break(sheet, 1, Break.SESSION, SETTINGS, ScriptedDice(6, 2))
    assert tracker(sheet, "augury", "omen-faces").written == ["6", "2"]
    sheet = pc("herbalism")
    end_session(sheet)
    assert [each.value for each in sheet.talents[0].trackers[1:]] == [0, 0, 1]


def test_a_second_companion_pick_adds_tricks_and_a_hurt_box():
    sheet = pc("animal-companion")
    companion = talents.take_talent(sheet, "animal-companion", 2, SETTINGS, granted=True)
    sizes = {each.id: companion.size(each, 2) for each in companion.trackers}
    assert (sizes["tricks"], sizes["hurt"], sizes["marked"]) == (6, 2, 1)


def test_an_oathbreaker_is_talented_and_keeps_one_talent_when_redeemed():
    sheet = pc("oathsworn", "aegis", path="paladin")
    for key in ("tenet-1-state", "tenet-2-state"):
        tracker(sheet, "oathsworn", key).value = 3
    with pytest.raises(Refusal, match="Talented"):
        oaths.forswear(sheet, "pact", 1, SETTINGS)
    oaths.forswear(sheet, "talented", 1, SETTINGS)
    for key in ("mighty", "lurker"):
        talents.take_talent(sheet, key, 1, SETTINGS)
    with pytest.raises(Refusal, match="Choose which"):
        oaths.redeem(sheet, 1)
    oaths.redeem(sheet, 1, "lurker")
    assert [each.key for each in sheet.talents] == ["oathsworn", "aegis", "lurker"]
    assert talents.picks_left(sheet, 1) == 0


def test_every_deed_names_trackers_and_ways_that_exist():
    for key, deeds in COMMUNITY.deeds.items():
        own = {each.key for each in COMMUNITY.talents[key].trackers}
        for deed in deeds.values():
            named = {deed.pays, deed.needs, deed.writes, deed.empties, deed.gains, *deed.fills}
            assert named <= {*own, "", PUSH, SPARK, STORY, "inspiration"}, key
            assert not deed.does or deed.does in WAYS


def test_a_level_gives_a_psion_room_for_instability_and_none_of_it():
    sheet = pc("awakened-mind", level=2)
    talents.grow(sheet, 2, 3)
    assert sheet.tracker("instability").value == 0


def test_a_healing_isnt_lost_when_a_ward_takes_an_earlier_blow_back():
    sheet = pc("bulwark")
    wards.strike(sheet, BLOODIED)
    wards.strike(sheet, BLOODIED)
    damage.heal(sheet, BLOODIED)
    wards.ward(sheet, wards.waiting(sheet)[0], "bulwark", 1, ScriptedDice(4, 4))
    assert (flags(sheet), sheet.blows) == (set(), [])
