"""The XP ledger as a grid of sessions by characters, and what can be read from it."""

from collections import Counter
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from campaigns.models import Campaign, Change, Kind
from campaigns.table import Table
from characters.models import Award, Character
from characters.party import characters, party
from sessions.games import session_rules
from sessions.models import Attendance, GameSession

PAGE_SIZE = 20
RHYTHM_SESSIONS = 10
CHART = (600, 180)


class Cell(NamedTuple):
    character: Character
    xp: int
    absent: bool


class Ledger:
    """One page of it, newest session first. Its cost doesn't grow with the campaign's age."""

    def __init__(self, table: Table, page: int = 1, size: int = PAGE_SIZE) -> None:
        self.table, self.campaign, self.page = table, table.campaign, page
        playing = party(table)
        self.columns = playing + [
            each for each in characters(table) if each.xp and each not in playing
        ]
        played = GameSession.of(self.campaign).filter(number__isnull=False).order_by("-number")
        found = list(
            played.defer("previously", "notes", "gm_notes")[(page - 1) * size : page * size + 1]
        )
        self.sessions, self.older_page = found[:size], page + 1 if len(found) > size else None
        self.levelling = [pc for pc in playing if pc.level_up_waits]

    @cached_property
    def totals(self) -> Counter[tuple[int | None, int]]:
        """XP by session and character, for this page's sessions, all later ones, and none."""
        oldest = self.sessions[-1].number if self.sessions else 0
        awards = Award.of(self.campaign)
        # Two queries, because SQLite would read the whole ledger to answer them as one.
        cells = xp_by_cell(awards.filter(session_number__gte=oldest))
        cells.update(xp_by_cell(awards.filter(session_number=None)))
        return cells

    @cached_property
    def rows(self) -> list[tuple[GameSession, list[Cell]]]:
        missed = Attendance.objects.filter(session__in=self.sessions, present=False, removed=False)
        absent = set(missed.values_list("session_id", "character_id"))
        return [
            (
                session,
                [
                    Cell(pc, self.totals[session.number, pc.pk], (session.pk, pc.pk) in absent)
                    for pc in self.columns
                ],
            )
            for session in self.sessions
        ]

    @property
    def outside_sessions(self) -> list[int]:
        return [self.totals[None, pc.pk] for pc in self.columns]

    @property
    def has_outside(self) -> bool:
        return any(self.outside_sessions)

    @cached_property
    def bonuses(self) -> dict[str, Any]:
        awards = Award.of(self.campaign).order_by()
        withdrawn = awards.filter(kind=Award.Kind.CORRECTION, withdraws__isnull=False).values(
            "withdraws_id"
        )
        standing = awards.filter(kind=Award.Kind.BONUS).exclude(pk__in=withdrawn)
        counts = dict(standing.values_list("character_id").annotate(Count("pk")))
        sessions = standing.aggregate(count=Count("session_number", distinct=True))["count"]
        had = {pc: counts.get(pc.pk, 0) for pc in party(self.table)}
        fewest = (
            [pc for pc in had if had[pc] == min(had.values())] if len(set(had.values())) > 1 else []
        )
        played = self.campaign.session_number
        return {
            "sessions": sessions,
            "played": played,
            "one_in": played / sessions if sessions else None,
            "fewest": fewest,
            "least": min(had.values(), default=0),
        }

    @cached_property
    def chart(self) -> dict[str, Any] | None:
        """Each character's running total over this page's sessions, as SVG points."""
        if len(self.sessions) < 2 or not self.columns:
            return None
        newest = self.sessions[0].number or 0
        series = {}
        for pc in self.columns:
            later = sum(
                xp
                for (number, pk), xp in self.totals.items()
                if pk == pc.pk and (number or 0) > newest
            )
            running = [pc.xp - later]
            for session in self.sessions[:-1]:
                running.append(running[-1] - self.totals[session.number, pc.pk])
            series[pc] = running[::-1]
        values = [xp for running in series.values() for xp in running]
        low, high = min(values), max(max(values), min(values) + 1)
        (width, height), steps = CHART, len(self.sessions) - 1
        lines = [
            (
                pc,
                " ".join(
                    f"{width * at // steps},{height - height * (xp - low) // (high - low)}"
                    for at, xp in enumerate(running)
                ),
            )
            for pc, running in series.items()
        ]
        return {
            "lines": lines,
            "low": low,
            "high": high,
            "first": self.sessions[-1].number,
            "last": newest,
        }

    @cached_property
    def projection(self) -> tuple[int, int, datetime] | None:
        """The top level, the sessions until the party's front-runner reaches it, and that date."""
        rules, pcs = session_rules(self.campaign.game), party(self.table)
        recent = [
            each for each in self.sessions if each.at and each.stage == GameSession.State.ENDED
        ][:RHYTHM_SESSIONS]
        if not rules.top_level or not pcs or len(recent) < 2 or self.page > 1:
            return None
        leader, (last, *_, first) = (
            max(pcs, key=lambda pc: pc.xp),
            [each.at for each in recent if each.at],
        )
        rate = sum(self.totals[each.number, leader.pk] for each in recent) / len(recent)
        left = rules.top_xp(self.campaign) - leader.xp
        if left <= 0 or rate <= 0:
            return None
        gap = min((last - first) / (len(recent) - 1), timedelta(days=365))
        if gap < timedelta(days=1):  # entered out of order, or all on one day
            return None
        return rules.top_level, ceil(left / rate), last + gap * ceil(left / rate)


def xp_by_cell(awards: QuerySet[Award]) -> Counter[tuple[int | None, int]]:
    """Their sums, by session number and character."""
    cells = awards.order_by().values_list("session_number", "character_id")
    return Counter({(number, pc): xp for number, pc, xp in cells.annotate(Sum("amount"))})


def awarding(campaign: Campaign, column: str, value: int | str) -> Q:
    """The entries of any kind that changed XP: a character's, a session's, or any."""
    awards = Award.objects.filter(campaign=campaign)
    if column in ("character_id", "session_number"):
        awards = awards.filter(**{column: value})
    elif (column, value) != ("kind", Kind.XP):
        return Q()
    changes = Change.objects.filter(model=Award.label(), row__in=awards.values("pk"))
    return Q(pk__in=changes.values("entry_id"))
