"""Reading the columns under a header. Every layout comes out as one `Sheet`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from characters.models.character import MAX_CHARACTERS
from rules.refusal import Refusal
from tableside.porting.xp.cells import Role, figure, is_number, role_of, session_label
from tableside.porting.xp.dates import is_date
from tableside.porting.xp.grids import Line
from tableside.porting.xp.headers import (
    HEAD_LINES,
    KEYS,
    WHO,
    Header,
    Layout,
    is_session,
    is_worded,
)

MAX_SESSIONS_ACROSS = 10_100
MEASURES = (Role.XP, Role.BONUS, Role.TOTAL, Role.REASON, Role.ASIDE)  # may stand under a name


@dataclass
class Column:
    at: int
    heading: str
    role: Role | None
    name: str = ""  # whose it is
    aliases: list[str] = field(default_factory=list)  # such as their player
    line: int = 0  # where it is a row of the file


class Sheet(NamedTuple):
    layout: Layout
    columns: list[Column]
    rows: list[Line]

    def first(self, *roles: Role) -> Column | None:
        fitting = (each for role in roles for each in self.columns if each.role is role)
        return next((each for each in fitting if not each.name), None)


def cell_of(line: Line, column: Column | None) -> str:
    return line.cell(column.at) if column else ""


def lay_out(lines: list[Line], header: Header, known: Collection[str]) -> Sheet:
    """`known` holds the campaign's names, which are names even if they read "Total"."""
    head, body = lines[header.at], lines[header.at + 1 :]
    if header.layout is Layout.ACROSS:
        return _turned(head, body, known)
    if len(list(filter(None, head.cells))) > 3 * MAX_CHARACTERS:
        raise too_many_characters()
    body = [line for line in body if line.cells != head.cells]
    if header.layout is Layout.AWARDS:
        columns = [Column(at, cell, role_of(cell)) for at, cell in enumerate(head.cells) if cell]
        width = len(head.cells)
    else:
        under = list(takewhile(lambda line: _continues_header(head, line), body[:2]))
        body = body[len(under) :]
        above = lines[header.at - 1] if header.at else Line(0, [])
        columns = _columns(head, under, above, body, known)
        width = max(len(line.cells) for line in (head, *under))
    for line in body:
        if any(line.cells[width:]):
            raise Refusal(
                "Line {line} has more cells than the header. Is a comma unquoted?", line=line.number
            )
    return Sheet(header.layout, columns, body)


def too_many_characters() -> Refusal:
    return Refusal("That is more than the limit of {most} characters.", most=MAX_CHARACTERS)


def _continues_header(head: Line, line: Line) -> bool:
    """Players' names under their characters', say, or "XP" and "Bonus" under each name."""
    filled = [cell for cell in line.cells if cell]
    is_data = any(is_session(cell) or is_number(cell) for cell in filled)
    titled = any(line.cell(at) for at, cell in enumerate(head.cells) if role_of(cell) in KEYS)
    words = [cell for cell in filled if figure(cell) is None]
    return not is_data and len(set(words)) > titled and (not titled or len(words) == len(filled))


def _columns(
    head: Line, under: list[Line], above: Line, body: list[Line], known: Collection[str]
) -> list[Column]:
    columns: list[Column] = []
    taken: set[Role] = set()
    for at in range(max(len(line.cells) for line in (head, *under))):
        stack = [cell for line in (head, *under) if (cell := line.cell(at))]
        heading = stack[0] if stack else ""
        role = role_of(heading)
        if role in (*KEYS, Role.TITLE) and role not in taken:
            column = Column(at, heading, role)
        elif role in (*KEYS, Role.TITLE):
            numbers = all(is_number(line.cell(at)) for line in body[:9])
            column = Column(at, heading, Role.XP, heading) if numbers else Column(at, heading, None)
        else:
            owner = (
                columns[-1]
                if columns and (under or above.cell(at - 1) or any(above.cells[2:at]))
                else None
            )
            column = _named(at, stack, above.cell(at), owner, known)
        _recognise(column, body, taken)
        if column.role and not column.name:
            taken.add(column.role)
        columns.append(column)
    return columns


