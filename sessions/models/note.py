from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Documented, Pictured, Secret
from campaigns.viewers import Viewer
from rules.limits import MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from rules.schema import Path
from sessions.journal.records import Readers
from sessions.models.scene import MAX_PREPARED


def read_by(viewer: Viewer, through: str = "") -> models.Q:
    """Rows whose record lists the viewer in `readers`. SQLite can search a list only as text."""
    return models.Q((f"{through}data__readers__regex", rf"[^0-9]{viewer.seat_id or 0}[^0-9]"))


class Note(Secret, Documented, Pictured):
    """While it is hidden, its face is for the GMs and its readers. `gm_text` is the GMs' always."""

    stored_as = "note"

    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        PLACE = "place", _("Place")
        THING = "thing", _("Thing")
        LORE = "lore", _("Lore")

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LORE)
    title = models.CharField(_("title"), max_length=MAX_NAME)
    text = models.CharField(max_length=MAX_NOTE, blank=True)
    gm_text = models.CharField(_("GM’s half"), max_length=MAX_NOTE, blank=True)

    editable = ("title", "text", "kind", "gm_text")
    prose = ("text", "gm_text")
    binding = ("hidden", "readers")
    edit_kind = "note"
    schema = Readers

    def __str__(self) -> str:
        return self.title

    @classmethod
    def check_room(cls, campaign: int, more: int = 1) -> None:
        if cls.of(campaign).count() + more > MAX_PREPARED:
            raise Refusal("A campaign holds at most {most} notes.", most=f"{MAX_PREPARED:,}")

    @classmethod
    def seen_by(cls, viewer: Viewer, through: str = "") -> models.Q:
        """`is_visible` as a filter, on notes or `through` a relation such as `note__`."""
        if viewer.is_gm:
            return models.Q()
        return models.Q((f"{through}hidden", False)) | read_by(viewer, through)

    @property
    def readers(self) -> list[int]:
        return self.typed(Readers).readers

    @readers.setter
    def readers(self, seats: list[int]) -> None:
        self.typed(Readers).readers = sorted(set(seats))

    def is_already(self, hidden: bool) -> bool:
        return self.hidden == hidden and not self.readers

    def set_hidden(self, hidden: bool, *, with_owner: bool = False) -> None:
        self.hidden, self.readers = hidden, []

    def is_confided_to(self, viewer: Viewer) -> bool:
        return self.hidden and viewer.seat_id in self.readers

    def is_secret(self, path: Path) -> bool:
        return self.hidden or path[0] == "gm_text"

    def is_played_by(self, viewer: Viewer) -> bool:
        return viewer.plays and self.is_visible(viewer)

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        return (viewer.is_gm or path[0] != "gm_text") and super().may_edit(viewer, path)
