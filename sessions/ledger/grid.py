"""The XP ledger as a grid of sessions by characters, and what can be read from it."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from campaigns.table import Table
from campaigns.web.paging import page_of
from characters.models import Award, Character
from characters.party import among, party
from characters.xp.actions import counts_xp
from characters.xp.standing import total
from sessions.games import session_rules
from sessions.ledger.cells import OUTSIDE, Cells
from sessions.ledger.excerpt import Excerpt
from sessions.models import Attendance, GameSession

PAGE_SIZE = 20
RHYTHM_SESSIONS = 10


class Cell(NamedTuple):
    character: Character
    xp: int
    absent: bool = False
    owed: int = 0  # for an absence
    bonuses: tuple[tuple[str, int], ...] = ()  # each one's reason and XP
    spent: int = 0


class Head(NamedTuple):
    character: Character
    xp: int
    boxes: list[tuple[str, bool]]  # toward the next level: its state, and whether a bonus is in it


class Ledger:
    """One page of it, newest session first."""

    def __init__(self, table: Table, page: int = 1, size: int = PAGE_SIZE) -> None:
        self.table, self.campaign = table, table.campaign
        played = GameSession.played(self.campaign).reverse()
        self.page = page_of(played.only("number", "title", "at", "on", "stage"), page, size)
        self.sessions = table.adopt(self.page.rows)
        numbers = [session.number or 0 for session in self.sessions]
        self.excerpt = Excerpt(self.campaign, numbers)
        self.cells = self.excerpt.cells
        # Someone out of play has a column where they have XP: on the last page, if in no session.
        rows = {*numbers, *([] if self.page.has_more else [OUTSIDE])}
        paid = {share.character for share in self.cells.all if self.cells.row_of(share) in rows}
        playing = party(table)
        self.columns = playing + [each for each in among(table, paid) if each not in playing]
        self.levelling = [pc for pc in playing if pc.level_up_waits]

    @cached_property
    def heads(self) -> list[Head]:
        return [Head(pc, total(self.cells.of(pc.pk)), self._boxes(pc)) for pc in self.columns]

    def _boxes(self, pc: Character) -> list[tuple[str, bool]]:
        row: Any = session_rules(self.campaign.game).xp_row(pc)
        if row is None or not row.boxes:
            return []
        step = 1 + pc.sheets.is_slow(self.campaign)
        start = session_rules(self.campaign.game).xp_at(self.campaign, row.level - 1)
        spans = [(start + at * step, start + (at + 1) * step) for at in range(len(row.boxes))]
        return list(zip(map(str, row.boxes), self.excerpt.bonus_in(pc.pk, spans), strict=True))

    @cached_property
    def rows(self) -> list[tuple[GameSession, list[Cell]]]:
        marks = Attendance.of(self.campaign).filter(
            session__in=self.sessions, character__removed=False
        )
        present: dict[int, dict[int, bool]] = defaultdict(dict)
        for session, pc, came in marks.values_list("session", "character", "present"):
            present[session][pc] = came
        return [
            (
                session,
                [cell_of(self.cells, session, pc, present[session.pk]) for pc in self.columns],
            )
            for session in self.sessions
        ]

    @cached_property
    def outside(self) -> list[Cell]:
        """The row of XP that belongs to no session, or nothing if there is none."""
        if not any(self.cells.shares(OUTSIDE, pc.pk) for pc in self.columns):
            return []
        return [cell_of(self.cells, None, pc, {}) for pc in self.columns]

    @cached_property
    def bonuses(self) -> dict[str, Any]:
        had = {pc: self.excerpt.bonuses[pc.pk] for pc in party(self.table)}
        least = min(had.values(), default=0)
        return {
            "sessions": self.excerpt.sessions_with_bonus,
            "played": self.excerpt.sessions_played,
            "fewest": [pc for pc in had if had[pc] == least] if len(set(had.values())) > 1 else [],
            "least": least,
        }

    @cached_property
    def projection(self) -> tuple[int, int, date] | None:
        """The top level, the sessions until the party's front-runner reaches it, and that date."""
        rules, pcs = session_rules(self.campaign.game), party(self.table)
        recent = [
            (each.number, day)
            for each in self.sessions
            if (day := each.day) and each.stage == GameSession.State.ENDED
        ][:RHYTHM_SESSIONS]
        top = counts_xp(self.campaign) and rules.top_level(self.campaign)
        if not top or not pcs or len(recent) < 2 or self.page.number > 1:
            return None
        leader, last, first = max(pcs, key=lambda pc: pc.xp), recent[0][1], recent[-1][1]
        rate = sum(self.cells.xp(number, leader.pk) for number, _day in recent) / len(recent)
        left = rules.xp_at(self.campaign, top) - leader.xp
        if left <= 0 or rate <= 0:
            return None
        gap = min((last - first) / (len(recent) - 1), timedelta(days=365))
        if gap < timedelta(days=1):  # entered out of order, or all on one day
            return None
        return top, ceil(left / rate), last + gap * ceil(left / rate)


def cell_of(
    cells: Cells, session: GameSession | None, pc: Character, present: dict[int, bool]
) -> Cell:
    """`present` is the session's attendance, by character."""
    row, absent = session.number if session else OUTSIDE, present.get(pc.pk) is False
    came = (pk for pk in present if present[pk])
    is_owed = absent and session and session.stage == GameSession.State.ENDED
    return Cell(
        pc,
        cells.xp(row, pc.pk),
        absent,
        cells.owed(row, pc.pk, came) if is_owed else 0,
        tuple((share.reason, share.xp) for share in cells.bonuses(row, pc.pk)),
        -total(share for share in cells.shares(row, pc.pk) if share.kind == Award.Kind.SPENT),
    )
