"""Finding the header, and which way the sheet runs. Every layout comes out as one `Sheet`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise, takewhile
from typing import NamedTuple

from characters.models.character import MAX_CHARACTERS
from rules.refusal import Refusal
from tableside.porting.xp.cells import Role, figure, is_number, role_of, session_label
from tableside.porting.xp.dates import is_date
from tableside.porting.xp.grids import Line

HEAD_LINES = 40  # the header is among these
MAX_SESSIONS_ACROSS = 10_100
KEYS = (Role.NUMBER, Role.DAY)
MEASURES = (Role.XP, Role.BONUS, Role.TOTAL, Role.REASON, Role.ASIDE)  # may stand under a name
WHO = (Role.CHARACTER, Role.PLAYER, Role.TITLE)  # "Name" is a title only where sessions run down


class Layout(Enum):
    DOWN = "a row for each session"
    ACROSS = "a row for each character"
    AWARDS = "a row for each award"


class Header(NamedTuple):
    layout: Layout
    at: int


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


def find_header(lines: Sequence[Line]) -> Header | None:
    for at, line in enumerate(lines[:HEAD_LINES]):
        if layout := _layout_under(line, lines[at + 1 : at + 9]):
            return Header(layout, at)
    return None


def _layout_under(line: Line, below: Sequence[Line]) -> Layout | None:
    # Only so many, as a whole file may be one line.
    cells = line.cells[: 3 * MAX_CHARACTERS]
    if len(set(cells) - {""}) < (2 if cells[0] else 1):
        return None
    roles = [role_of(cell) for cell in cells]
    keys = [at for at, role in enumerate(roles) if role in KEYS]
    if keys and _lists_awards(roles, below):
        return Layout.AWARDS
    groups = bool(below) and _heads_characters(below[0])
    if below and not groups and any(_is_session(below[0].cell(at)) for at in keys):
        return Layout.DOWN
    if below and _heads_sessions(cells, roles):
        return Layout.ACROSS
    if groups:
        return None
    # A line such as "Date, 3 May", or one of group names, may stand above the real header.
    before_data = takewhile(lambda each: not any(map(_is_session, each.cells[:2])), below)
    if any(
        role_of(cell) in KEYS or _is_session(cell)
        for each in before_data
        if each.cells != line.cells and not any(map(is_number, each.cells))
        for cell in each.cells[:9]
    ):
        return None
    unheaded = below and not any(map(_is_session, cells)) and _starts_sessions(line, below[0])
    return Layout.DOWN if keys or unheaded else None


def _is_session(cell: str) -> bool:
    return bool(session_label(cell)) or is_date(cell)


def _is_worded(cell: str) -> bool:
    return bool((label := session_label(cell)) and label.worded)


def _lists_awards(roles: list[Role | None], below: Sequence[Line]) -> bool:
    """A column of names, and one of XP. Other columns of numbers would be characters."""
    counts = {Role.XP, Role.BONUS, Role.TOTAL} & set(roles)
    numbers = [
        at
        for at, role in enumerate(roles)
        if role is None and any(is_number(each.cell(at)) for each in below)
    ]
    for at, role in enumerate(roles):
        if counts and role in WHO:
            names = [each.cell(at) for each in below if figure(each.cell(at)) is None]
            if names and (role is not Role.TITLE or (len(set(names)) < len(names) and not numbers)):
                return True
    return False


def _heads_sessions(cells: list[str], roles: list[Role | None]) -> bool:
    start = next((at for at, cell in enumerate(cells) if _is_session(cell)), 0)
    if not start:
        return False
    heads = [
        cell for cell, role in zip(cells[start:], roles[start:], strict=True) if cell and not role
    ]
    sessions = [cell for cell in heads if _is_session(cell)]
    named = any(role in WHO for role in roles[:start])
    if 2 * len(sessions) <= len(heads):
        return False
    if all(map(_is_worded, sessions)):
        return True
    if all(map(is_date, sessions)):
        return named or len(sessions) > 1
    numbers = [label.number for cell in dict.fromkeys(sessions) if (label := session_label(cell))]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    cornered = named or not any(cells[:start]) or Role.NUMBER in roles[:start]
    in_order = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    return (cornered and in_order) or (named and not steps) or (steps == {1} and len(numbers) > 3)


def _heads_characters(line: Line) -> bool:
    cells = line.cells[:9]
    roles = [role_of(cell) for cell in cells]
    return roles[0] in WHO and _heads_sessions(cells, roles)


def _starts_sessions(header: Line, first: Line) -> bool:
    """Under a heading that we don't know, or none."""
    if not any(
        found and (found.written or found.ticks or found.crosses)
        for found in map(figure, first.cells[1:])
    ):
        return False
    at, cell = next((at, cell) for at, cell in enumerate(first.cells) if cell)
    if any(_is_worded(each) or is_date(each) for each in first.cells[at : at + 2]):
        return not _heads_sessions(first.cells, [role_of(each) for each in first.cells])
    return not header.cell(at) and bool(session_label(cell))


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
    is_data = any(_is_session(cell) or is_number(cell) for cell in filled)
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
    over = [above] if above and not (role_of(above) or _is_session(above)) else []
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
    elif leads or all(map(_is_worded, cells)):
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
    start = next(at for at, cell in enumerate(head.cells) if _is_session(cell))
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
