"""Reading a sheet that has a row for each award."""

import re
from collections.abc import Collection
from datetime import date

from django.utils.translation import gettext as _

from rules.limits import MAX_NAME
from rules.refusal import Refusal
from tableside.porting.xp.cells import (
    Role,
    fold,
    is_everyone,
    is_nothing,
    plain,
    session_label,
)
from tableside.porting.xp.columns import Figures
from tableside.porting.xp.dates import is_date
from tableside.porting.xp.grids import Line
from tableside.porting.xp.headers import WHO
from tableside.porting.xp.history import Held, History, Row
from tableside.porting.xp.layouts import Column, Sheet, cell_of
from tableside.porting.xp.questions import Dialogue, listed
from tableside.porting.xp.rows import Sessions, sums_up


def read_awards(sheet: Sheet, known: Held, dialogue: Dialogue) -> History:
    who = sheet.first(*WHO)
    assert who
    player, reason = sheet.first(Role.PLAYER), sheet.first(Role.REASON)
    amounts = [each for each in sheet.columns if each.role in (Role.XP, Role.BONUS)] or [
        each for each in sheet.columns if each.role is Role.TOTAL
    ][:1]
    sessions = Sessions(sheet, dialogue, titled=who.role is not Role.TITLE)
    used = [who, player, reason, sessions.number, sessions.day, sessions.title, *amounts]
    if unused := [each.heading for each in sheet.columns if each not in used]:
        dialogue.say(_("These columns are left out: %s.") % listed(unused))
    lines = _award_lines(sheet, sessions, who, amounts, dialogue)
    figures = Figures(lines, amounts, known, dialogue)
    spelled = {fold(name) or name: name for line in reversed(lines) if (name := cell_of(line, who))}
    singles = {*spelled, *map(fold, known)}
    history = History({}, [])
    rows: dict[int | date | None, Row] = {}
    dated = {each.day: each for line in lines if (each := sessions.of(line)) and each.day}
    row, names = None, []
    for line in lines:
        if session := _session_of_award(line, sessions, row, dated, dialogue):
            key = session.day if session.number is None else session.number
            row = rows.setdefault(key, session)
            row.day, row.title = row.day or session.day, row.title or session.title
        if cell := cell_of(line, who):
            names = [
                plain(spelled.get(fold(each), each)) for each in _each_name(cell, singles, known)
            ]
        else:
            dialogue.say(_("A row without a name has the name of the row above."))
        if not (row and names):
            raise Refusal("Line {line} lacks a session or a name.", line=line.number)
        for name in names:
            history.names.setdefault(name, [*filter(None, [cell_of(line, player)])])
            for column in amounts:
                if part := figures.read(line, column, name, cell_of(line, reason)[:MAX_NAME]):
                    row.add(name, part)
    history.rows = list(rows.values())
    return history


def _award_lines(
    sheet: Sheet, sessions: Sessions, who: Column, amounts: list[Column], dialogue: Dialogue
) -> list[Line]:
    lines, left_out = [], []
    for line in sheet.rows:
        when = [cell_of(line, sessions.number), cell_of(line, sessions.day)]
        name, has_xp = (
            cell_of(line, who),
            not all(is_nothing(cell_of(line, each)) for each in amounts),
        )
        if session_label(when[0]) or is_date(when[1]):
            is_award = not sums_up(Line(line.number, when)) and (name or has_xp)
        else:
            is_sum = line is sheet.rows[-1] and not (name or any(when))
            is_award = has_xp and not (is_sum or sums_up(Line(line.number, [*when, name])))
        if is_award:
            lines.append(line)
        else:
            left_out.append(next(filter(None, line.cells)))
    if left_out:
        dialogue.say(_("These are no awards, so they are left out: %s.") % listed(left_out))
    if not lines:
        raise Refusal("There are no sessions under the header.")
    return lines


def _session_of_award(
    line: Line, sessions: Sessions, above: Row | None, dated: dict[date, Row], dialogue: Dialogue
) -> Row | None:
    """None if it is the session of the row above, as under a merged cell."""
    if session := sessions.of(line):
        return session
    if not is_nothing(cell := cell_of(line, sessions.number or sessions.day)):
        raise Refusal(
            "Line {line}: “{cell}” is no session’s number or date.",
            line=line.number,
            cell=cell[:30],
        )
    day = sessions.day_of(line)
    if day and day in dated:
        return dated[day]
    if cell or day or not above:
        dialogue.say(_("An award with no session is XP outside any session."))
        return Row(None, outside=True)
    dialogue.say(_("A row without a session has the session of the row above."))
    return None


def _each_name(cell: str, singles: set[str], known: Collection[str]) -> list[str]:
    """ "Wren, Osk" is two, if each is met alone too. "Wren, the Bold" is one."""
    names = re.split(r" ?[,;&/+] ?| and ", cell[: 10 * MAX_NAME])
    apart = cell not in known and all(fold(name) in singles for name in names)
    return names if apart and not is_everyone(cell) else [cell]
