from collections.abc import Iterable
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

    # Whether an import makes thousands. An undo then calls `check_undone_in_bulk` for those that
    # play never touched, in place of `follow_undo` and `check_undone`.
    comes_in_bulk: ClassVar[bool] = False

    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @classmethod
    def of(cls, campaign: Campaign | int) -> models.QuerySet[Self]:
        return cls.objects.filter(campaign=campaign, removed=False).order_by("pk")

    @classmethod
    def check_room(cls, campaign: int, more: int = 1) -> None:
        """Refuse if so many more would pass the campaign's limit on them, where it has one."""

    @classmethod
    def check_undone_in_bulk(
        cls, campaign: Campaign, rows: models.QuerySet[Self], *, removed: bool
    ) -> None:
        """Refuse an undo that has removed these rows, or brought them back, at odds with others."""


class Secret(Logged):
    """Something that the GM can hide and reveal."""

    hidden = models.BooleanField(default=False)

    terms = {"hidden": Term("secrecy", ("revealed", "hidden"))}

    class Meta:
        abstract = True

    @property
    def as_subject(self) -> str:
        """How an entry that tells of it names it."""
        return f"{self.label()}:{self.pk}"

    def is_visible(self, viewer: Viewer) -> bool:
        return viewer.is_gm or not self.hidden or self.is_confided_to(viewer)

    def is_confided_to(self, viewer: Viewer) -> bool:
        """Whether it is hidden, and this player is in on it."""
        return False

    def is_already(self, hidden: bool) -> bool:
        """Whether hiding or revealing it would change nothing."""
        return self.hidden == hidden

    def is_secret(self, path: Path) -> bool:
        return self.hidden

    def set_hidden(self, hidden: bool, *, with_owner: bool = False) -> None:
        self.hidden = hidden

    def belongings(self) -> Iterable["Secret"]:
        """What is hidden, revealed and removed with it."""
        return ()

    def named_on(self) -> Iterable[int]:
        """The cards of others that name it while it is revealed."""
        return ()

    def take_part(self) -> bool:
        """Once revealed, join whatever is under way. Returns whether that changed anything."""
        return False
