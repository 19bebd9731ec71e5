"""The sessions as one story, from the first to the last."""

from typing import NamedTuple

from campaigns.prose.comments import without_comments
from campaigns.table import Table
from sessions.models import GameSession


class Chapter(NamedTuple):
    session: GameSession
    text: str  # without its comments
    source: GameSession  # the row and the column that hold it
    column: str


def chapters(table: Table, sessions: list[GameSession]) -> list[Chapter]:
    """Without a write-up, the table's own notes tell it, or else the next night's recap."""
    numbers = [(each.number or 0) + 1 for each in sessions]
    following = {
        each.number: each for each in GameSession.played(table.campaign).filter(number__in=numbers)
    }
    return [
        _chapter(each, following.get(number))
        for each, number in zip(table.adopt(sessions), numbers, strict=True)
    ]


def _chapter(session: GameSession, following: GameSession | None) -> Chapter:
    tellings = [(session, "write_up")] if session.published else []
    tellings += [(session, "notes"), *([(following, "previously")] if following else [])]
    for source, column in tellings:
        if text := without_comments(getattr(source, column)).strip():
            return Chapter(session, text, source, column)
    return Chapter(session, "", session, "notes")
