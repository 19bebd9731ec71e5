from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models.tracked import Labelled, Tracked

MAX_STORED = 150 * 1024 * 1024  # in one campaign


class Picture(Labelled, models.Model):
    """A WebP. Rows change which picture they hold, so an undo can go back to the last."""

    stored_as = "portrait"

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    # A portrait is a small square, for the whole table. Any other is as secret as what holds it.
    is_portrait = models.BooleanField(default=True)
    digest = models.CharField(max_length=64, blank=True)
    thumbnail = models.BinaryField(default=b"")
    image = models.BinaryField()

    class Meta:
        db_table = "characters_portrait"  # as it was released

    def __str__(self) -> str:
        return f"Picture {self.pk}"


class Pictured(Tracked):
    """A row with a picture, which is part of its public face."""

    picture = models.ForeignKey(
        Picture, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )

    class Meta:
        abstract = True
