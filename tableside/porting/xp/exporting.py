"""The XP ledger as a spreadsheet, in a shape that the XP import reads back."""

import csv
from collections.abc import Iterator
from io import StringIO

from django.http import HttpResponse

from campaigns.table import Table
from campaigns.web.access import Visit, download, seated
from characters.party import told_apart
from sessions.ledger.grid import Ledger

OUTSIDE_SESSIONS = "Other"


def as_csv(table: Table) -> str:
    """With a byte-order mark, by which a spreadsheet knows it for UTF-8."""
    text = StringIO()
    csv.writer(text).writerows(_csv_rows(Ledger(table, size=10**6)))
    return "\ufeff" + text.getvalue()


def _csv_rows(ledger: Ledger) -> Iterator[list[object]]:
    names = told_apart(ledger.table)
    yield ["Session", "Date", "Title", *(defuse(names[pc]) for pc in ledger.columns)]
    for session, cells in reversed(ledger.rows):
        day = str(session.day or "")
        yield [session.number, day, defuse(session.title), *(cell.xp for cell in cells)]
    if ledger.outside:
        yield [OUTSIDE_SESSIONS, "", "", *(cell.xp for cell in ledger.outside)]


def defuse(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a name as a formula."""
    return (
        f"'{text}"
        if text.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n", "'"))
        else text
    )


@seated
def ledger_csv(visit: Visit) -> HttpResponse:
    return download(as_csv(visit.table), "text/csv; charset=utf-8", visit.campaign.name, "-xp.csv")
