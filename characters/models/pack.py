from django.db import models

from campaigns.models import Documented, Logged
from rules.grimwild.trackers import Arcana
from rules.limits import MAX_NAME
from rules.schema import Note, Stored


class PackText(Stored):
    text: Note = ""  # Markdown
    arcana: Arcana | None = None


class PackItem(Logged, Documented):
    """A talent's full text, or an arcana, from a content pack that the GM has loaded."""

    stored_as = "packitem"

    class Kind(models.TextChoices):
        TALENT = "talent"
        ARCANA = "arcana"

    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=MAX_NAME)
    source_id = models.CharField(max_length=MAX_NAME)
    talent = models.CharField(max_length=MAX_NAME, blank=True)  # our key for it

    schema = PackText
    comes_in_bulk = True

    def __str__(self) -> str:
        return self.name
