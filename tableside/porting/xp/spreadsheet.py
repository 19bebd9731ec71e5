"""Reading a GM's spreadsheet of sessions by characters. What is ambiguous is asked, not guessed."""

import csv
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from io import StringIO
from typing import NamedTuple

from dateutil.parser import parse

from characters.models.character import MAX_CHARACTERS
from characters.xp.actions import MAX_AWARD
from rules.limits import MAX_NAME
from rules.refusal import Refusal
from sessions.cycle.actions import MAX_SESSION
from tableside.porting.files import squash
from tableside.porting.xp.exporting import OUTSIDE_SESSIONS

HEADINGS = {
    **dict.fromkeys(
        ("session", "sessions", "sessionnumber", "sessionno", "no", "nr", "number", "game"),
        "number",
    ),
    **dict.fromkeys(("date", "day", "when", "played", "sessiondate"), "day"),
    **dict.fromkeys(("title", "name", "episode", "sessiontitle", "sessionname"), "title"),
    **dict.fromkeys(("notes", "note", "comment", "comments", "total", "sum"), "skip"),
}
TOTALS = ("total", "totals", "sum", "subtotal", "grandtotal", "level", "totalxp")
NOTHING = ("", "-", "–", "—", "absent", "n/a", "na", "#n/a", "null", "none")
MAX_CELLS = 20_000
MAX_DATE = 80  # characters
SPREADSHEET_EPOCH = date(1899, 12, 30)
# The parser fills in what a date lacks, so a whole date is one that reads the same with either.
FILLERS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


class DayOrMonth(Refusal):
    """The dates read both ways."""


class Row(NamedTuple):
    number: int | None  # None for XP outside any session
    day: date | None
    title: str
    xp: list[int]


class History(NamedTuple):
    names: list[str]
    rows: list[Row]
    left_out: tuple[str, ...] = ()  # the headings of columns that hold words and no XP


def read_history(text: str, day_first: bool | None = None) -> History:
    (_, header), *body = _table(text)
    roles = [_role(cell) for cell in header]
    names = {at: _plain(cell) for at, cell in enumerate(header) if cell and roles[at] is None}
    if len(set(map(str.casefold, names.values()))) < len(names):
        raise Refusal("Two columns have the same name. Give each character one column.")
    if len(names) > MAX_CHARACTERS or len(body) * len(names) > MAX_CELLS:
        raise Refusal("That is more than the limit of {most} cells of XP.", most=f"{MAX_CELLS:,}")
    lines = [(line, cells) for line, cells in body if cells != header and not _is_aside(cells)]
    records = [
        (line, dict(zip(roles, cells, strict=False)), _padded(line, cells, header))
        for line, cells in lines
    ]
    wordy = [at for at in names if _holds_words([cells[at] for _, _, cells in records])]
    left_out = tuple(names.pop(at) for at in wordy) if len(wordy) < len(names) else ()
    if day_first is None:
        day_first = _day_first([known.get("day", "") for _, known, _ in records])
    rows: dict[int | None, Row] = {}
    for count, (line, known, cells) in enumerate(records, 1):
        number = _number(line, known["number"]) if "number" in known else count
        if number in rows:
            raise Refusal("Line {line} repeats a session that is further up.", line=line)
        xp = [_xp(line, name, cells[at]) for at, name in names.items()]
        rows[number] = Row(
            number, _day(line, known.get("day", ""), day_first), _plain(known.get("title", "")), xp
        )
    if not rows:
        raise Refusal("There are no sessions under the header.")
    return History(list(names.values()), list(rows.values()), left_out)


def _holds_words(column: list[str]) -> bool:
    """Such as the place of play. Single letters may be ticks for attendance, so they are not."""
    filled = [cell for cell in column if cell.casefold() not in NOTHING]
    return bool(filled) and all(len(cell) > 3 and cell[0].isalpha() for cell in filled)


def _role(heading: str) -> str | None:
    return "number" if heading == "#" else HEADINGS.get(squash(heading))


