from django.http import HttpResponse

from campaigns.models import Entry
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from sessions.ledger.grid import Ledger


@seated
def ledger(visit: Visit) -> HttpResponse:
    page = number_in(visit.request.GET, "page") or 1
    return visit.render(
        "sessions/ledger.html",
        ledger=Ledger(visit.table, page),
    )


def to_ledger(visit: Visit, entry: Entry | None) -> str:
    return markup.route(visit.campaign.pk, "ledger")
