from typing import ClassVar, Self

from django.db import models

from campaigns.models.campaign import Campaign
from campaigns.models.tracked import Tracked
from campaigns.viewers import Viewer
from rules.schema import Path
from rules.terms import Term


class Logged(Tracked):
    """Part of one campaign's game. It is marked `removed`, never deleted, so undo can't fail."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    removed = models.BooleanField(default=False)

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @classmethod
    def of(cls, campaign: Campaign | int) -> models.QuerySet[Self]:
        return cls.objects.filter(campaign=campaign, removed=False).order_by("pk")


class Secret(Logged):
    """Something that the GM can hide and reveal."""

    hidden = models.BooleanField(default=False)

    terms = {"hidden": Term("secrecy", ("revealed", "hidden"))}

    class Meta:
        abstract = True

    def is_visible(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not self.hidden

    def is_secret(self, path: Path) -> bool:
        return self.hidden
