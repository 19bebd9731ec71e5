from fractions import Fraction

import icepool
import pytest

from rules.freedom import Degree, degree, odds


def by_the_book(face, bonus, dc, kind):
    """Worked out from the margin, apart from the code under test."""
    margin = face + bonus - dc
    if kind in ("effect", "luck"):
        return "fantastic" if face == 20 else "success" if margin >= 0 else "fail"
    if face == 20:
        return "critical"
    return ["fail", "partial", "fantastic"][(margin >= 0) + (margin > 9)]


@pytest.mark.parametrize("kind", ["skill", "attack", "effect", "luck"])
@pytest.mark.parametrize("advantage", [-20, -2, -1, 0, 1, 3, 23])
def test_odds_match_icepool(kind, advantage):
    dice = 1 + abs(advantage)
    kept = icepool.d20.lowest(dice) if advantage < 0 else icepool.d20.highest(dice)
    for bonus, dc in [(0, 1), (3, 15), (2, 10), (-20, 5), (30, 12), (0, 99)]:
        die = kept.map(lambda face, bonus=bonus, dc=dc: by_the_book(face, bonus, dc, kind))
        assert odds(bonus, dc, advantage, kind) == {d: die.probability(d.value) for d in Degree}


def test_a_degree_is_its_own_word():
    assert degree([12], 3, 15) == "partial"


def test_a_natural_one_fails_only_by_the_setting():
    assert degree([1], 4, 5) == "partial"
    assert degree([1], 4, 5, natural_one_fails=True) == "fail"
    assert degree([1, 2], 4, 5, 1, natural_one_fails=True) == "partial"
    assert odds(4, 5, natural_one_fails=True)["fail"] == Fraction(1, 20)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], 0, 10), "1d20"),
        (([0], 0, 10), "d20 shows"),
        (([21], 0, 10), "d20 shows"),
        (([True], 0, 10), "d20 shows"),
        (([1.5], 0, 10), "d20 shows"),
        (([5, 6], 0, 10), "1d20"),
        (([5], 0, 10, -1), "2d20"),
        (([5], "1", 10), "bonus"),
        (([5], 0, 0), "DC"),
        (([5], 0, 100), "DC"),
        (([5], 0, 10, 0, "ability"), "Kind"),
    ],
)
def test_impossible_checks_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        degree(*arguments)


@pytest.mark.parametrize("advantage", [50, -50, 10**9, 1.0])
def test_odds_refuse_an_impossible_advantage(advantage):
    with pytest.raises(ValueError, match="Advantage"):
        odds(0, 10, advantage)
