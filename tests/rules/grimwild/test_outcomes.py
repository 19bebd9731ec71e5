import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.grimwild import Outcome, outcome

d6s = st.lists(st.integers(1, 6), min_size=1, max_size=8)
d8s = st.lists(st.integers(1, 8), max_size=5)

EXAMPLES = {
    "3 or less is grim": ([3, 2], [], "grim"),
    "4 is messy": ([4, 1], [], "messy"),
    "several 5s are still messy": ([5, 5, 5], [], "messy"),
    "one 6 is perfect": ([6, 2], [], "perfect"),
    "two 6s are a critical": ([6, 6, 1], [], "critical"),
    "a critical can't be cut": ([6, 6, 6], [7, 8], "critical"),
    "one cut makes a perfect messy": ([6, 3], [7], "messy"),
    "two cuts make a perfect grim": ([6], [8, 7], "grim"),
    "three cuts make a perfect a disaster": ([6, 5], [7, 7, 8], "disaster"),
    "only a high thorn cuts": ([5, 2], [8, 3], "grim"),
    "a cut grim is a disaster": ([2, 1], [7], "disaster"),
    "nothing is worse than a disaster": ([1], [7, 8, 8], "disaster"),
    "a thorn of 6 doesn't cut": ([6, 2], [6], "perfect"),
    "several 1s are only grim": ([1, 1, 1], [1], "grim"),
}


@pytest.mark.parametrize(("dice", "thorns", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_the_highest_die_gives_the_outcome_and_thorns_cut_it(dice, thorns, expected):
    assert outcome(dice, thorns) == expected


@pytest.mark.parametrize(
    ("dice", "thorns"),
    [([], []), ([0], []), ([7], []), ([6], [9]), ([6], [0]), ([2.0], []), ([True], []), (["6"], []),
     ([1] * 51, []), ([1], [1] * 21)],
)  # fmt: skip
def test_impossible_faces_and_counts_are_refused(dice, thorns):
    with pytest.raises(ValueError, match=r"d6|d8|die|dice|thorns"):
        outcome(dice, thorns)


@settings(derandomize=True)
@given(d6s, d8s, st.integers(1, 6), st.integers(1, 8))
def test_a_die_never_hurts_and_a_thorn_never_helps(dice, thorns, die, thorn):
    rank = outcome(dice, thorns).rank
    assert outcome(dice, [*thorns, thorn]).rank <= rank <= outcome([*dice, die], thorns).rank


@settings(derandomize=True)
@given(d6s)
def test_only_a_cut_makes_a_disaster(dice):
    assert outcome(dice) is not Outcome.DISASTER
