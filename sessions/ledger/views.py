from typing import Any

from django.http import HttpResponse

from campaigns.models import Entry
from campaigns.table import Table
from campaigns.web import markup
from campaigns.web.access import Visit, seated
from campaigns.web.paging import page_asked
from characters.models import Award, Nomination
from characters.party import party
from sessions.ledger import chart
from sessions.ledger.cells import Cells
from sessions.ledger.grid import Ledger, cell_of
from sessions.models import Attendance, GameSession


@seated
def ledger(visit: Visit) -> HttpResponse:
    grid = Ledger(visit.table, page_asked(visit.request.GET))
    nominations = Nomination.waiting(visit.campaign)
    return visit.render(
        "sessions/ledger.html",
        ledger=grid,
        chart=chart.lines(grid),
        nominations=nominations if visit.viewer.is_gm else nominations.filter(seat=visit.seat),
        friends=[pc for pc in party(visit.table) if pc.seat_id != visit.seat.pk],
    )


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
