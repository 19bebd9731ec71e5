"""Exact odds, worked out by formula so that the largest roll is as quick as the smallest."""

from fractions import Fraction
from math import comb

from rules.dice import is_whole
from rules.grimwild.outcomes import DIE, THORN, Outcome, check_counts, cuts, sharpened
from rules.refusal import Refusal

CUT = Fraction(sum(cuts(face) for face in range(1, THORN + 1)), THORN)


def odds(
    dice: int, thorns: int = 0, *, mastery: int = 0, sharp: bool = False
) -> dict[Outcome, Fraction]:
    """The chance of every outcome, from disaster to critical.

    `mastery` of the dice make a critical with a single 6. `sharp` reads 5 as 6 and 4 as 1.
    """
    check_counts(dice, thorns)
    if not is_whole(mastery) or not 0 <= mastery <= dice:
        raise Refusal("From 0 to {dice} of these dice can be mastery dice.", dice=dice)
    chances = dict.fromkeys(Outcome, Fraction(0))
    for uncut, chance in _before_cuts(dice, mastery, sharp).items():
        for times in range(thorns + 1):
            cut = comb(thorns, times) * CUT**times * (1 - CUT) ** (thorns - times)
            chances[uncut.cut(times)] += chance * cut
    return chances


def _before_cuts(dice: int, mastery: int, sharp: bool) -> dict[Outcome, Fraction]:
    faces = [sharpened(face) if sharp else face for face in range(1, DIE + 1)]
    six = Fraction(faces.count(DIE), DIE)
    all_low = Fraction(sum(face <= 3 for face in faces), DIE) ** dice
    no_six = (1 - six) ** dice
    one_plain_six = (dice - mastery) * six * (1 - six) ** (dice - 1)
    return {
        Outcome.GRIM: all_low,
        Outcome.MESSY: no_six - all_low,
        Outcome.PERFECT: one_plain_six,
        Outcome.CRITICAL: 1 - no_six - one_plain_six,
    }
