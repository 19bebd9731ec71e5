from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Pictured, Secret
from campaigns.viewers import Viewer
from rules.limits import MAX_NAME, MAX_NOTE


class Note(Secret, Pictured):
    stored_as = "note"

    class Kind(models.TextChoices):
        PERSON = "person", _("Person")
        PLACE = "place", _("Place")
        LORE = "lore", _("Lore")

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LORE)
    title = models.CharField(_("title"), max_length=MAX_NAME)
    text = models.CharField(max_length=MAX_NOTE, blank=True)

    editable = ("title", "text", "kind")
    edit_kind = "note"

    def __str__(self) -> str:
        return self.title

    def is_played_by(self, viewer: Viewer) -> bool:
        return viewer.plays and self.is_visible(viewer)
