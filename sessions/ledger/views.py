from math import ceil
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.models import Campaign, Entry
from campaigns.table import Table
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from campaigns.web.paging import page_asked
from characters.models import Award, Nomination
from characters.party import party
from sessions.ledger import chart
from sessions.ledger.cells import Cells
from sessions.ledger.grid import PAGE_SIZE, Ledger, cell_of
from sessions.models import Attendance, GameSession


@seated
def ledger(visit: Visit) -> HttpResponse:
    if (number := number_in(visit.request.GET, "session")) is not None:
        return redirect(_row_of(visit.campaign, number))
    grid = Ledger(visit.table, page_asked(visit.request.GET))
    nominations = Nomination.waiting(visit.campaign)
    return visit.render(
        "sessions/ledger.html",
        ledger=grid,
        chart=chart.lines(grid),
        nominations=nominations if visit.viewer.is_gm else nominations.filter(seat=visit.seat),
        friends=[pc for pc in party(visit.table) if pc.seat_id != visit.seat.pk],
    )


def _row_of(campaign: Campaign, number: int) -> str:
    """The address of that session's row, or of the next one that was played."""
    since = GameSession.played(campaign).filter(number__gte=number)
    page, session = ceil(since.count() / PAGE_SIZE) or 1, since.only("pk").first()
    row = f"#session-{session.pk}" if session else ""
    return f"{markup.route(campaign.pk, 'ledger')}?page={page}{row}"


def to_ledger(visit: Visit, entry: Entry | None) -> str:
    return markup.route(visit.campaign.pk, "ledger")


def who_earned_what(table: Table, session: GameSession) -> dict[str, Any]:
    """For a session's own page: who came, what the absent are owed, and the awards that stand."""
    marks = Attendance.of(table.campaign).filter(session=session, character__removed=False)
    marks, cells = marks.select_related("character"), Cells.of_session(session)
    present = {mark.character_id: mark.present for mark in marks}
    stands = {share.award: share.xp for share in cells.all}
    awards = Award.of(table.campaign).filter(pk__in=stands, character__removed=False)
    return {
        "attendances": [
            (mark, cell_of(cells, session, mark.character, present).owed) for mark in marks
        ],
        "awards": [
            (award, stands[award.pk], table.seats.get(award.giver_id or 0) or award.giver_name)
            for award in awards.select_related("character")
        ],
    }