def _table(text: str) -> list[tuple[int, list[str]]]:
    """The rows from the header on, with their line numbers, by whichever separator finds one."""
    for separator in "\t;,|":
        reader = csv.reader(
            StringIO(text), delimiter=separator, skipinitialspace=True, strict=False
        )
        try:
            rows = [(reader.line_num, [_tidy(cell) for cell in row]) for row in reader]
        except csv.Error:
            continue
        rows = [(line, cells) for line, cells in rows if any(cells)]
        for at, (_, cells) in enumerate(rows[:30]):
            roles = [_role(cell) for cell in cells if cell]
            if None in roles and {"number", "day"} & set(roles) and not _is_caption(rows, at):
                return rows[at:]
    raise Refusal(
        "No header was found. It needs a column called Session or Date, and one for each character."
    )


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()


def _is_caption(rows: list[tuple[int, list[str]]], at: int) -> bool:
    """A line such as "Date, 3 May" above the real header."""
    later = rows[at + 1 : at + 6]
    return any(
        _role(cell) in ("number", "day")
        for _, cells in later
        if cells != rows[at][1]
        for cell in cells
    )


def _is_aside(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    remark = len(filled) == 1 and not any(letter.isdigit() for letter in filled[0][:9])
    return (
        squash(filled[0]) in TOTALS
        or remark
        or all(re.fullmatch(":?-{3,}:?", cell) for cell in filled)
    )


def _padded(line: int, cells: list[str], header: list[str]) -> list[str]:
    if any(cells[len(header) :]):
        raise Refusal("Line {line} has more cells than the header. Is a comma unquoted?", line=line)
    return cells + [""] * (len(header) - len(cells))


def _plain(cell: str) -> str:
    """Undo the apostrophe with which our own CSV guards against formulas."""
    if len(cell := re.sub(r"^'(?=\s*[=+\-@'])", "", cell)) > MAX_NAME:
        raise Refusal("“{text}…” is longer than {most} characters.", text=cell[:30], most=MAX_NAME)
    return cell


def _number(line: int, cell: str) -> int | None:
    if cell.casefold() == OUTSIDE_SESSIONS.casefold():
        return None
    found = re.fullmatch(r"(?i)(?:session|s|#|')?\s*#?0*([0-9]{1,4})(?:[.,]0{0,2})?", cell)
    if not found or not 1 <= int(found[1]) <= MAX_SESSION:
        raise Refusal(
            "Line {line}: “{cell}” is no session number. They count from 1.",
            line=line,
            cell=cell[:30],
        )
    return int(found[1])


def _xp(line: int, name: str, cell: str) -> int:
    if cell.casefold() in NOTHING:
        return 0
    found = re.fullmatch(
        r"(?i)'?([+-]?[0-9]{1,4})(?:[.,]0{1,2})?\s*(?:xp)?", cell.replace("−", "-")
    )
    if not found or abs(int(found[1])) > MAX_AWARD:
        raise Refusal(
            "Line {line}: “{cell}” under {name} is no whole number of XP.",
            line=line,
            cell=cell[:30],
            name=name,
        )
    return int(found[1])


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


def _day_first(cells: list[str]) -> bool:
    """One date with a number above 12 settles the order for the whole column."""
    dates = [
        (cell, int(found[0]), int(found[1]))
        for cell in cells
        if (found := _numbers(cell)) and len(found[0]) < 4
    ]
    orders = {first > 12 for _, first, second in dates if max(first, second) > 12}
    unclear = [cell for cell, first, second in dates if first != second]
    if len(orders) > 1:
        raise Refusal(
            "Some dates have the day first, and others the month. Write them all one way."
        )
    if unclear and not orders:
        raise DayOrMonth("Is {date} written with the day first, or the month?", date=unclear[0])
    return orders != {False}


def _day(line: int, cell: str, day_first: bool) -> date | None:
    if cell.casefold() in NOTHING:
        return None
    with suppress(ValueError, ArithmeticError):
        if (day := _read_day(cell, day_first)) and 1970 < day.year < 3000:
            return day
    raise Refusal(
        "Line {line}: “{cell}” is no date with a day, month and year. Try 2026-03-04.",
        line=line,
        cell=cell[:30],
    )


def _read_day(cell: str, day_first: bool) -> date | None:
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
