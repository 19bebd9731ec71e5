"""Bringing a campaign's index up to date, from the log, when something is about to read it.

So play never waits for it, and whatever wrote the rows, be it an undo, an import or an earlier
release, is covered alike. It goes in short transactions, between which other tables play on.
"""

from collections import defaultdict
from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from django.utils import translation

from campaigns.acting import turn_to_write
from campaigns.log import sentences
from campaigns.models import Campaign, Change, Entry, Kind, Logged
from campaigns.table import Table, once
from sessions.index.names import NAMING, Step, mentions_in, names_of
from sessions.index.reading import INDEXED, RANKS, lines_of, readers
from sessions.index.terms import Scope, joined, term
from sessions.index.words import words_in
from sessions.models import Roll
from sessions.models.index import Bookmark, Mention, Name, OfRow, Passage

ROWS_AT_ONCE, ENTRIES_AT_ONCE = 25, 200
# So many entries that changed nothing indexed are looked through again, rather than written off.
SLACK = 100


@once
def index_rows(table: Table) -> Bookmark:
    campaign = table.campaign
    mark, _new = Bookmark.objects.get_or_create(campaign=campaign)
    if mark.rows_seq is not None and mark.rows_seq >= campaign.seq:
        return mark
    changed = _changed(campaign, mark.rows_seq)
    for model in INDEXED:
        ids = sorted(changed[model.label()])
        for at in range(0, len(ids), ROWS_AT_ONCE):
            _index(table, model, ids[at : at + ROWS_AT_ONCE])
    if mark.rows_seq is None or any(changed.values()) or campaign.seq - mark.rows_seq > SLACK:
        with turn_to_write():
            Bookmark.objects.filter(pk=mark.pk).update(rows_seq=campaign.seq)
    return mark


def _changed(campaign: Campaign, since: int | None) -> dict[str, set[int]]:
    changed = defaultdict(set)
    if since is None:
        for model in INDEXED:
            rows = model.objects.filter(campaign=campaign)
            changed[model.label()] = set(rows.values_list("pk", flat=True))
        return changed
    changes = Change.objects.filter(entry__in=campaign.entries.filter(seq__gt=since)).order_by()
    for label, row in changes.values_list("model", "row").distinct():
        if label in RANKS:
            changed[label].add(row)
    return changed


def _index(table: Table, model: type[Logged], ids: list[int]) -> None:
    """The texts are read without the lock, unless one of them changes meanwhile."""
    campaign, label = table.campaign, model.label()
    changes = Change.objects.filter(model=label, row__in=ids)
    seen = changes.count()
    derived = _derive(table, model, ids)
    with turn_to_write(), transaction.atomic():
        # So whoever writes last has read last.
        Bookmark.objects.select_for_update().get(campaign=campaign)
        if changes.count() != seen:
            derived = _derive(table, model, ids)
        for kind, fresh in derived.items():
            kind._default_manager.filter(campaign=campaign, model=label, row__in=ids).delete()
            kind._default_manager.bulk_create(fresh)


def _derive(table: Table, model: type[Logged], ids: list[int]) -> dict[type[OfRow], list[OfRow]]:
    label = model.label()
    rows = table.adopt(list(model.of(table.campaign).filter(pk__in=ids)))
    steps = defaultdict(list)
    changes = Change.objects.filter(model=label, row__in=ids, path__in=NAMING).order_by("-pk")
    for pk, seq, path, before in changes.exclude(op=Change.Op.RELY).values_list(
        "row", "entry__seq", "path", "before"
    ):
        steps[pk].append(Step(seq, path, before))
    derived: dict[type[OfRow], list[OfRow]] = {Passage: [], Name: [], Mention: []}
    with translation.override(settings.LANGUAGE_CODE):
        for row in rows:
            for each in (*_passages(row), *names_of(row, steps[row.pk]), *mentions_in(row)):
                each.campaign_id, each.model, each.row = row.campaign_id, label, row.pk
                derived[type(each)].append(each)
    return derived


def _passages(row: Logged) -> Iterator[Passage]:
    title = [term(row.campaign_id, Scope.TITLE, word) for word in words_in(str(row))]
    for audience, viewer in readers(row).items():
        words = words_in("\n".join([str(row), *lines_of(row, viewer)]))
        terms = [*title, *(term(row.campaign_id, Scope.ROW, word) for word in words)]
        yield Passage(audience=audience, rank=RANKS[row.label()], terms=joined(terms))


def index_log(table: Table) -> None:
    """An entry's words never change. Who may see it does, so a search asks the entry itself."""
    campaign, mark = table.campaign, index_rows(table)
    for done in range(mark.log_seq, campaign.seq, ENTRIES_AT_ONCE):
        last = min(done + ENTRIES_AT_ONCE, campaign.seq)
        told = campaign.entries.filter(seq__gt=done, seq__lte=last, quiet=False)
        entries = list(told.exclude(kind=Kind.UNDO))
        notes = notes_on(campaign, entries)
        with translation.override(settings.LANGUAGE_CODE):
            passages = [
                _said(entry, notes.get(entry.seq, ""))
                for entry in entries
                if not entry.has_card or notes.get(entry.seq)
            ]
        with turn_to_write(), transaction.atomic():
            Bookmark.objects.filter(pk=mark.pk).update(log_seq=last)
            Passage.objects.bulk_create(passages, ignore_conflicts=True)


def notes_on(campaign: Campaign, entries: list[Entry]) -> dict[int, str]:
    """What was said with each of these rolls."""
    seqs = [entry.seq for entry in entries if entry.has_card]
    cards = Roll.objects.filter(campaign=campaign, seq__in=seqs).values_list("seq", "data")
    return {
        seq: (data.get("request") or data.get("declared") or data).get("note", "")
        for seq, data in cards
    }


def _said(entry: Entry, note: str) -> Passage:
    words = words_in(f"{sentences.as_text(entry, {})} {note}")
    terms = [term(entry.campaign_id, Scope.LOG, word) for word in words]
    terms += [term(entry.campaign_id, Scope.PERSON, seat) for seat in sentences.seats_in(entry)]
    return Passage(
        campaign_id=entry.campaign_id,
        model="entry",
        row=entry.seq,
        entry=entry,
        terms=joined(terms),
    )


def index_everything() -> None:
    """Ahead of need, so that nobody's first search after an upgrade or an import is slow."""
    for campaign in Campaign.all_open():
        index_log(Table(campaign))
