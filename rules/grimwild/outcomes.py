"""Reading the dice: the best d6 sets the outcome, and thorns cut it down."""

from collections.abc import Iterable
from enum import StrEnum

from rules.dice import check_faces, is_whole
from rules.limits import MAX_DICE, MAX_THORNS
from rules.refusal import Refusal

DIE = 6
THORN = 8
LOWEST_CUT = 7


class Outcome(StrEnum):
    """From worst to best. These are strings, so compare them by `rank`, not with `<`."""

    DISASTER = "disaster"
    GRIM = "grim"
    MESSY = "messy"
    PERFECT = "perfect"
    CRITICAL = "critical"

    @property
    def rank(self) -> int:
        return LADDER.index(self)

    @property
    def succeeds(self) -> bool:
        return self.rank >= Outcome.MESSY.rank

    def cut(self, times: int) -> "Outcome":
        return self if self is Outcome.CRITICAL else LADDER[max(0, self.rank - times)]

    def raised(self, times: int) -> "Outcome":
        """House rule: panache raises a roll to a perfect at most."""
        return LADDER[max(self.rank, min(Outcome.PERFECT.rank, self.rank + times))]


LADDER = tuple(Outcome)


def outcome(dice: Iterable[int], thorns: Iterable[int] = ()) -> Outcome:
    """The outcome of these d6 faces, after the cuts among these d8 faces."""
    dice, thorns = list(dice), list(thorns)
    check_counts(len(dice), len(thorns))
    check_faces(dice, DIE)
    check_faces(thorns, THORN)
    return before_cuts(max(dice), dice.count(DIE)).cut(sum(map(cuts, thorns)))


def before_cuts(best: int, sixes: int) -> Outcome:
    if sixes:
        return Outcome.CRITICAL if sixes > 1 else Outcome.PERFECT
    return Outcome.MESSY if best >= 4 else Outcome.GRIM


def cuts(thorn: int) -> bool:
    return thorn >= LOWEST_CUT


def sharpened(face: int) -> int:
    """A d6 as some talents read it: a 5 is a 6, and a 4 is a 1."""
    return {5: 6, 4: 1}.get(face, face)


def check_counts(dice: int, thorns: int = 0) -> None:
    if not is_whole(dice) or not is_whole(thorns):
        raise Refusal("Dice and thorns are counted in whole numbers.")
    if dice < 1:
        raise Refusal("A roll needs at least 1 die.")
    if dice > MAX_DICE:
        raise Refusal("A roll can have at most {most} dice.", most=MAX_DICE)
    if not 0 <= thorns <= MAX_THORNS:
        raise Refusal("A roll can have 0 to {most} thorns.", most=MAX_THORNS)
