from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Documented, Logged, Picture, Seat
from campaigns.viewers import Viewer
from characters.games import Sheets, sheets_of
from rules.limits import MAX_NAME, MAX_NOTE
from rules.refusal import Refusal
from rules.schema import Document, Path
from rules.terms import Term

MAX_CHARACTERS = 500


class Status(models.TextChoices):
    ACTIVE = "active", _("In play")
    DEAD = "dead", _("Dead")
    RETIRED = "retired", _("Retired")


class Character(Logged, Documented):
    stored_as = "character"

    # Without a seat it is a spare, which any player may claim.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(_("name"), max_length=MAX_NAME)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.ACTIVE)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # Written ahead of the next recap.
    best_moment = models.CharField(max_length=MAX_NOTE, blank=True)
    # Between its player and the GMs, and so no part of the sheet, which the table reads.
    secret = models.CharField(_("secret"), max_length=MAX_NOTE, blank=True)

    editable = ("name", "best_moment", "secret")
    terms = {"seat_id": Term("player")}
    public = True
    edit_kind = "sheet"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def check_room(cls, campaign: int, more: int = 1) -> None:
        if cls.of(campaign).count() + more > MAX_CHARACTERS:
            raise Refusal("This campaign is full: it has {most} characters.", most=MAX_CHARACTERS)

    @property
    def sheets(self) -> Sheets:
        return sheets_of(self.campaign.game)

    @property
    def schema(self) -> type[Document]:
        return self.sheets.schema

    @property
    def sheet(self) -> Document:
        return self.typed(Document)

    @cached_property
    def xp(self) -> int:
        """The ledger's total. `characters.party` loads it together with the character."""
        total: int = self.awards.filter(removed=False).aggregate(
            xp=models.Sum("amount", default=0)
        )["xp"]
        return total

    @property
    def level(self) -> int:
        return self.sheets.level(self.record, self.xp, self.campaign)

    @property
    def calling(self) -> str:
        return self.sheets.calling(self.record)

    @property
    def hue(self) -> int:
        """Which of six colours is theirs, on every screen."""
        return self.pk % 6

    @property
    def builder_step(self) -> str:
        """Where it stands in the builder. Empty once it is finished."""
        return getattr(self.sheet, "builder_step", "")

    @property
    def level_up_waits(self) -> bool:
        return self.sheets.level_up_waits(self.record, self.xp, self.campaign)

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE and not self.removed

    def is_played_by(self, viewer: Viewer) -> bool:
        own = viewer.plays and self.seat_id is not None and self.seat_id == viewer.seat_id
        return viewer.is_gm or (own and not self.sheet.is_frozen)

    def is_secret(self, path: Path) -> bool:
        return path == ("secret",)

    def about(self) -> tuple[int | None, int | None]:
        return self.pk, self.seat_id
