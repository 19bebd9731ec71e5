"""Reading the rows of a sheet as sessions."""

import re
from datetime import date

from django.utils.translation import gettext as _

from rules.limits import MAX_NAME
from rules.refusal import Refusal
from tableside.porting.xp.cells import (
    Role,
    figure,
    plain,
    role_of,
    session_label,
)
from tableside.porting.xp.columns import Figures, xp_columns
from tableside.porting.xp.dates import is_date, is_day_first, read_day
from tableside.porting.xp.grids import Line
from tableside.porting.xp.headers import KEYS
from tableside.porting.xp.history import Held, History, Row
from tableside.porting.xp.layouts import Column, Sheet, cell_of
from tableside.porting.xp.questions import Dialogue, listed
from tableside.porting.xp.years import fill_in_years

Totals = dict[str, int]  # what the sheet itself says that each name has


class Sessions:
    """Says which session a row belongs to."""

    def __init__(self, sheet: Sheet, dialogue: Dialogue, *, titled: bool = True) -> None:
        self.number, self.day = sheet.first(Role.NUMBER), sheet.first(Role.DAY)
        self.title = sheet.first(Role.TITLE) if titled else None
        self.day_first = is_day_first([self._date(line) for line in sheet.rows], dialogue)
        dates = {self._when(line): self._date(line) for line in sheet.rows}
        self._yearless = fill_in_years(dates, self.day_first, dialogue)

    def label(self, line: Line) -> str:
        return cell_of(line, self.number) or cell_of(line, self.day) or cell_of(line, self.title)

    def _date(self, line: Line) -> str:
        label = session_label(cell_of(line, self.number))
        return cell_of(line, self.day) or (label.rest if label and is_date(label.rest) else "")

    def _when(self, line: Line) -> tuple[str, str]:
        return cell_of(line, self.number), self._date(line)

    def day_of(self, line: Line) -> date | None:
        at = (self.day.line if self.day else 0) or line.number
        known = self._yearless.get(self._when(line))
        return known or read_day(at, self._date(line), self.day_first)

    def of(self, line: Line) -> Row | None:
        """None if it names no session."""
        cell, day = cell_of(line, self.number), self._date(line)
        label = session_label(cell)
        if not label and role_of(self.label(line)) is Role.OUTSIDE:
            return Row(None, outside=True)
        if (self.number and not label) or role_of(day) in (Role.TOTAL, Role.ASIDE):
            return None
        if not self.number and not re.search(r"\d", day) and (self.day or sums_up(line)):
            return None
        title = cell_of(line, self.title) or (label.rest if label and label.rest != day else "")
        row = Row(label.number if label else None, self.day_of(line), plain(title))
        return row if label or row.day or row.title else None


def sums_up(line: Line) -> Role | None:
    """Whether it is a row of totals, or one such as of levels."""
    for cell in line.cells:
        if cell and figure(cell) is None:
            role = role_of(cell) or role_of(cell.split()[0])
            if role in (Role.TOTAL, Role.ASIDE):
                return role if role_of(cell) else Role.ASIDE
    return None


def read_grid(sheet: Sheet, known: Held, dialogue: Dialogue) -> tuple[History, Totals]:
    sessions = Sessions(sheet, dialogue)
    found = [(line, sessions.of(line)) for line in sheet.rows]
    lines = [line for line, row in found if row]
    if not lines:
        raise _no_sessions(sheet, sessions)
    columns = xp_columns(sheet, lines, known, dialogue)
    history = History(_names(columns), [])
    figures = Figures(lines, columns, known, dialogue)
    reasons = {each.name: each for each in sheet.columns if each.role is Role.REASON and each.name}
    with_bonus = {each.name for each in columns if each.role is Role.BONUS}

    def filled(row: Row, line: Line) -> Row:
        for column in columns:
            explained = column.role is Role.BONUS or column.name not in with_bonus
            reason = cell_of(line, reasons.get(column.name))[:MAX_NAME] if explained else ""
            if part := figures.read(line, column, column.name, reason):
                row.add(column.name, part)
        return row

    totals: Totals = {}
    left_out, placed = [], _Placed(history, dialogue)
    for line, row in found:
        if row:
            placed.add(filled(row, line), line)
            continue
        _check_one_table(line, sessions, columns)
        role, cells = sums_up(line), [figure(line.cell(each.at)) for each in columns]
        stated = _stated(line, columns)
        is_last = line is sheet.rows[-1] and not sessions.label(line) and len(history.rows) > 1
        if role is Role.TOTAL or (
            is_last and stated and all(history.total(name) == xp for name, xp in stated.items())
        ):
            totals = stated
        elif not role and any(each and any(each[:3]) for each in cells):
            placed.add_stray(filled(Row(None), line), line, sessions.label(line))
            continue
        left_out.append(next(filter(None, line.cells)))
    if left_out:
        dialogue.say(_("These are no sessions, so they are left out: %s.") % listed(left_out))
    return history, totals


