"""XP, levels and the boxes that show them. Only raw XP is stored; the rest is derived."""

from enum import StrEnum
from typing import NamedTuple

from rules.dice import is_whole
from rules.refusal import Refusal

MAX_LEVEL = 7
LEVELS = range(1, MAX_LEVEL + 1)


class Box(StrEnum):
    EMPTY = "empty"
    SLASHED = "slashed"
    FILLED = "filled"


class Row(NamedTuple):
    """The boxes to fill to reach `level`."""

    level: int
    boxes: tuple[Box, ...]

    @property
    def reached(self) -> bool:
        return self.boxes[-1] is Box.FILLED


def xp_for_level(level: int, slow: bool = False) -> int:
    """The total XP at which `level` begins."""
    if not is_whole(level) or level not in LEVELS:
        raise Refusal(
            "Levels run from 1 to {most}, so there is no level {level}.",
            most=MAX_LEVEL,
            level=repr(level),
        )
    return sum(range(2, level + 1)) * _xp_per_box(slow)


def level(xp: int, slow: bool = False) -> int:
    """The level that `xp` reaches. XP past the last level is kept and changes nothing."""
    _check(xp)
    return max(each for each in LEVELS if xp_for_level(each, slow) <= xp)


def xp_rows(xp: int, slow: bool = False) -> list[Row]:
    """A row for each level from 2 on. At the slow pace a box is slashed before it is filled."""
    _check(xp)
    step = _xp_per_box(slow)
    rows = []
    for goal in LEVELS[1:]:
        earned = xp - xp_for_level(goal - 1, slow)
        rows.append(Row(goal, tuple(_box(earned - box * step, step) for box in range(goal))))
    return rows


def _box(xp: int, needed: int) -> Box:
    if xp >= needed:
        return Box.FILLED
    return Box.SLASHED if xp > 0 else Box.EMPTY


def _xp_per_box(slow: bool) -> int:
    return 2 if slow else 1


def _check(xp: int) -> None:
    if not is_whole(xp) or xp < 0:
        raise Refusal("XP is a whole number from 0 up, so it can’t be {xp}.", xp=repr(xp))
