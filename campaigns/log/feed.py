"""Drawing the log: an entry at a time for the history, and a beat to a card for the feed.

A card itself, such as a roll, is drawn by the app that owns it.
"""

from collections.abc import Iterable
from itertools import chain

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.drawings import drawn
from campaigns.live.screens import screens_at
from campaigns.log import sentences
from campaigns.models import Audience, Entry
from campaigns.news import News
from campaigns.prepared import prepared
from campaigns.table import Table, kept, once
from campaigns.viewers import Viewer
from campaigns.web import markup

FEED_LENGTH = 30
MAX_KNOWN = 200  # entries in a snapshot, past which it forgets them all

_numbered = prepared(lambda campaign, *seqs: Entry.objects.filter(campaign=campaign, seq__in=seqs))


def _follow_known(table: Table, news: News, known: dict[int, Entry]) -> bool:
    known.update((entry.seq, entry) for entry in news.entries)
    return len(known) < MAX_KNOWN


@kept(_follow_known)
def _known(table: Table) -> dict[int, Entry]:
    return {entry.seq: entry for entry in table.recent}


def _keep(table: Table, entries: list[Entry]) -> list[Entry]:
    _known(table).update((entry.seq, entry) for entry in entries)
    return entries


def numbered(table: Table, *seqs: int) -> list[Entry]:
    known = _known(table)
    if lacking := [seq for seq in seqs if seq not in known]:
        _keep(table, _numbered(table.campaign.pk, *lacking))
    return [known[seq] for seq in seqs]


def last_logged(table: Table) -> Entry | None:
    """Whoever it is for. A page with a feed has usually read it already."""
    seq = table.campaign.seq
    return _known(table).get(seq) or next(iter(_numbered(table.campaign.pk, seq)), None)


@prepared
def _newest(campaign: int, role: str, seat_id: int | None) -> QuerySet[Entry]:
    seen = Entry.objects.filter(Viewer(role, seat_id).entries, campaign=campaign)
    # What came of a secret roll stands by itself for those who can't see the roll.
    on_a_card = Exists(seen.filter(seq=OuterRef("beat")))
    return seen.filter(~on_a_card, quiet=False).order_by("-seq")[:FEED_LENGTH]


@once
def latest(table: Table, viewer: Viewer) -> list[Entry]:
    return _keep(table, _newest(table.campaign.pk, viewer.role, viewer.seat_id))


@prepared
def _in_beats(campaign: int, *seqs: int) -> QuerySet[Entry]:
    parts = Entry.objects.filter(campaign=campaign, beat__in=seqs, quiet=False)
    return parts.order_by("beat", "seq")


def _follow_parts(table: Table, news: News, known: dict[int, list[Entry]]) -> bool:
    for entry in news.added:
        if entry.has_card:
            known.setdefault(entry.seq, [])
        # What was read after the news may hold it already.
        parts = known.get(entry.beat or 0)
        if parts is not None and not entry.quiet and entry not in parts:
            parts.append(entry)
    return len(known) < MAX_KNOWN


@kept(_follow_parts)
def _known_parts(table: Table) -> dict[int, list[Entry]]:
    return {}


def load(table: Table, entries: list[Entry]) -> dict[int, list[Entry]]:
    """Fetch these beats together. Returns what came of each, for any audience."""
    known = _known_parts(table)
    if seqs := [each.seq for each in entries if each.has_card and each.seq not in known]:
        known.update({seq: [] for seq in seqs})
        for part in _keep(table, _in_beats(table.campaign.pk, *seqs)):
            known[part.beat or 0].append(part)
    parts = {entry.seq: known.get(entry.seq, []) for entry in entries}
    screens_at(table).cards.load(table, [*entries, *chain(*parts.values())])
    return parts


def places(table: Table, viewer: Viewer, entries: Iterable[Entry]) -> list[Entry]:
    """Where the viewer's feed shows these entries: on their beat's card, or by themselves."""
    seen = [entry for entry in entries if not entry.quiet and viewer.sees(entry)]
    seqs = sorted({entry.beat for entry in seen if entry.beat})
    beats = {entry.seq: entry for entry in numbered(table, *seqs)}
    found = (
        beats[entry.beat] if entry.beat and viewer.sees(beats[entry.beat]) else entry
        for entry in seen
    )
    return sorted({entry.seq: entry for entry in found}.values(), key=lambda entry: entry.seq)


def beats(
    table: Table, viewer: Viewer, entries: Iterable[Entry], prefix: str = "entry"
) -> dict[int, SafeString]:
    """Each entry, with all that came of it on its card."""
    entries = list(entries)
    parts = load(table, entries)
    return {
        entry.seq: _article(table, viewer, entry, prefix, parts[entry.seq]) for entry in entries
    }


def articles(table: Table, viewer: Viewer, entries: Iterable[Entry]) -> dict[int, SafeString]:
    """Each entry by itself."""
    entries = list(entries)
    screens_at(table).cards.load(table, entries)
    return {entry.seq: _article(table, viewer, entry, "entry") for entry in entries}


def _article(
    table: Table, viewer: Viewer, entry: Entry, prefix: str, parts: Iterable[Entry] = ()
) -> SafeString:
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
    card = _card(table, viewer, entry, prefix, parts) if entry.has_card else ""
    is_own_card = entry.has_card and not prefix.endswith("-part")
    star = screens_at(table).cards.body(table, viewer, entry).star if is_own_card else ""
    states = {
        "roll": entry.has_card,
        "part": prefix.endswith("-part"),
        "undone": entry.undone_by,
        "secret": entry.audience != Audience.TABLE,
    }

    def draw() -> SafeString:
        return markup.draw(
            "campaigns/entry.html",
            id=f"{prefix}-{entry.seq}",
            classes=" ".join(["entry", *(name for name, on in states.items() if on)]),
            echo=prefix != "entry",
            # Viewers whose offers differ still share the head.
            head=drawn(inputs, lambda: _head(table, entry, undoes)),
            card=card,
            star=star,
        )

    return drawn((inputs, prefix, card, star), draw)


def _card(
    table: Table, viewer: Viewer, entry: Entry, prefix: str, parts: Iterable[Entry]
) -> SafeString:
    """Its offers come after its results, but before another roll, whose they might seem."""
    cards = screens_at(table).cards
    face, offers, *_ = cards.body(table, viewer, entry)
    pieces: list[str] = [face]
    for part in filter(viewer.sees, parts):
        body = cards.body(table, viewer, part) if part.has_card else None
        if body and (body.offers or not body.is_aside):
            pieces, offers = [*pieces, offers], ""
        if body or entry.undone_by or not part.undone_by:
            pieces.append(_article(table, viewer, part, f"{prefix}-part"))
    return mark_safe("".join([*pieces, offers]))


def _head(table: Table, entry: Entry, undoes: bool) -> SafeString:
    return markup.draw(
        "campaigns/entry_head.html",
        entry=entry,
        sentence=sentences.as_html(entry, table.seats),
        secret=entry.audience != Audience.TABLE,
        undoes=markup.post(table.campaign.pk, "undo", entry.seq) if undoes else "",
    )
