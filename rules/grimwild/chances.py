"""Exact odds, worked out by formula so that the largest roll is as quick as the smallest."""

from fractions import Fraction
from math import comb, prod

from rules.dice import is_whole
from rules.grimwild.outcomes import DIE, THORN, Outcome, check_counts, cuts, sharpened
from rules.refusal import Refusal

CUT = Fraction(sum(cuts(face) for face in range(1, THORN + 1)), THORN)


def odds(
    dice: int,
    thorns: int = 0,
    *,
    mastery: int = 0,
    sharp: bool = False,
    turned: int = 0,
    teamwork: int = 0,
) -> dict[Outcome, Fraction]:
    """The chance of every outcome, from disaster to critical.

    `mastery` of the dice make a critical with a single 6, and `teamwork` others read 5 as 6.
    `sharp` reads 5 as 6 and 4 as 1. With no thorn left, each that panache has `turned` may raise
    the outcome.
    """
    check_counts(dice, thorns)
    check_counts(dice, turned)
    if not is_whole(mastery) or not 0 <= mastery <= dice:
        raise Refusal("From 0 to {dice} of these dice can be mastery dice.", dice=dice)
    if not is_whole(teamwork) or not 0 <= teamwork <= dice - mastery:
        raise Refusal("From 0 to {dice} of these dice can be teamwork dice.", dice=dice - mastery)
    if thorns and turned:
        raise Refusal("Panache turns thorns only when it leaves none.")
    chances, d8s = dict.fromkeys(Outcome, Fraction(0)), thorns + turned
    for uncut, chance in _before_cuts(dice, mastery, teamwork, sharp).items():
        for times in range(d8s + 1):
            cut = comb(d8s, times) * CUT**times * (1 - CUT) ** (d8s - times)
            chances[uncut.raised(times) if turned else uncut.cut(times)] += chance * cut
    return chances


def _before_cuts(dice: int, mastery: int, teamwork: int, sharp: bool) -> dict[Outcome, Fraction]:
    faces = [sharpened(face) if sharp else face for face in range(1, DIE + 1)]
    six = Fraction(faces.count(DIE), DIE)
    plain_sixes = [six] * (dice - mastery - teamwork) + [Fraction(2, DIE)] * teamwork
    all_low = Fraction(sum(face <= 3 for face in faces), DIE) ** dice
    no_six = (1 - six) ** mastery * prod(1 - each for each in plain_sixes)
    one_plain_six = no_six * sum(each / (1 - each) for each in plain_sixes)
    return {
        Outcome.GRIM: all_low,
        Outcome.MESSY: no_six - all_low,
        Outcome.PERFECT: one_plain_six,
        Outcome.CRITICAL: 1 - no_six - one_plain_six,
    }
