"""One search over all that a viewer may read."""

import re
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.log import sentences
from campaigns.models import Entry
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from campaigns.web.markdown import plain_lines
from campaigns.web.paging import Page, page_of
from sessions.index.keeping import index_log, notes_on
from sessions.index.reading import address, audiences_of, fetched, kind_name, kind_of, lines_of
from sessions.index.terms import Scope, matching, term
from sessions.index.words import Run, excerpt, words_asked, words_in
from sessions.models import GameSession

MAX_ROWS, MAX_ENTRIES = 20, 15  # on a page


class Hit(NamedTuple):
    title: str
    url: str
    excerpt: list[Run]
    kind: str = ""
    secret: bool = False
    at: datetime | None = None


def search(table: Table, viewer: Viewer, query: str, number: int = 1) -> Page[Hit]:
    """On each page, what has the words in its title comes first, and the log last."""
    if not (asked := words_asked(query)):
        return Page([], 1, False)
    index_log(table)
    rows = page_of(_rows(table, viewer, asked, number * MAX_ROWS + 1), number, MAX_ROWS)
    entries = page_of(_entries(table, viewer, asked), number, MAX_ENTRIES)
    hits = [
        Hit(
            str(row),
            address(table.campaign.pk, *key, viewer),
            excerpt(lines_of(row, viewer), asked),
            kind_name(kind_of(row)),
            getattr(row, "hidden", False),
        )
        for key, row in fetched(table, viewer, rows.rows).items()
    ]
    notes = notes_on(table.campaign, entries.rows)
    hits += [_said(table, each, notes.get(each.seq, ""), asked) for each in entries.rows]
    return Page(hits, number, rows.has_more or entries.has_more)


def _rows(table: Table, viewer: Viewer, asked: list[str], most: int) -> list[tuple[str, int]]:
    found: list[tuple[str, int, int]] = []
    # "Session 12" is also the start of 120 to 129, which are newer.
    if named := re.fullmatch(r"(?:session )?([0-9]{1,6})", " ".join(asked)):
        played = GameSession.played(table.campaign).filter(number=named[1])
        found += [(GameSession.label(), pk, 0) for pk in played.values_list("pk", flat=True)]
    for scope in (Scope.TITLE, Scope.ROW):
        passages = matching([[term(table.campaign.pk, scope, word)] for word in asked])
        readable = passages.filter(audience__in=audiences_of(viewer)).order_by("rank", "-row")
        found += readable.values_list("model", "row", "rank").distinct()[:most]
    return list(dict.fromkeys(each[:2] for each in found))


def _entries(table: Table, viewer: Viewer, asked: list[str]) -> QuerySet[Entry]:
    campaign = table.campaign.pk
    wanted = [
        [
            term(campaign, Scope.LOG, word),
            *(
                term(campaign, Scope.PERSON, seat.pk)
                for seat in table.seats.values()
                if any(each.startswith(word) for each in words_in(seat.name))
            ),
        ]
        for word in asked
    ]
    said = Entry.objects.filter(pk__in=matching(wanted).values("entry"))
    return said.filter(viewer.entries, undone_by=None).order_by("-seq")


def _said(table: Table, entry: Entry, note: str, asked: list[str]) -> Hit:
    sentence = " ".join(plain_lines(sentences.as_text(entry, table.seats)))
    text = f"{sentence} “{note}”" if note and note not in sentence else sentence
    url = f"{markup.route(entry.campaign_id, 'history')}?before={entry.seq + 1}"
    return Hit(_("The log"), url, excerpt([text], asked), at=entry.at)
