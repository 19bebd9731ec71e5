"""The journal's notes, kind by kind."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Left, Lower
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.prose.comments import without_comments
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.markdown import plain_lines
from campaigns.web.paging import Page, page_of
from sessions.index.words import fold
from sessions.models import Note

HEADINGS = {
    Note.Kind.PERSON: _("People"),
    Note.Kind.PLACE: _("Places"),
    Note.Kind.THING: _("Things"),
    Note.Kind.LORE: _("Lore"),
}
NEWEST, A_PAGE = 15, 20


class Shelf(NamedTuple):
    kind: str
    heading: StrOrPromise
    notes: list[tuple[Note, str]]
    page: Page[Note]


def shelves(table: Table, viewer: Viewer) -> list[Shelf]:
    """The newest notes of each kind."""
    notes = _readable(table, viewer).order_by("-pk")
    pages = {kind: page_of(notes.filter(kind=kind), 1, NEWEST) for kind in HEADINGS}
    return [_shelf(kind, page) for kind, page in pages.items() if page.rows]


def whole_shelf(table: Table, viewer: Viewer, kind: str, number: int) -> Shelf:
    """One page of a kind, by the alphabet."""
    notes = _readable(table, viewer).filter(kind=kind).order_by(Lower("title"), "pk")
    return _shelf(Note.Kind(kind), page_of(notes, number, A_PAGE))


def _readable(table: Table, viewer: Viewer) -> QuerySet[Note]:
    notes = Note.of(table.campaign).filter(Note.seen_by(viewer)).defer("text", "gm_text")
    return notes.annotate(head=Left("text", 1000))


def _shelf(kind: Note.Kind, page: Page[Note]) -> Shelf:
    notes = sorted(page.rows, key=lambda note: fold(note.title))
    return Shelf(
        kind, HEADINGS[kind], [(note, _opening(vars(note)["head"])) for note in notes], page
    )


def _opening(text: str) -> str:
    return Truncator(next(iter(plain_lines(without_comments(text))), "")).chars(120)
