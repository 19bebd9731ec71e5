"""Dates without a year. The GM gives the first one's, and the rest follow in the sheet's order."""

from collections.abc import Mapping
from datetime import date, timedelta
from itertools import pairwise
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from tableside.porting.xp.cells import fold
from tableside.porting.xp.dates import LEAP_YEAR, day_in, lacks_year
from tableside.porting.xp.questions import Dialogue

Key = TypeVar("Key")

YEARS_OFFERED = 6
SLACK = timedelta(days=31)  # a row that is only this far out of order starts no new year


def fill_in_years(cells: Mapping[Key, str], day_first: bool, dialogue: Dialogue) -> dict[Key, date]:
    """The day of each cell that lacks its year. One that has a year leads those after it."""
    if not any(map(lacks_year, cells.values())):
        return {}
    days = {key: day for key, cell in cells.items() if (day := day_in(cell, LEAP_YEAR, day_first))}
    onward = -1 if _newest_first(list(days.values())) else 1
    filled: dict[Key, date] = {}
    above: date | None = None
    for key, day in days.items():
        cell = cells[key]
        if not lacks_year(cell):
            above = day
            continue
        year = _year_after(above, day, onward) if above else _ask_year(cell, dialogue)
        # There may be no 29 February in that year.
        if found := day_in(cell, year, day_first):
            above = filled[key] = found
    if filled:
        note = _("Dates without a year are taken in order, and run from %(first)s to %(last)s.")
        dialogue.say(note % {"first": min(filled.values()), "last": max(filled.values())})
    return filled


def _newest_first(days: list[date]) -> bool:
    """One step back could as well be a long break."""
    steps = [(b.month, b.day) < (a.month, a.day) for a, b in pairwise(days) if a != b]
    return sum(steps) > max(1, len(steps) / 2)


def _year_after(above: date, day: date, onward: int) -> int:
    start = above - SLACK * onward
    here, there = (day.month, day.day), (start.month, start.day)
    has_turned = here < there if onward > 0 else here > there
    return start.year + onward * has_turned


def _ask_year(cell: str, dialogue: Dialogue) -> int:
    now = timezone.localdate().year
    years = {str(year): str(year) for year in range(now, now - YEARS_OFFERED, -1)}
    question = _("“%(date)s” has no year. Which was it?") % {"date": cell}
    # A workbook may have a sheet for each year, so each first date is asked about apart.
    return int(dialogue.ask(f"year-{fold(cell)}", question, years))
