"""Where a [[link]] leads, what completes one, and what links to a row.

No text is rewritten when something is renamed. A link stays with whatever had that name when the
link was written, or was the first to take it. Only what the reader can see is ever considered.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from campaigns.models import Logged
from campaigns.prose.syntax import Link
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from campaigns.web.paging import Page, page_of
from sessions.index.keeping import index_rows
from sessions.index.reading import (
    RANKS,
    address,
    audiences_of,
    fetched,
    kind_name,
    kind_of,
    may_read,
)
from sessions.index.words import name_key, words_asked
from sessions.models.index import Mention, Name

MAX_OFFERED = 8
MAX_MENTIONS = 12


class Mentioned(NamedTuple):
    title: str
    kind: str
    url: str
    excerpt: str


def _names(table: Table, viewer: Viewer) -> QuerySet[Name]:
    index_rows(table)
    return Name.objects.filter(campaign=table.campaign, audience__in=audiences_of(viewer))


@once
def _known(table: Table, viewer: Viewer) -> dict[str, list[Name]]:
    return {}


def _bearers(table: Table, viewer: Viewer, keys: Iterable[str]) -> dict[str, list[Name]]:
    """All that has or had each name, of these keys and of any asked for before."""
    known = _known(table, viewer)
    if lacking := set(keys) - known.keys():
        known |= {key: [] for key in lacking}
        for name in _names(table, viewer).filter(key__in=lacking).order_by("pk"):
            known[name.key].append(name)
    return known


def _choose(bearers: dict[str, list[Name]], mention: Mention) -> Name | None:
    for key in (mention.key, mention.page_key):
        # A name that was changed in secret holds only for the links that were prepared with it.
        names = [each for each in bearers[key] if each.known or mention.prepared]
        if since := [each for each in names if each.until is None or each.until > mention.since]:
            return min(
                since, key=lambda each: (max(each.since, mention.since), each.rank, each.row)
            )
        if former := [each for each in names if each.known]:
            return max(former, key=lambda each: each.until or 0)
    return None


def resolve(
    table: Table, viewer: Viewer, row: Logged, field: str, links: Iterable[Link]
) -> dict[Link, Name | None]:
    """Where each of the links in one of a row's texts leads this reader."""
    now = table.campaign.seq
    mentions = {
        link: Mention(
            key=name_key(link.name), page_key=name_key(link.page), since=now, prepared=False
        )
        for link in links
    }
    keys = {key for each in mentions.values() for key in (each.key, each.page_key)}
    bearers = _bearers(table, viewer, keys)
    # When a link was written matters only if its name has changed hands.
    if any(
        name.until or name.row != bearers[key][0].row or name.model != bearers[key][0].model
        for key in keys
        for name in bearers[key]
    ):
        own = Mention.objects.filter(campaign=table.campaign, model=row.label(), row=row.pk)
        dated = {each.key: each for each in own.filter(field=field)}
        mentions = {link: dated.get(each.key, each) for link, each in mentions.items()}
    return {link: _choose(bearers, mention) for link, mention in mentions.items()}


def completions(table: Table, viewer: Viewer, typed: str) -> list[Name]:
    """Names in use that have these words, those that begin so first."""
    names = _names(table, viewer).filter(until=None)
    for word in words_asked(typed):
        names = names.filter(words__contains=f" {word}")
    begins = Case(When(key__startswith=name_key(typed), then=0), default=1)
    found: dict[tuple[str, int], Name] = {}
    for name in names.order_by(begins, "rank", "-row", "pk")[: MAX_OFFERED * 10]:
        if all(name.key != each.key for each in found.values()):
            found.setdefault((name.model, name.row), name)
    return list(found.values())[:MAX_OFFERED]


def mentions_of(table: Table, viewer: Viewer, row: Logged) -> Page[Mentioned]:
    """The first few texts that this reader can read, and in which a link leads them here."""
    target = row.label(), row.pk
    keys = list(
        _names(table, viewer).filter(model=target[0], row=target[1]).values_list("key", flat=True)
    )
    found = Mention.objects.filter(
        Q(campaign=table.campaign, key__in=keys) | Q(campaign=table.campaign, page_key__in=keys)
    )
    found = found if viewer.is_gm else found.filter(in_comment=False)
    rank = Case(*(When(model=label, then=at) for label, at in RANKS.items()))
    found = found.order_by(rank, "-row", "pk")
    listed: dict[Logged, Mentioned] = {}
    for number in count(1):
        batch = page_of(found, number, 2 * MAX_MENTIONS)
        for source, mentioned in _leading_to(table, viewer, target, batch.rows):
            listed.setdefault(source, mentioned)
        if len(listed) > MAX_MENTIONS or not batch.has_more:
            break
    return page_of(list(listed.values()), 1, MAX_MENTIONS)


def _leading_to(
    table: Table, viewer: Viewer, target: tuple[str, int], mentions: list[Mention]
) -> Iterator[tuple[Logged, Mentioned]]:
    bearers = _bearers(table, viewer, (key for m in mentions for key in (m.key, m.page_key)))
    leading_here = [
        each
        for each in mentions
        if (name := _choose(bearers, each))
        and (name.model, name.row) == target != (each.model, each.row)
    ]
    sources = fetched(table, viewer, [(each.model, each.row) for each in leading_here])
    for each in leading_here:
        source = sources.get((each.model, each.row))
        if source and may_read(source, each.field, viewer):
            url = address(table.campaign.pk, each.model, each.row, viewer)
            yield source, Mentioned(str(source), kind_name(kind_of(source)), url, each.excerpt)
