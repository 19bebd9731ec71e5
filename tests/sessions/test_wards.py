"""Damage lands at once, and a ward that holds takes it back."""

import pytest

from tests.hands import Hand


def asked(person):
    return Hand(person).buttons(".urgent")


@pytest.mark.parametrize(
    ("talent", "name", "harm"),
    [
        ("bulwark", "Bulwark", "bloodied"),
        ("iron-will", "Iron Will", "rattled"),
        ("spelleater", "Spelleater", "bloodied"),
        ("spelleater", "Spelleater", "rattled"),
    ],
)
def test_a_ward_that_holds_takes_the_harm_back(plain, talent, name, harm):
    plain.ada.given(talent)
    plain.gm.does("harm", plain.ada.pc, harm)
    assert getattr(plain.ada.sheet, harm)
    Hand(plain.ada).tap(f"Roll {name} 3d", 1, 2, 5)
    assert (getattr(plain.ada.sheet, harm), asked(plain.ada)) == (False, [])


def test_a_ward_that_fails_adds_nothing(plain):
    plain.ada.given("bulwark")
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    Hand(plain.ada).tap("Roll Bulwark", 1, 2, 3)
    assert (plain.ada.sheet.bloodied, plain.ada.sheet.dropped) == (True, False)


def test_a_ward_is_not_asked_for_a_harm_that_it_does_not_cover(plain):
    plain.ada.given("bulwark")
    plain.gm.does("harm", plain.ada.pc, "rattled")
    assert asked(plain.ada) == []


def test_the_dropped_roll_waits_for_the_ward_which_takes_the_drop_back(plain):
    ada = plain.ada
    ada.given("bulwark", bloodied=True)
    plain.gm.does("harm", ada.pc, "bloodied")
    assert (ada.sheet.dropped, "Make the dropped roll" in asked(ada)) == (True, False)
    assert "before the dropped roll" in ada.is_refused("roll", ada.pc, kind="dropped")
    Hand(ada).tap("Roll Bulwark", 4, 4, 4)
    assert (ada.sheet.dropped, ada.sheet.bloodied) == (False, True)


def test_warding_the_first_of_two_blows_leaves_the_second_alone(plain):
    ada = plain.ada
    ada.given("bulwark")
    for _ in range(2):
        plain.gm.does("harm", ada.pc, "bloodied")
    Hand(ada).tap("Roll Bulwark", 4, 4, 4)
    assert (ada.sheet.bloodied, ada.sheet.dropped) == (True, False)
    Hand(ada).tap("Take it")
    assert (ada.sheet.bloodied, asked(ada)) == (True, [])


def test_a_second_mark_is_warded_as_the_harm_that_it_became(plain):
    plain.ada.given("bulwark", marks__brawn=True)
    plain.gm.does("mark", plain.ada.pc, "brawn")
    Hand(plain.ada).tap("Roll Bulwark", 4, 4, 4)
    assert (plain.ada.sheet.bloodied, plain.ada.sheet.marks.brawn) == (False, True)


def test_the_released_route_answers_the_harm_that_waits(plain):
    plain.ada.given("bulwark")
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    plain.ada.does("ward-off", plain.ada.pc, "bulwark", "bloodied", rolls=(4, 1, 1))
    assert not plain.ada.sheet.bloodied


def test_a_stale_phone_cannot_ward_twice(plain):
    ada = plain.ada
    ada.given("bulwark")
    plain.gm.does("harm", ada.pc, "bloodied")
    blow = ada.sheet.blows[0].id
    ada.does("take-blow", ada.pc, blow)
    assert "answered already" in ada.is_refused("ward", ada.pc, blow, "bulwark")


def test_the_dropped_roll_is_made_once_for_each_drop(plain):
    ada = plain.ada
    plain.gm.does("harm", ada.pc, "bloodied", dire=1)
    Hand(ada).tap("Make the dropped roll", 6, 1)
    assert "once each time" in ada.is_refused("roll", ada.pc, kind="dropped")
    plain.gm.does("end-scene")
    plain.gm.does("harm", ada.pc, "bloodied")
    assert "Make the dropped roll" in asked(ada)
