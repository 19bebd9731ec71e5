"""Diminishing pools: roll every die, and drop each that shows 1, 2 or 3."""

from collections.abc import Iterable

from rules.dice import Dice, is_whole
from rules.grimwild.books import Book
from rules.grimwild.outcomes import DIE
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.schema import Record


def drops(face: int) -> bool:
    return face <= 3


def count_drops(faces: Iterable[int]) -> int:
    return sum(map(drops, faces))


class PoolRoll(Record):
    before: int
    dropped_first: int = 0
    faces: list[int] = []

    @property
    def left(self) -> int:
        return self.before - self.dropped_first - count_drops(self.faces)

    @property
    def dropped(self) -> int:
        return self.before - self.left

    @property
    def depleted(self) -> bool:
        return self.left == 0

    @property
    def nothing_dropped(self) -> bool:
        """On a task pool this earns a secondary effect.

        House rule: a die dropped before the roll counts as dropped.
        """
        return self.dropped == 0

    @property
    def last_die_survived(self) -> bool:
        """One die was rolled and stayed: a player's push or the GM's suspense may remove it."""
        return len(self.faces) == 1 and self.left == 1


def roll_pool(size: int, dice: Dice, *, drop_first: int = 0) -> PoolRoll:
    """Roll a pool of `size` dice. Dropping them all first depletes it unrolled."""
    if not is_whole(size) or not 0 <= size <= MAX_DICE:
        raise Refusal("A pool holds 0 to {most} dice.", most=MAX_DICE)
    if size == 0:
        raise Refusal("That pool is empty, so it can’t be rolled.")
    if not is_whole(drop_first) or drop_first < 0:
        raise Refusal("The dice to drop first must be a whole number, 0 or more.")
    first = min(drop_first, size)
    faces = dice.roll(size - first, DIE) if size > first else []
    return PoolRoll(before=size, dropped_first=first, faces=faces)


def can_be_pressed(roll: PoolRoll, book: Book) -> bool:
    """Whether a push or the GM's suspense may take a die that the roll did not."""
    return roll.nothing_dropped if book.any_pool_can_be_pressed else roll.last_die_survived


def remove_last_die(roll: PoolRoll) -> int:
    """The pool's size once its surviving last die is paid for. The caller takes the price."""
    if not roll.last_die_survived:
        raise Refusal("Only a last die that was rolled alone and survived can be removed.")
    return roll.left - 1
