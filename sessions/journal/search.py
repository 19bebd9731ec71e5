"""One search over all that a viewer may read."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.log import sentences
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.party import characters
from sessions.models import GameSession, Note, Pool, Prep, Threat

MAX_HITS = 60


class Hit(NamedTuple):
    title: str
    url: str
    excerpt: str


def search(table: Table, viewer: Viewer, query: str) -> list[Hit]:
    """Matched here rather than in SQL, so that accents and case fold alike on both databases."""
    words = query.casefold().split()
    found = (
        Hit(title, url, _excerpt(text, words[0]))
        for title, url, text in _readable(table, viewer)
        if all(word in f"{title} {text}".casefold() for word in words)
    )
    return list(islice(found, MAX_HITS)) if words else []


def _readable(table: Table, viewer: Viewer) -> Iterator[tuple[str, str, str]]:
    campaign, pk = table.campaign, table.campaign.pk
    for note in table.rows(Note, viewer):
        text = f"{note.text} {note.gm_text if viewer.is_gm else ''}"
        yield note.title, markup.route(pk, "note", note.pk), text
    for session in table.rows(GameSession, viewer):
        text = " ".join(
            [
                session.story,
                session.previously,
                session.notes,
                session.gm_notes if viewer.is_gm else "",
            ]
        )
        yield str(session), markup.route(pk, "session", session.pk), text
    for pc in characters(table):
        secret = pc.secret if pc.is_played_by(viewer) else ""
        yield pc.name, markup.route(pk, "character", pc.pk), f"{_text_in(pc.data)} {secret}"
    for prep in table.rows(Prep, viewer):
        yield prep.name, markup.route(pk, "prep", prep.pk), _read_of(prep, viewer)
    opposition: list[Pool | Threat] = [*table.rows(Pool, viewer), *table.rows(Threat, viewer)]
    for row in opposition:
        if viewer.is_gm:
            yield str(row), markup.route(pk, row.label(), row.pk), _text_in(row.data)
        else:
            yield str(row), markup.route(pk, "table"), _read_of(row, viewer)
    for entry in (
        campaign.entries.filter(viewer.entries, has_card=False, quiet=False)
        .order_by("-seq")
        .iterator()
    ):
        url = f"{markup.route(pk, 'history')}?before={entry.seq + 1}"
        yield _("The log"), url, sentences.as_text(entry, table.seats)


def _read_of(row: Prep | Pool | Threat, viewer: Viewer) -> str:
    return _text_in(row.data if viewer.is_gm else row.data.get("known"))


def _text_in(value: Any) -> str:
    if isinstance(value, dict):
        value = [
            each
            for key, each in value.items()
            if key not in ("id", "key", "kind", "reset", "fail_state")
        ]
    if isinstance(value, list):
        return " ".join(filter(None, map(_text_in, value)))
    return value if isinstance(value, str) else ""


def _excerpt(text: str, word: str) -> str:
    at = max(0, text.casefold().find(word) - 60)
    return ("…" if at else "") + Truncator(text[at : at + 1000]).chars(200)
