"""One search over all that a viewer may read."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.log import sentences
from campaigns.models import Entry
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from campaigns.web.markdown import plain_lines
from sessions.index.keeping import index_log, notes_on
from sessions.index.reading import address, audiences_of, fetched, kind_name, kind_of, lines_of
from sessions.index.terms import Scope, matching, term
from sessions.index.words import Run, excerpt, words_asked, words_in

MAX_ROWS, MAX_ENTRIES = 40, 30


class Hit(NamedTuple):
    title: str
    url: str
    excerpt: list[Run]
    kind: str = ""
    secret: bool = False
    at: datetime | None = None


class Found(NamedTuple):
    hits: list[Hit]
    has_more: bool = False


def search(table: Table, viewer: Viewer, query: str) -> Found:
    """What has the words in its title comes first, and the log last."""
    if not (asked := words_asked(query)):
        return Found([])
    index_log(table)
    rows, entries = _rows(table, viewer, asked), _entries(table, viewer, asked)
    hits = [
        Hit(
            str(row),
            address(table.campaign.pk, *key, viewer),
            excerpt(lines_of(row, viewer), asked),
            kind_name(kind_of(row)),
            getattr(row, "hidden", False),
        )
        for key, row in fetched(table, viewer, rows[:MAX_ROWS]).items()
    ]
    notes = notes_on(table.campaign, entries)
    hits += [_said(table, each, notes.get(each.seq, ""), asked) for each in entries[:MAX_ENTRIES]]
    return Found(hits, len(rows) > MAX_ROWS or len(entries) > MAX_ENTRIES)


def _rows(table: Table, viewer: Viewer, asked: list[str]) -> list[tuple[str, int]]:
    found: list[tuple[str, int, int]] = []
    for scope in (Scope.TITLE, Scope.ROW):
        passages = matching([[term(table.campaign.pk, scope, word)] for word in asked])
        readable = passages.filter(audience__in=audiences_of(viewer)).order_by("rank", "-row")
        found += readable.values_list("model", "row", "rank").distinct()[: MAX_ROWS + 1]
    return list(dict.fromkeys(each[:2] for each in found))


def _entries(table: Table, viewer: Viewer, asked: list[str]) -> list[Entry]:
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
    return list(said.filter(viewer.entries, undone_by=None).order_by("-seq")[: MAX_ENTRIES + 1])


def _said(table: Table, entry: Entry, note: str, asked: list[str]) -> Hit:
    sentence = " ".join(plain_lines(sentences.as_text(entry, table.seats)))
    text = f"{sentence} “{note}”" if note and note not in sentence else sentence
    url = f"{markup.route(entry.campaign_id, 'history')}?before={entry.seq + 1}"
    return Hit(_("The log"), url, excerpt([text], asked), at=entry.at)