def _stated(line: Line, columns: list[Column]) -> Totals:
    stated: Totals = {}
    for column in columns:
        if (found := figure(line.cell(column.at))) and found.written:
            stated[column.name] = stated.get(column.name, 0) + found.xp
    return stated


def _no_sessions(sheet: Sheet, sessions: Sessions) -> Refusal:
    for line in sheet.rows:
        if (label := sessions.label(line)) and not sums_up(line):
            if not sessions.number:
                read_day(line.number, label, sessions.day_first)
            return Refusal(
                "Line {line}: “{cell}” is no session number.", line=line.number, cell=label[:30]
            )
    return Refusal("There are no sessions under the header.")


def _check_one_table(line: Line, sessions: Sessions, columns: list[Column]) -> None:
    headed = any(figure(line.cell(each.at)) is None for each in columns)
    if headed and role_of(sessions.label(line)) in KEYS and len(set(line.cells) - {""}) > 1:
        raise Refusal(
            "Line {line} starts a table with other columns. Import one table at a time.",
            line=line.number,
        )


def _names(columns: list[Column]) -> dict[str, list[str]]:
    seen = set()
    for column in columns:
        column.name = plain(column.name)
        if (key := (column.name.casefold(), column.role)) in seen:
            raise Refusal(
                "Two characters have the same name, “{name}”. Tell them apart.", name=column.name
            )
        seen.add(key)
    return {each.name: each.aliases for each in columns}


class _Placed:
    """Puts rows into a history, and asks about those that have no session of their own."""

    def __init__(self, history: History, dialogue: Dialogue) -> None:
        self.history, self.dialogue = history, dialogue
        self.numbered: dict[int | None, Row] = {}
        self.above: Row | None = None
        self.repeats = self.strays = ""

    def add(self, row: Row, line: Line) -> None:
        keyed = row.outside or row.number is not None
        self.above = self.numbered.setdefault(row.number, row) if keyed else row
        if self.above is row:
            self.history.rows.append(row)
            return
        if not row.outside and not self.repeats:
            question = _("Line %(line)s repeats a session, number %(number)s. What are such rows?")
            choices = {"add": _("More XP for that session"), "skip": _("Leave them out")}
            facts = {"line": line.number, "number": row.number}
            self.repeats = self.dialogue.ask("repeats", question % facts, choices)
        if row.outside or self.repeats == "add":
            self.above.take_in(row)

    def add_stray(self, row: Row, line: Line, label: str) -> None:
        if not self.strays:
            question = (
                _("Line %(line)s has XP, but “%(label)s” names no session. What are such rows?")
                if label
                else _("Line %(line)s has XP, but names no session. What are such rows?")
            )
            choices = {
                "above": _("More XP for the session before"),
                "outside": _("XP outside any session"),
                "skip": _("Leave them out"),
            }
            facts = {"line": line.number, "label": label[:30]}
            self.strays = self.dialogue.ask("strays", question % facts, choices)
        if self.strays == "above" and self.above:
            self.above.take_in(row)
        elif self.strays != "skip":
            row.outside = True
            self.add(row, line)
