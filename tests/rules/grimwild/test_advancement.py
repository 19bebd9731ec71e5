import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.grimwild.advancement import Box, level, xp_for_level, xp_rows


def test_each_level_takes_as_much_more_xp_as_its_number():
    assert [xp_for_level(n) for n in range(1, 8)] == [0, 2, 5, 9, 14, 20, 27]
    assert [xp_for_level(n, slow=True) for n in range(1, 8)] == [0, 4, 10, 18, 28, 40, 54]


@pytest.mark.parametrize(
    ("xp", "slow", "expected"),
    [
        (4, False, 2),
        (6, False, 3),
        (3, True, 1),
        (4, True, 2),
        (28, False, 7),
    ],
)
def test_level_follows_from_xp(xp, slow, expected):
    assert level(xp, slow) == expected


@pytest.mark.parametrize("xp", [-1, 2.5, "3", None, True])
def test_impossible_xp_is_refused(xp):
    with pytest.raises(ValueError, match="whole number"):
        level(xp)


@pytest.mark.parametrize("number", [0, 8, 1.0])
def test_there_are_only_seven_levels(number):
    with pytest.raises(ValueError, match="1 to 7"):
        xp_for_level(number)


def test_the_slow_pace_slashes_a_box_before_filling_it():
    assert xp_rows(7, slow=True)[1].boxes == (Box.FILLED, Box.SLASHED, Box.EMPTY)


@given(st.integers(0, 70), st.booleans())
def test_the_boxes_add_up_to_the_xp_and_the_level(xp, slow):
    rows = xp_rows(xp, slow)
    boxes = [box for row in rows for box in row.boxes]
    shown = boxes.count(Box.FILLED) * (2 if slow else 1) + boxes.count(Box.SLASHED)
    assert shown == min(xp, xp_for_level(7, slow))
    assert 1 + sum(row.reached for row in rows) == level(xp, slow)
