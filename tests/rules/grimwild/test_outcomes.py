import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.grimwild import Outcome, outcome

d6s = st.lists(st.integers(1, 6), min_size=1, max_size=8)
d8s = st.lists(st.integers(1, 8), max_size=5)

EXAMPLES = {
    "E1": ([3, 2], [], "grim"),
    "E2": ([4, 1], [], "messy"),
    "E3": ([5, 5, 5], [], "messy"),
    "E4": ([6, 2], [], "perfect"),
    "E5": ([6, 6, 1], [], "critical"),
    "E6": ([6, 6, 6], [7, 8], "critical"),
    "E7": ([6, 3], [7], "messy"),
    "E8": ([6], [8, 7], "grim"),
    "E9": ([6, 5], [7, 7, 8], "disaster"),
    "E10": ([5, 2], [8, 3], "grim"),
    "E11": ([2, 1], [7], "disaster"),
    "E12": ([1], [7, 8, 8], "disaster"),
    "E13": ([6, 2], [6], "perfect"),
    "E14": ([1, 1, 1], [1], "grim"),
}


@pytest.mark.parametrize(("dice", "thorns", "expected"), EXAMPLES.values(), ids=EXAMPLES)
def test_worked_examples(dice, thorns, expected):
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
