"""The sessions as one story, from the first to the last."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.table import Table
from sessions.models import GameSession


class Chapter(NamedTuple):
    session: GameSession
    text: str


def played(campaign: Campaign) -> QuerySet[GameSession]:
    return GameSession.of(campaign).filter(number__isnull=False).order_by("number")


def chapters(table: Table, sessions: list[GameSession]) -> list[Chapter]:
    """Without a write-up, the table's own notes tell it, or else the next night's recap."""
    numbers = [(each.number or 0) + 1 for each in sessions]
    recaps = dict(
        played(table.campaign).filter(number__in=numbers).values_list("number", "previously")
    )
    return [
        Chapter(each, each.story or each.notes or recaps.get(number, ""))
        for each, number in zip(table.adopt(sessions), numbers, strict=True)
    ]
