"""The log, a page at a time, with what each entry changed."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from campaigns.acting import UNSAID
from campaigns.log import feed
from campaigns.log.labels import logged_models
from campaigns.log.naming import Spot
from campaigns.log.splices import make_whole
from campaigns.models import Campaign, Change, Entry
from campaigns.web.access import Visit, number_in

PAGE_SIZE = 50
FILTERS = {"session": "session_number", "character": "character_id"}
# What the entry's own sentence says better.
BOOKKEEPING = {
    "removed",
    "stage",
    "rolled_for_drop",
    "session_open",
    "session_number",
    "start_seq",
    "recap_open",
    "skipped",
    "paused",
    "boundaries",
    "write_up",
    "repeat_at",
    "position",
    "began_in",
    "shared",
    "builder_step",
}


class Difference(NamedTuple):
    name: str
    before: str
    after: str


class Line(NamedTuple):
    entry: Entry
    article: SafeString
    differences: list[Difference]


def page_of_history(
    visit: Visit,
    entries: QuerySet[Entry],
    query: QueryDict,
    also: Callable[[str, int | str], Q] = lambda column, value: Q(),
) -> dict[str, Any]:
    """`entries` narrowed by the query's session, character, kind and cursor.

    `also` finds more entries that count as having a value in a column.
    """
    entries = entries.filter(visit.viewer.entries).exclude(payload__wording=UNSAID)
    asked: list[tuple[str, int | str]] = [
        (column, number)
        for name, column in FILTERS.items()
        if (number := number_in(query, name)) is not None
    ]
    if kind := query.get("kind", "").replace("\0", ""):
        asked.append(("kind", kind))
    if (before := number_in(query, "before")) is not None:
        entries = entries.filter(seq__lt=before)
    for each in asked[1:]:
        entries = entries.filter(Q(each) | also(*each))
    # The narrowest filter's two sides are asked apart: joined by OR, they would use no index.
    sides = [entries.filter(Q(*asked[:1])).order_by("-seq")]
    if asked and (others := also(*asked[0])):
        sides.append(entries.filter(others).order_by("-pk"))
    newest = (side[: PAGE_SIZE + 1] for side in sides)
    found = sorted({*chain(*newest)}, key=lambda entry: -entry.seq)
    page = found[:PAGE_SIZE]
    told = Change.objects.exclude(op=Change.Op.RELY).exclude(path__in=("", *BOOKKEEPING))
    prefetch_related_objects(page, Prefetch("changes", told))
    articles = feed.articles(visit.table, visit.viewer, page)
    make_whole(change for entry in page for change in entry.changes.all())
    rows = _rows(visit, page)
    lines = [Line(entry, articles[entry.seq], list(differences(rows, entry))) for entry in page]
    return {"lines": lines, "older": page[-1].seq if len(found) > PAGE_SIZE else None}


def _rows(visit: Visit, page: list[Entry]) -> dict[tuple[str, int], Any]:
    """The changed rows whose before and after this viewer may read."""
    changes = [change for entry in page for change in entry.changes.all()]
    rows: dict[tuple[str, int], Any] = {(Campaign.label(), visit.campaign.pk): visit.campaign}
    for label, model in logged_models().items():
        ids = {change.row for change in changes if change.model == label}
        if ids and label != "roll" and (model.public or visit.viewer.is_gm):
            found = model.objects.filter(campaign=visit.campaign, pk__in=ids)
            rows |= {(label, row.pk): row for row in visit.table.adopt(list(found))}
    return rows


def differences(rows: dict[tuple[str, int], Any], entry: Entry) -> Iterator[Difference]:
    for change in entry.changes.all():
        row = rows.get((change.model, change.row))
        if row is None or change.op == Change.Op.RELY or change.path in ("", *BOOKKEEPING):
            continue
        change.upgrade(row.schema)
        spot = Spot(row, change.steps if change.op == Change.Op.SET else change.steps[:-1])
        if not spot.term.bookkeeping:
            name = capfirst(spot.title)
            yield Difference(name, spot.shown(change.before), spot.shown(change.after))
