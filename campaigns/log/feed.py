"""Drawing log entries. An entry with a card, such as a roll, is drawn by the app that owns it."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.live.drawings import drawn
from campaigns.live.screens import screens_at
from campaigns.log import sentences
from campaigns.models import Audience, Entry
from campaigns.prepared import prepared
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from campaigns.web import markup

FEED_LENGTH = 30

_numbered = prepared(lambda campaign, *seqs: Entry.objects.filter(campaign=campaign, seq__in=seqs))


@once
def numbered(table: Table, *seqs: int) -> list[Entry]:
    return _numbered(table.campaign.pk, *seqs)


@prepared
def _newest(campaign: int, role: str, seat_id: int | None) -> QuerySet[Entry]:
    seen = Entry.objects.filter(Viewer(role, seat_id).entries, campaign=campaign, quiet=False)
    return seen.order_by("-seq")[:FEED_LENGTH]


@once
def latest(table: Table, viewer: Viewer) -> list[Entry]:
    return _newest(table.campaign.pk, viewer.role, viewer.seat_id)


def articles(table: Table, viewer: Viewer, entries: Iterable[Entry]) -> dict[int, SafeString]:
    entries = list(entries)
    screens_at(table).cards.load(table, entries)
    return {entry.seq: article(table, viewer, entry) for entry in entries}


def article(table: Table, viewer: Viewer, entry: Entry, prefix: str = "entry") -> SafeString:
    undoes = viewer.may_undo(entry)
    inputs = (
        entry.campaign_id,
        entry.seq,
        entry.at.timestamp(),
        entry.audience,
        entry.undone_by,
        undoes,
        table.names,
    )
    card = screens_at(table).cards.body(table, viewer, entry) if entry.has_card else ""

    def draw() -> SafeString:
        # Viewers whose offers differ still share the head.
        head = drawn(inputs, lambda: _head(table, entry, undoes))
        return _article(entry, prefix, head, card)

    return drawn((inputs, prefix, card), draw)


def _article(entry: Entry, prefix: str, head: SafeString, card: str) -> SafeString:
    states = {
        "roll": entry.has_card,
        "undone": entry.undone_by,
        "secret": entry.audience != Audience.TABLE,
    }
    return markup.draw(
        "campaigns/entry.html",
        id=f"{prefix}-{entry.seq}",
        classes=" ".join(["entry", *(name for name, on in states.items() if on)]),
        echo=prefix != "entry",
        head=head,
        card=card,
    )


def _head(table: Table, entry: Entry, undoes: bool) -> SafeString:
    return markup.draw(
        "campaigns/entry_head.html",
        entry=entry,
        sentence=sentences.as_html(entry, table.seats),
        secret=entry.audience != Audience.TABLE,
        gm=table.seats.get(entry.seat_id or 0),
        player=table.seats.get(entry.for_seat_id or 0),
        undoes=markup.post(table.campaign.pk, "undo", entry.seq) if undoes else "",
    )
