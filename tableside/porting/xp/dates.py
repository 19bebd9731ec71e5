"""Dates as people write them in a spreadsheet."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from dateutil.parser import parse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.refusal import Refusal
from tableside.porting.xp.cells import is_nothing
from tableside.porting.xp.questions import Dialogue

MAX_DATE = 80  # characters
SPREADSHEET_EPOCH = date(1899, 12, 30)
# The parser fills in what a date lacks, so a whole date is one that reads the same with either.
FILLERS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))
ORDERS = {"day": gettext_lazy("Day first"), "month": gettext_lazy("Month first")}
MONTH = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?e?m?ber|t|ober)?"
)
DAY_AND_MONTH = re.compile(rf"(?i)\d\d?/\d\d?$|\d+(st|nd|rd|th)?( of)?\W*{MONTH}\b|{MONTH}\W*\d")
# Not "Mar-26", which is how a spreadsheet shows March 2026.
YEARLESS = re.compile(
    rf"(?i)\d\d?/\d\d?|\d\d?\.\d\d?\.|\d\d?(st|nd|rd|th)?( of)?\W{{0,2}}{MONTH}\.?"
    rf"|{MONTH}\.? \d\d?(st|nd|rd|th)?"
)
UNDECIDED = re.compile(r"(?i)tb[acd]|\?+")
LEAP_YEAR = 2000  # which has every day


def lacks_year(cell: str) -> bool:
    return bool(YEARLESS.fullmatch(_without_weekday(cell)))


def is_date(cell: str) -> bool:
    """Whether it is meant as one, though it may lack its year."""
    return bool(_numbers(cell) or lacks_year(cell) or DAY_AND_MONTH.match(_without_weekday(cell)))


def is_day_first(cells: list[str], dialogue: Dialogue) -> bool:
    """One date with a number above 12 settles the order for the whole column."""
    dates = [
        (cell, int(found[0]), int(found[1]))
        for cell in cells
        if (found := _numbers(_with_year(cell, LEAP_YEAR))) and len(found[0]) < 4
    ]
    orders = {first > 12 for _cell, first, second in dates if max(first, second) > 12}
    unclear = [cell for cell, first, second in dates if first != second]
    if len(orders) > 1:
        raise Refusal(
            "Some dates have the day first, and others the month. Write them all one way."
        )
    if unclear and (not orders or dialogue.answers.get("order")):
        question = _("Is %(date)s written with the day first, or the month?")
        return dialogue.ask("order", question % {"date": unclear[0][:30]}, ORDERS) == "day"
    return orders != {False}


def day_in(cell: str, year: int, day_first: bool) -> date | None:
    """None if it is no date. The year is for one that has none."""
    with suppress(ValueError, ArithmeticError):
        if (day := _parse(_with_year(cell, year), day_first)) and 1970 < day.year < 3000:
            return day
    return None


def read_day(line: int, cell: str, day_first: bool) -> date | None:
    if is_nothing(cell) or UNDECIDED.fullmatch(cell):
        return None
    if not lacks_year(cell) and (day := day_in(cell, LEAP_YEAR, day_first)):
        return day
    raise Refusal(
        "Line {line}: “{cell}” is no date. Write it like 2026-03-04.",
        line=line,
        cell=cell[:30],
    )


def _with_year(cell: str, year: int) -> str:
    return f"{cell} {year}" if lacks_year(cell) else cell


def _numbers(cell: str) -> tuple[str, ...]:
    """The three numbers of a date such as 4/3/26 or 2026-03-04, without any time or remark."""
    found = re.match(
        r"([0-9]{4})[./ -] ?([0-9]{1,2})[./ -] ?([0-9]{1,2})(?:$|[ ,T])"
        r"|([0-9]{1,2})[./ -] ?([0-9]{1,2})[./ -] ?([0-9]{4}|[0-9]{2})(?:$|[ ,T])",
        _without_weekday(cell),
    )
    return tuple(filter(None, found.groups())) if found else ()


def _without_weekday(cell: str) -> str:
    return re.sub(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[\s,./-]*", "", cell)


def _parse(cell: str, day_first: bool) -> date | None:
    if re.fullmatch("[0-9]{5}", cell):
        return SPREADSHEET_EPOCH + timedelta(days=int(cell))
    if numbers := _numbers(cell):
        year_first = len(numbers[0]) == 4
        day = parse("/".join(numbers), dayfirst=day_first and not year_first).date()
        # Where the order that it is given can't be, the parser takes another without a word.
        leading = day.year if year_first else day.day if day_first else day.month
        return day if leading == int(numbers[0]) else None
    if cell.isdecimal():
        return parse(cell).date() if len(cell) == len("20260304") else None
    text = re.sub(r"[\s,./-]+", " ", _without_weekday(cell))
    if len(text) > MAX_DATE or not re.search("[A-Za-z]{3}", text):
        return None
    one, other = (
        parse(text, default=filler, dayfirst=order, ignoretz=True).date()
        for filler, order in zip(FILLERS, (True, False), strict=True)
    )
    return one if one == other else None