def _named(
    at: int, stack: list[str], above: str, left: Column | None, known: Collection[str]
) -> Column:
    """A column that may be someone's, from the headings over it."""
    heading = " ".join(dict.fromkeys(stack))
    names = [cell for cell in stack if cell in known or not role_of(cell)]
    roles = [role for cell in stack if cell not in known and (role := role_of(cell))]
    role = next((each for each in reversed(roles) if each in MEASURES), None)
    over = [above] if above and not (role_of(above) or is_session(above)) else []
    if not names and role:
        # A name that spans several columns stands over the first of them only.
        spans = left and left.name and left.heading != left.name and not above
        names = over or ([left.name] if left and spans else [])
        heading = " ".join([*names[:1], stack[-1]])
    if not names:
        return Column(at, heading, role or next(iter(roles), None))
    name, *aliases = names
    if not role and name not in known:
        name, role = _split(name)
    return Column(at, heading if role else name, role or Role.XP, name, aliases + over)


def _split(heading: str) -> tuple[str, Role | None]:
    """Such as "Wren XP", "Wren's bonus" and "Level (Wren)"."""
    measure = r"(total xp|bonus xp|xp total|xp|exp|bonus|total|level|lvl|notes?|reason)"
    if found := re.fullmatch(rf"(?i)(.+?)(?:['’]s)?[ :_(-]+{measure}\)?", heading[:200]):
        return found[1], role_of(found[2])
    if found := re.fullmatch(rf"(?i){measure}[ :_(-]+(?:for )?(.+?)\)?", heading[:200]):
        return found[2], role_of(found[1])
    return heading, None


def _recognise(column: Column, body: list[Line], taken: set[Role]) -> None:
    """Sessions and dates are known by what they hold, whatever stands above them."""
    cells = [cell for line in body[:HEAD_LINES] if (cell := line.cell(column.at))]
    cells = [cell for cell in cells if not role_of(cell)]
    if not cells or column.role in (Role.DAY, Role.TITLE, Role.REASON, Role.ASIDE):
        return
    numbers = [label.number for cell in cells if (label := session_label(cell))]
    counts = len(cells) > 2 and numbers == list(range(1, len(cells) + 1))
    leads = not taken and (
        (bool(numbers) and not column.heading) or (counts and is_date(body[0].cell(column.at + 1)))
    )
    if 2 * sum(map(is_date, cells)) > len(cells):
        role = Role.DAY
    elif leads or all(map(is_worded, cells)):
        role = Role.NUMBER
    elif (
        column.role is Role.NUMBER
        and not any(each.isdigit() for each in "".join(cells))
        and not numbers
    ):
        role = Role.TITLE
    else:
        return
    if role not in taken:
        column.role, column.name = role, ""


def _turned(head: Line, body: list[Line], known: Collection[str]) -> Sheet:
    """Each row of the file becomes a column. Those left of the sessions say whose it is."""
    width = max(len(line.cells) for line in (head, *body))
    if width > MAX_SESSIONS_ACROSS:
        raise Refusal(
            "That is more than the limit of {most} columns.", most=f"{MAX_SESSIONS_ACROSS:,}"
        )
    if len(body) > 3 * MAX_CHARACTERS:
        raise too_many_characters()
    start = next(at for at, cell in enumerate(head.cells) if is_session(cell))
    corner = {
        at: role_of(head.cell(at)) or role_of(body[0].cell(at) if not head.cell(at) else "")
        for at in range(width)
    }
    labels = [
        at
        for at, role in corner.items()
        if (at < start or role in WHO)
        and role not in (Role.TOTAL, Role.OUTSIDE, Role.ASIDE, Role.REASON)
        and any(line.cell(at) and not is_number(line.cell(at)) for line in body)
    ]
    rank = {Role.CHARACTER: 0, Role.TITLE: 1, Role.PLAYER: 3}
    labels.sort(key=lambda at: rank.get(corner[at] or Role.XP, 2))
    lines = [head, *body]
    rows = [
        Line(head.number, [head.cell(at), *(line.cell(at) for line in body)])
        for at in range(width)
        if at not in labels and any(line.cell(at) for line in lines)
    ]
    columns = [Column(0, "", Role.DAY if is_date(head.cell(start)) else Role.NUMBER)]
    taken = {columns[0].role or Role.NUMBER}
    for at, line in enumerate(body, 1):
        stack = [cell for each in labels if (cell := line.cell(each))]
        role = role_of(stack[0]) if stack and stack[0] not in known else None
        if role in (*KEYS, Role.TITLE) and role not in taken:
            column = Column(at, stack[0], role)
        else:
            column = _named(at, stack, "", columns[-1], known)
        _recognise(column, rows, taken)
        taken.add(column.role or Role.XP)
        column.line = line.number
        columns.append(column)
    return Sheet(Layout.ACROSS, columns, rows)
