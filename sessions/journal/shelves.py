"""The journal's notes, kind by kind."""

from typing import NamedTuple

from django.db.models.functions import Left
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.prose.comments import without_comments
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.markdown import plain_lines
from sessions.index.words import fold
from sessions.models import Note

HEADINGS = {
    Note.Kind.PERSON: _("People"),
    Note.Kind.PLACE: _("Places"),
    Note.Kind.THING: _("Things"),
    Note.Kind.LORE: _("Lore"),
}
# A longer shelf lists only titles, which is quicker both to draw and to look through.
MAX_WITH_OPENINGS = 40


class Shelf(NamedTuple):
    heading: StrOrPromise
    notes: list[tuple[Note, str]]


def shelves(table: Table, viewer: Viewer) -> list[Shelf]:
    stored = Note.of(table.campaign).defer("text", "gm_text").annotate(head=Left("text", 1000))
    notes = sorted(
        (note for note in stored if note.is_visible(viewer)), key=lambda note: fold(note.title)
    )
    found = []
    for kind, heading in HEADINGS.items():
        if own := [note for note in notes if note.kind == kind]:
            is_short = len(own) <= MAX_WITH_OPENINGS
            found.append(
                Shelf(heading, [(note, _opening(note.head) if is_short else "") for note in own])
            )
    return found


def _opening(text: str) -> str:
    return Truncator(next(iter(plain_lines(without_comments(text))), "")).chars(120)
