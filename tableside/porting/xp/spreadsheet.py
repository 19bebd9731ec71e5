"""Reading a GM's spreadsheet of XP. What is ambiguous is asked, not guessed."""

from itertools import islice, pairwise

from django.utils.translation import gettext as _

from characters.models.character import MAX_CHARACTERS
from rules.refusal import Refusal
from sessions.cycle.actions import MAX_SESSION
from tableside.porting.files import decode
from tableside.porting.xp.awards import read_awards
from tableside.porting.xp.cells import is_everyone
from tableside.porting.xp.grids import SEPARATORS, WORKBOOK_MARKS, Line, text_lines, workbook_sheets
from tableside.porting.xp.headers import HEAD_LINES, Header, Layout, find_header
from tableside.porting.xp.history import Held, History, Row
from tableside.porting.xp.layouts import lay_out, too_many_characters
from tableside.porting.xp.questions import Dialogue, listed
from tableside.porting.xp.rows import Totals, read_grid

ALL_SHEETS = "*"  # which no sheet may be called
USUAL_GAIN = 2  # a session and its bonus


def read_history(content: bytes, dialogue: Dialogue, held: Held | None = None) -> History:
    held = held or {}
    if content.startswith(WORKBOOK_MARKS):
        return _read_workbook(content, dialogue, held)
    if not (text := decode(content)).strip():
        raise Refusal("That file is empty.")
    for separator in SEPARATORS:
        # A separator that isn't the file's would make one long cell of each line.
        if separator in text and (
            header := find_header(list(islice(text_lines(text, separator), 2 * HEAD_LINES)))
        ):
            return _read(list(text_lines(text, separator)), header, dialogue, held)
    raise _no_header()


def _no_header() -> Refusal:
    return Refusal(
        "No header was found. A sheet needs the characters’ names, and a number or a date for"
        " each session, under a heading such as Session or Date."
    )


def _read_workbook(content: bytes, dialogue: Dialogue, held: Held) -> History:
    sheets = workbook_sheets(content)
    headers = {name: header for name, lines in sheets.items() if (header := find_header(lines))}
    if not headers:
        raise _no_header()
    chosen = list(headers)
    if len(headers) > 1:
        choices = {name: name for name in headers} | {ALL_SHEETS: _("All of them")}
        answer = dialogue.ask("sheet", _("Which sheet holds the XP?"), choices)
        chosen = chosen if answer == ALL_SHEETS else [answer]
    if others := [name for name, lines in sheets.items() if lines and name not in chosen]:
        note = _("Read from %(read)s, and not from %(others)s.")
        dialogue.say(note % {"read": listed(chosen), "others": listed(others)})
    read = {name: _read(sheets[name], headers[name], dialogue, held) for name in chosen}
    return _joined(read) if len(read) > 1 else read[chosen[0]]


def _joined(sheets: dict[str, History]) -> History:
    """A sheet for each year, or for each character."""
    whole = History({}, [], running=any(each.running for each in sheets.values()))
    rows: dict[object, Row] = {}
    for sheet, history in sheets.items():
        names = {name: sheet if is_everyone(name) else name for name in history.names}
        if history.running and whole.names.keys() & names.values():
            raise Refusal("Running totals can’t be joined. Import one sheet at a time.")
        whole.names |= {names[name]: aliases for name, aliases in history.names.items()}
        for row in history.rows:
            row.xp = {names[name]: xp for name, xp in row.xp.items()}
            row.parts = {names[name]: parts for name, parts in row.parts.items()}
            first = rows.setdefault(row.day or row.title if row.number is None else row.number, row)
            if first is not row and first.xp.keys() & row.xp.keys():
                raise Refusal(
                    "“{sheet}” repeats a session of another sheet. Import one sheet at a time.",
                    sheet=sheet,
                )
            if first is not row:
                first.take_in(row)
    whole.rows = list(rows.values())
    whole.sort()
    _check_size(whole)
    return whole


def _read(lines: list[Line], header: Header, dialogue: Dialogue, held: Held) -> History:
    sheet = lay_out(lines, header, held)
    notes = {
        Layout.DOWN: _("Read as a row for each session, under the header in line %s."),
        Layout.ACROSS: _("Read as a row for each character, under the sessions in line %s."),
        Layout.AWARDS: _("Read as a row for each award, under the header in line %s."),
    }
    dialogue.say(notes[header.layout] % lines[header.at].number)
    totals: Totals = {}
    if header.layout is Layout.AWARDS:
        history = read_awards(sheet, held, dialogue)
    else:
        history, totals = read_grid(sheet, held, dialogue)
    _check_size(history)
    history.sort()
    if _is_running(history, totals, dialogue, held):
        _take_differences(history)
        dialogue.say(_("The figures are running totals, so each session gets the difference."))
    _check_totals(history, totals, dialogue)
    return history


def _check_size(history: History) -> None:
    if len(history.names) > MAX_CHARACTERS:
        raise too_many_characters()
    if sum(not row.outside and row.number != 0 for row in history.rows) > MAX_SESSION:
        raise Refusal("That is more than the limit of {most} sessions.", most=f"{MAX_SESSION:,}")


def _is_running(history: History, totals: Totals, dialogue: Dialogue, held: Held) -> bool:
    """Figures that never fall may be each session's gain, or the total so far."""
    rows = history.rows
    series = {name: [row.xp[name] for row in rows if name in row.xp] for name in history.names}
    steps = [later - earlier for each in series.values() for earlier, later in pairwise(each)]
    if not any(steps) or min(steps) < 0 or any(row.parts for row in rows):
        return False
    stated = [(series[name], xp) for name, xp in totals.items() if series[name]]
    unchanged = all(
        held.get(name, {}).get(row.number, 0) == xp for row in rows for name, xp in row.xp.items()
    )
    summed = stated and all(sum(each) == xp for each, xp in stated)
    if unchanged or summed or max(max(each, default=0) for each in series.values()) <= USUAL_GAIN:
        likely = "gains"
    else:
        likely = "totals" if stated and all(each[-1] == xp for each, xp in stated) else ""
    question = _("The figures never fall. Is each the XP of that session, or the total so far?")
    choices = {"gains": _("That session’s XP"), "totals": _("The total so far")}
    return dialogue.ask("figures", question, choices, likely) == "totals"


def _take_differences(history: History) -> None:
    history.running = True
    so_far: dict[str, int] = {}
    for row in history.rows:
        for name, total in row.xp.items():
            row.xp[name], so_far[name] = total - so_far.get(name, 0), total


def _check_totals(history: History, totals: Totals, dialogue: Dialogue) -> None:
    wrong = {name: xp for name, xp in totals.items() if history.total(name) != xp}
    for name, xp in islice(wrong.items(), 10):
        warning = _(
            "The sheet’s total for %(name)s is %(stated)s, but the sessions add up to %(sum)s."
        )
        dialogue.warnings.append(warning % {"name": name, "stated": xp, "sum": history.total(name)})
    if totals and not wrong:
        dialogue.say(_("The sheet’s totals agree with the sums of its sessions."))
