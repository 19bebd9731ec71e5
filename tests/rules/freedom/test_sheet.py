import pytest
from pydantic import ValidationError

from rules.freedom.parts import Bond, Reserve, Tag
from rules.freedom.sheet import Ability, Sheet


def test_a_new_sheet_has_the_house_values():
    sheet = Sheet()
    assert [sheet.abilities[ability].bonus for ability in Ability] == [3, 2, 2, 1, 1]
    assert (sheet.hp, sheet.level, sheet.overcome) == (10, 1, False)


def test_a_sheet_survives_json():
    sheet = Sheet(aspects=[Tag(name="Bold")], bonds=[Bond(target="Home", feelings="Fond")])
    assert Sheet.model_validate(sheet.model_dump(mode="json")) == sheet


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"abilities": {ability: {"base": 0} for ability in Ability}}, "At least one"),
        ({"abilities": {"fight": {"base": 1, "stress": 2}}}, "can’t carry"),
        ({"damage": 11}, "more than 10 HP"),
        ({"resources": {"mana": {"current": 1}}}, "Limit of 0"),
        ({"bonds": [{"feelings": "a, b, c, d, e, f"}]}, "at most 5"),
    ],
)
def test_an_impossible_sheet_is_refused(data, cause):
    with pytest.raises(ValidationError, match=cause):
        Sheet.model_validate(data)


@pytest.mark.parametrize(("limit", "current"), [(5, 4), (3, 2), (2, 2), (1, 1), (0, 0)])
def test_a_raised_limit_fills_and_a_lowered_one_trims(limit, current):
    reserve = Reserve(current=2, limit=3)
    reserve.set_limit(limit)
    assert reserve == Reserve(current=current, limit=limit)


def test_counters_are_bounded_by_the_sheet():
    sheet = Sheet(hp=7, resources={"mana": {"limit": 4}})
    assert sheet.bounds(("damage",), 1) == (0, 7)
    assert sheet.bounds(("resources", "mana", "current"), 1) == (0, 4)
    assert sheet.bounds(("abilities", "fight", "stress"), 1) == (0, 3)
    assert sheet.bounds(("abilities", "luck", "stress"), 1) is None
    assert sheet.bounds(("notes",), 1) is None


def test_a_bond_is_invoked_once_and_blanks_never():
    sheet = Sheet(aspects=[Tag()], bonds=[Bond(id="a", target="Home", feelings="Fond,guilty, ")])
    assert sheet.invocable() == [("bond-a", "Home (Fond, guilty)")]
