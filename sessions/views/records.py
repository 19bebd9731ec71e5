"""What play has left behind: the log, the XP ledger and the dice's record."""

from functools import partial
from typing import Any

from django.http import HttpResponse

from campaigns.access import Visit, download, number_in, seated
from campaigns.models import Kind
from campaigns.views.history import page_of_history
from characters.party import characters
from sessions.ledger import Ledger, awarding
from sessions.luck import luck
from sessions.porting.ledger_csv import as_csv


@seated
def history(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    context: dict[str, Any] = page_of_history(
        visit, visit.campaign.entries.all(), query, partial(awarding, visit.campaign)
    )
    numbers = range(visit.campaign.session_number, 0, -1)
    return visit.render(
        "sessions/history.html",
        characters=characters(visit.table),
        numbers=numbers,
        kinds=Kind.choices,
        query=query,
        **context,
    )


@seated
def dice_page(visit: Visit) -> HttpResponse:
    return visit.render("sessions/dice.html", players=luck(visit.table))


@seated
def ledger(visit: Visit) -> HttpResponse:
    page = number_in(visit.request.GET, "page") or 1
    return visit.render(
        "sessions/ledger.html",
        ledger=Ledger(visit.table, page),
    )


@seated
def ledger_csv(visit: Visit) -> HttpResponse:
    return download(as_csv(visit.table), "text/csv; charset=utf-8", visit.campaign.name, "-xp.csv")
