import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import RandomDice
from rules.grimwild.pools import remove_last_die, roll_pool
from tests.dice import ScriptedDice


def test_low_faces_drop():
    roll = roll_pool(6, ScriptedDice(1, 3, 4, 4, 6, 2))
    assert (roll.dropped, roll.left) == (3, 3)


def test_nothing_dropped_earns_an_effect_but_no_push():
    roll = roll_pool(4, ScriptedDice(4, 5, 6, 6))
    assert (roll.left, roll.nothing_dropped, roll.last_die_survived) == (4, True, False)
    with pytest.raises(Refusal, match="last die"):
        remove_last_die(roll)


@pytest.mark.parametrize("face", [5, 6])
def test_a_surviving_last_die_can_be_paid_for(face):
    roll = roll_pool(1, ScriptedDice(face))
    assert roll.nothing_dropped
    assert remove_last_die(roll) == 0


def test_dice_dropped_first_stack():
    assert roll_pool(6, ScriptedDice(2, 5, 5, 6), drop_first=2).left == 3


def test_dropping_the_last_die_first_depletes_the_pool_unrolled():
    roll = roll_pool(1, ScriptedDice(), drop_first=1)
    assert (roll.depleted, roll.faces) == (True, [])


def test_a_die_dropped_first_cancels_the_secondary_effect():
    assert not roll_pool(3, ScriptedDice(6, 6), drop_first=1).nothing_dropped


@pytest.mark.parametrize(("size", "first"), [(0, 0), (-1, 0), (51, 0), (4, -1), ("4", 0)])
def test_empty_and_impossible_pools_are_refused(size, first):
    with pytest.raises(Refusal):
        roll_pool(size, ScriptedDice(), drop_first=first)


@settings(derandomize=True)
@given(st.integers(1, 50), st.integers(0, 60), st.randoms(use_true_random=False))
def test_a_pool_never_grows_or_goes_below_zero(size, first, generator):
    assert 0 <= roll_pool(size, RandomDice(generator), drop_first=first).left <= size
