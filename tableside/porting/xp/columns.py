"""Which columns of a sheet hold XP, and what the marks in them are worth."""

import re
from collections.abc import Collection
from itertools import accumulate

from django.utils.translation import gettext as _

from characters.xp.actions import MAX_AWARD
from rules.refusal import Refusal
from tableside.porting.xp.cells import TICKS, Figure, Role, figure, fold, is_nothing, is_number
from tableside.porting.xp.grids import Line
from tableside.porting.xp.headers import KEYS
from tableside.porting.xp.history import Held, Part
from tableside.porting.xp.layouts import Column, Sheet
from tableside.porting.xp.questions import Dialogue, listed

OUR_HEADINGS = ["Session", "Date", "Title"]
YES_OR_NO = {"yes", "no", "y", "n", ""}


def xp_columns(
    sheet: Sheet, rows: list[Line], known: Collection[str], dialogue: Dialogue
) -> list[Column]:
    """Of a sheet with a column for each character. The GM is told of the others."""
    values = {each.at: {row.cell(each.at) for row in rows} for each in sheet.columns}
    folded = set(map(fold, known))
    counted = [each for each in sheet.columns if each.name and each.role in (Role.XP, Role.BONUS)]
    # "Wren total" is all that there is of Wren, unless she has a column of gains.
    gaining = {each.name for each in counted}
    counted += [
        each
        for each in sheet.columns
        if each.role is Role.TOTAL and each.name not in {"", *gaining}
    ]
    strangers = [each for each in counted if fold(each.name) not in folded]
    answers = [each for each in strangers if {*map(str.casefold, values[each.at])} <= YES_OR_NO]
    numbers = any(is_number(cell) for each in counted for cell in values[each.at])
    for column in strangers:
        asks = column.heading.endswith("?") or (numbers and column in answers)
        if _holds_words(values[column.at]) or (asks and any(values[column.at])):
            counted.remove(column)
    counted = counted + _named_total(sheet, rows, counted, dialogue) or _shared(sheet, values)
    if not counted:
        raise Refusal("No column of XP was found beside the sessions.")
    kept = {each.at for each in counted}
    for column in sheet.columns:
        explains = column.role is Role.REASON and column.name
        used = column.role in (*KEYS, Role.TITLE) and not column.name
        if not (column.at in kept or used or explains) and any(values[column.at]):
            _leave_out(column, values[column.at], dialogue)
    return sorted(counted, key=lambda each: each.at)


def _holds_words(cells: set[str]) -> bool:
    """Such as the place of play. A fraction is meant as XP, and is refused by its line."""
    filled = [cell for cell in cells if not is_nothing(cell)]
    words = [
        cell for cell in filled if figure(cell) is None and not re.fullmatch(r"[\d.,½+-]+", cell)
    ]
    return 2 * len(words) > len(filled)


def _shared(sheet: Sheet, values: dict[int, set[str]]) -> list[Column]:
    """With no names at all, the XP is the whole party's."""
    for roles in ((Role.XP, Role.BONUS), (Role.TOTAL,)):
        found = [
            each
            for each in sheet.columns
            if each.role in roles and not each.name and any(map(is_number, values[each.at]))
        ]
        for column in found:
            column.name = _("Everyone")
        if found:
            return found
    return []


def _named_total(
    sheet: Sheet, rows: list[Line], counted: list[Column], dialogue: Dialogue
) -> list[Column]:
    """In another campaign's ledger, a column "Total" that is no sum may be a character."""
    total = sheet.first(Role.TOTAL)
    if not (total and counted) or [each.heading for each in sheet.columns[:3]] != OUR_HEADINGS:
        return []
    if not all(is_number(row.cell(each.at)) for row in rows for each in (total, *counted)):
        return []
    sums = [sum(_xp(row, each) for each in counted) for row in rows]
    if [_xp(row, total) for row in rows] in (sums, list(accumulate(sums))):
        return []
    question = _("“%(name)s” is not the sum of the other columns. Is it a character?")
    choices = {"character": _("A character"), "skip": _("Leave it out")}
    if dialogue.ask("total", question % {"name": total.heading}, choices) == "skip":
        return []
    total.name, total.role = total.heading, Role.XP
    return [total]


def _xp(row: Line, column: Column) -> int:
    return (figure(row.cell(column.at)) or Figure()).xp


def _leave_out(column: Column, cells: set[str], dialogue: Dialogue) -> None:
    if not column.heading:
        note = _("Cells with no heading are left out: %(cells)s.")
    elif {*map(str.casefold, cells)} <= YES_OR_NO:
        note = _("“%(name)s” holds Yes and No, so it is left out.")
    elif _holds_words(cells):
        note = _("“%(name)s” holds words and no XP, so it is left out.")
    else:
        note = _("“%(name)s” is no character’s XP for a session, so it is left out.")
    dialogue.say(note % {"name": column.heading[:40], "cells": listed(sorted(cells - {""}), 3)})


class Figures:
    """Reads the cells of XP, once it is settled what an x among them means."""

    def __init__(
        self, rows: list[Line], columns: list[Column], held: Held, dialogue: Dialogue
    ) -> None:
        self.held = held
        cells = {row.cell(column.at) for row in rows for column in columns}
        found = [each for each in map(figure, cells) if each]
        self.cross = 0
        if any(each.crosses for each in found):
            # Who writes 1 or ✓ for being there may well write x for being away.
            unclear = Figure(1, written=True) in found or cells & set(TICKS)
            choices = {"tick": _("A tick, worth 1 XP"), "absent": _("Absent, and no XP")}
            likely = "" if unclear else "tick"
            self.cross = dialogue.ask("x", _("What does an x mean?"), choices, likely) == "tick"
        if self.cross or any(each.ticks for each in found):
            dialogue.say(_("A tick counts as 1 XP."))

    def read(self, row: Line, column: Column, name: str, reason: str = "") -> Part | None:
        """None for a cell that is blank, or says that they weren't there."""
        cell = row.cell(column.at)
        found = figure(cell)
        if found is None or self._is_too_much(found.xp, name):
            facts = {"line": column.line or row.number, "cell": cell[:30], "name": name}
            if found:
                raise Refusal(
                    "Line {line}: “{cell}” for {name} is more than the limit of {most} XP.",
                    most=f"{MAX_AWARD:,}",
                    **facts,
                )
            raise Refusal("Line {line}: “{cell}” under {name} is no whole number of XP.", **facts)
        xp = found.xp + found.ticks + found.crosses * self.cross
        if not (xp or found.written):
            return None
        return Part(xp, found.reason or reason, column.role is Role.BONUS)

    def _is_too_much(self, xp: int, name: str) -> bool:
        """A cell of our own ledger adds up several awards, so it may hold more than one can."""
        return abs(xp) > MAX_AWARD and xp not in self.held.get(name, {}).values()
