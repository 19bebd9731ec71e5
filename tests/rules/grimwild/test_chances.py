from fractions import Fraction

import icepool
import pytest

from rules.grimwild import Outcome, odds

NAMES = ["disaster", "grim", "messy", "perfect", "critical"]


def by_icepool(dice, thorns, mastery=0, sharp=False):
    """The same odds, by folding in one die at a time, with no code shared with the rules."""
    d6 = icepool.Die([1, 2, 3, 1, 6, 6]) if sharp else icepool.d6

    def fold(rank, face, masterly):
        if face == 6:
            return 4 if masterly or rank >= 3 else 3
        return max(rank, 2 if face >= 4 else 1)

    rank = icepool.Die([1])
    for index in range(dice):
        rank = icepool.map(fold, rank, d6, index < mastery)
    cuts = thorns @ icepool.Die([0] * 6 + [1] * 2)
    final = icepool.map(lambda rank, cuts: 4 if rank == 4 else max(0, rank - cuts), rank, cuts)
    return {name: final.probability(rank) for rank, name in enumerate(NAMES)}


@pytest.mark.parametrize("dice", [1, 2, 3, 7, 50])
@pytest.mark.parametrize("thorns", [0, 1, 2, 5, 20])
def test_odds_agree_with_icepool(dice, thorns):
    assert odds(dice, thorns) == by_icepool(dice, thorns)


@pytest.mark.parametrize("mastery", [0, 1, 3])
@pytest.mark.parametrize("sharp", [False, True])
def test_odds_of_altered_faces_agree_with_icepool(mastery, sharp):
    assert odds(3, 2, mastery=mastery, sharp=sharp) == by_icepool(3, 2, mastery, sharp)


def test_every_outcome_has_a_fraction_even_when_it_cannot_happen():
    chances = odds(1)
    assert list(chances) == list(Outcome)
    assert chances["critical"] == 0
    assert {type(chance) for chance in chances.values()} == {Fraction}


@pytest.mark.parametrize(
    "counts", [(0, 0), (-1, 0), (51, 0), (1, -1), (1, 21), (1.5, 0), ("2", 0), (True, 0), (1, None)]
)
def test_impossible_counts_are_refused(counts):
    with pytest.raises(ValueError, match=r"die|[Dd]ice|thorns"):
        odds(*counts)


def test_mastery_dice_are_among_the_dice():
    with pytest.raises(ValueError, match="mastery"):
        odds(2, mastery=3)


@pytest.mark.parametrize(("dice", "teamwork"), [(1, 0), (2, 1), (5, 2)])
@pytest.mark.parametrize(("thorns", "turned"), [(0, 1), (0, 3), (6, 0)])
@pytest.mark.parametrize("sharp", [False, True])
def test_odds_with_panache_and_teamwork_agree_with_icepool(dice, teamwork, thorns, turned, sharp):
    own = icepool.Die([1, 2, 3, 1, 6, 6]) if sharp else icepool.d6
    lent = own if sharp else icepool.Die([1, 2, 3, 4, 6, 6])

    def read(faces, high):
        rank = 4 if faces.count(6) > 1 else {6: 3, 5: 2, 4: 2}.get(max(faces), 1)
        return rank if rank == 4 else min(3, rank + high) if turned else max(0, rank - high)

    pool = icepool.Pool([own] * (dice - teamwork) + [lent] * teamwork).expand()
    final = icepool.map(read, pool, (thorns + turned) @ icepool.Die([0] * 6 + [1] * 2), star=False)
    expected = {name: final.probability(rank) for rank, name in enumerate(NAMES)}
    assert odds(dice, thorns, sharp=sharp, turned=turned, teamwork=teamwork) == expected
