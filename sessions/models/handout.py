from django.db import models
from django.utils.translation import gettext as _

from campaigns.models import Documented, Logged, Pictured
from campaigns.viewers import Viewer
from rules.terms import Term
from sessions.handouts.records import Showing
from sessions.models.note import Note, read_by


class Handout(Logged, Documented, Pictured):
    """One showing of a note or a picture. A picture goes without a name, which may be a secret."""

    stored_as = "handout"

    note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    on_screens = models.BooleanField(default=True)

    terms = {"on_screens": Term("place on the screens", bookkeeping=True)}
    schema = Showing

    def __str__(self) -> str:
        return self.note.title if self.note else _("A picture")

    @property
    def showing(self) -> Showing:
        return self.typed(Showing)

    @property
    def picture_shown(self) -> int | None:
        return self.note.picture_id if self.note else self.picture_id

    def is_visible(self, viewer: Viewer) -> bool:
        if self.note and (self.note.removed or not self.note.is_visible(viewer)):
            return False
        readers = self.showing.readers
        return viewer.is_gm or not readers or viewer.seat_id in readers

    @classmethod
    def seen_by(cls, viewer: Viewer) -> models.Q:
        """`is_visible` as a filter."""
        stands = models.Q(note__removed=False) & Note.seen_by(viewer, "note__")
        for_them = models.Q(data__readers__0__isnull=True) | read_by(viewer)
        return (models.Q(note=None) | stands) & (models.Q() if viewer.is_gm else for_them)

    def is_played_by(self, viewer: Viewer) -> bool:
        return False
