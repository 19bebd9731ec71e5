"""Drawing log entries. An entry with a card, such as a roll, is drawn by the app that owns it."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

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
    head = drawn(inputs, lambda: _head(table, entry, undoes))
    if entry.has_card:
        head = mark_safe(
            f"<header>{head}</header>{screens_at(table).cards.body(table, viewer, entry)}"
        )
    states = {
        "roll": entry.has_card,
        "undone": entry.undone_by,
        "secret": entry.audience != Audience.TABLE,
    }
    classes = " ".join(["entry", *(name for name, on in states.items() if on)])
    # In the feed an entry is an article. Elsewhere on the page it is only an echo of that one.
    tag = "article" if prefix == "entry" else "div"
    return mark_safe(f'<{tag} id="{prefix}-{entry.seq}" class="{classes}">{head}</{tag}>')


def _head(table: Table, entry: Entry, undoes: bool) -> SafeString:
    tags = []
    if entry.for_seat_id:
        person = table.seats.get(entry.for_seat_id)
        tags.append(
            markup.tag(
                _("GM for %(player)s") % {"player": person},
                title=str(table.seats.get(entry.seat_id or 0, "")),
            )
        )
    if entry.audience != Audience.TABLE:
        tags.append(markup.tag(_("Secret"), "secret"))
    if entry.undone_by:
        tags.append(markup.tag(_("Voided") if entry.has_card else _("Undone")))
    button = mark_safe("")
    if undoes:
        button = format_html(
            '<button class="icon quiet small" {0} aria-label="{1}" title="{1}">{2}</button>',
            markup.post(table.campaign.pk, "undo", entry.seq),
            _("Void this roll") if entry.has_card else _("Undo"),
            markup.icon("undo"),
        )
    return format_html(
        "<p>{} {}</p>{}{}",
        sentences.as_html(entry, table.seats),
        mark_safe(" ".join(tags)),
        markup.moment(entry.at, "time"),
        button,
    )
