"""Each character's XP over a page of sessions, in a chart apiece so that none hides another."""

from collections import Counter
from typing import NamedTuple

from characters.models import Award, Character
from sessions.ledger.cells import OUTSIDE, Cells
from sessions.ledger.grid import Ledger

WIDTH, HEIGHT = 200, 60
BEFORE_ALL = -1


class Line(NamedTuple):
    character: Character
    totals: list[int]  # after each session, oldest first
    points: str


def lines(ledger: Ledger) -> list[Line]:
    """All on one scale."""
    numbers = [session.number or 0 for session in reversed(ledger.sessions)]
    if len(numbers) < 2 or not ledger.columns:
        return []
    series = {pc: _totals(ledger.cells, pc, numbers) for pc in ledger.columns}
    values = [xp for totals in series.values() for xp in totals]
    low = min(0, *values)
    span, steps = max(max(values) - low, 1), len(numbers) - 1
    return [
        Line(
            pc,
            totals,
            " ".join(
                f"{WIDTH * at // steps},{HEIGHT - HEIGHT * (xp - low) // span}"
                for at, xp in enumerate(totals)
            ),
        )
        for pc, totals in series.items()
    ]


def _totals(cells: Cells, pc: Character, numbers: list[int]) -> list[int]:
    """XP from outside the sessions counts from the start, but what was spent from when it was."""
    gained: Counter[int] = Counter()
    latest = BEFORE_ALL
    for share in cells.of(pc.pk):
        row = cells.row_of(share)
        if row is OUTSIDE:
            gained[latest if share.kind == Award.Kind.SPENT else BEFORE_ALL] += share.xp
        else:
            gained[row] += share.xp
            latest = max(latest, row)
    return [sum(xp for row, xp in gained.items() if row <= number) for number in numbers]
