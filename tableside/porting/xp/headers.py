"""Finding a spreadsheet's header, and which way the sheet runs."""

from collections.abc import Sequence
from enum import Enum
from itertools import pairwise, takewhile
from typing import NamedTuple

from characters.models.character import MAX_CHARACTERS
from tableside.porting.xp.cells import Role, figure, is_number, role_of, session_label
from tableside.porting.xp.dates import is_date
from tableside.porting.xp.grids import Line

HEAD_LINES = 40  # the header is among these
KEYS = (Role.NUMBER, Role.DAY)
WHO = (Role.CHARACTER, Role.PLAYER, Role.TITLE)  # "Name" is a title only where sessions run down


class Layout(Enum):
    DOWN = "a row for each session"
    ACROSS = "a row for each character"
    AWARDS = "a row for each award"


class Header(NamedTuple):
    layout: Layout
    at: int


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
    if below and not groups and any(is_session(below[0].cell(at)) for at in keys):
        return Layout.DOWN
    if below and _heads_sessions(cells, roles):
        return Layout.ACROSS
    if groups:
        return None
    # A line such as "Date, 3 May", or one of group names, may stand above the real header.
    before_data = takewhile(lambda each: not any(map(is_session, each.cells[:2])), below)
    if any(
        role_of(cell) in KEYS or is_session(cell)
        for each in before_data
        if each.cells != line.cells and not any(map(is_number, each.cells))
        for cell in each.cells[:9]
    ):
        return None
    unheaded = below and not any(map(is_session, cells)) and _starts_sessions(line, below[0])
    return Layout.DOWN if keys or unheaded else None


def is_session(cell: str) -> bool:
    return bool(session_label(cell)) or is_date(cell)


def is_worded(cell: str) -> bool:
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
    start = next((at for at, cell in enumerate(cells) if is_session(cell)), 0)
    if not start:
        return False
    heads = [
        cell for cell, role in zip(cells[start:], roles[start:], strict=True) if cell and not role
    ]
    sessions = [cell for cell in heads if is_session(cell)]
    named = any(role in WHO for role in roles[:start])
    if 2 * len(sessions) <= len(heads):
        return False
    if all(map(is_worded, sessions)):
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
    if any(is_worded(each) or is_date(each) for each in first.cells[at : at + 2]):
        return not _heads_sessions(first.cells, [role_of(each) for each in first.cells])
    return not header.cell(at) and bool(session_label(cell))
