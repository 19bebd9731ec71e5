import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.grimwild.damage import Damage, harm, heal, mark, ward_off
from rules.grimwild.pushing import push
from rules.grimwild.sheet import Marks, Sheet
from rules.grimwild.terms import Harm, Stat
from rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.grimwild.sheets import sheet_with, tracker


def test_a_second_mark_deals_harm_and_the_first_stays():
    sheet = Sheet(marks=Marks(brawn=True))
    assert mark(sheet, Stat.BRAWN) == Damage(Stat.BRAWN, Harm.BLOODIED)
    assert sheet == Sheet(marks=Marks(brawn=True), bloodied=True)


def test_a_clear_stat_is_marked_even_while_harmed():
    sheet = Sheet(bloodied=True)
    mark(sheet, Stat.AGILITY)
    assert sheet == Sheet(marks=Marks(agility=True), bloodied=True)


def test_a_second_mark_drops_one_who_has_its_harm():
    sheet = Sheet(marks=Marks(wits=True), rattled=True)
    assert mark(sheet, Stat.WITS).dropped
    assert (sheet.dropped, sheet.rattled) == (True, True)


def test_both_harms_drop_nobody():
    sheet = Sheet(bloodied=True)
    harm(sheet, Harm.RATTLED)
    assert sheet == Sheet(bloodied=True, rattled=True)


def test_the_same_harm_twice_drops():
    sheet = Sheet(bloodied=True)
    harm(sheet, Harm.BLOODIED)
    assert sheet == Sheet(bloodied=True, dropped=True)


def test_a_dire_blow_harms_and_drops_at_once():
    sheet = Sheet()
    harm(sheet, Harm.RATTLED, dire=True)
    assert sheet == Sheet(rattled=True, dropped=True)


def test_flesh_wounds_stack_instead_of_dropping_and_heal_together():
    sheet = sheet_with("flesh-wounds")
    for _ in range(3):
        harm(sheet, Harm.BLOODIED)
    assert (sheet.dropped, tracker(sheet, "flesh-wounds", "extra-bloodied").value) == (False, 2)
    heal(sheet, Harm.BLOODIED)
    assert sheet == sheet_with("flesh-wounds")


def test_bulwark_holds_while_a_die_is_left():
    sheet = sheet_with("bulwark")
    assert ward_off(sheet, "bulwark", Harm.BLOODIED, 1, ScriptedDice(1, 2, 5)).damage is None
    assert (sheet.bloodied, tracker(sheet, "bulwark").value) == (False, 1)


def test_bulwark_fails_as_it_empties():
    sheet = sheet_with("bulwark")
    tracker(sheet, "bulwark").value = 1
    ward_off(sheet, "bulwark", Harm.BLOODIED, 1, ScriptedDice(2))
    assert (sheet.bloodied, tracker(sheet, "bulwark").value) == (True, 0)


def test_bulwark_does_not_guard_the_mind():
    with pytest.raises(Refusal, match="no defense against being rattled"):
        ward_off(sheet_with("bulwark"), "bulwark", Harm.RATTLED, 1, ScriptedDice())


def test_spelleater_stores_up_to_two_essence():
    sheet = sheet_with("spelleater")
    for _ in range(3):
        ward_off(sheet, "spelleater", Harm.RATTLED, 1, ScriptedDice(4, 5, 6))
    assert tracker(sheet, "spelleater", "essence").value == 2


def test_each_talent_has_its_own_free_push():
    sheet = sheet_with("mighty", "fearsome")
    costs = [push(sheet, sheet.talent(key), Stat.BRAWN) for key in ("mighty", "mighty", "fearsome")]
    assert costs == [None, Damage(Stat.BRAWN), None]


@pytest.mark.parametrize("key", ["sorcery", "devout"])
def test_some_pushes_are_never_free(key):
    sheet = sheet_with(key)
    with pytest.raises(Refusal, match="Choose a stat"):
        push(sheet, sheet.talent(key))


def test_a_push_ends_a_frenzy_and_always_marks():
    sheet = sheet_with("frenzy")
    tracker(sheet, "frenzy", "in-frenzy").value = 1
    assert push(sheet, sheet.talent("frenzy"), Stat.WITS) == Damage(Stat.WITS)
    with pytest.raises(Refusal, match="no frenzy"):
        push(sheet, sheet.talent("frenzy"), Stat.WITS)


@given(st.lists(st.sampled_from(Stat)))
def test_marks_alone_drop_a_pc_on_the_second_repeat_on_one_side(stats):
    sheet = Sheet()
    for stat in stats:
        mark(sheet, stat)
    sides = [[stat for stat in stats if stat.harm is kind] for kind in Harm]
    assert sheet.dropped == any(len(side) - len(set(side)) >= 2 for side in sides)
