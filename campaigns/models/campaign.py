import secrets
from datetime import date, datetime, timedelta, tzinfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.games import GAMES, GRIMWILD, Game, editions
from campaigns.models.picture import Pictured
from campaigns.models.tracked import Documented, State
from campaigns.viewers import Viewer
from campaigns.zones import is_zone, zone_named
from rules.limits import MAX_NAME, MAX_SENTENCE
from rules.momentum import STARTING_TENSION, Currency
from rules.schema import Bounds, Path
from rules.shared import Shared
from rules.terms import Term

KEPT_AFTER_DELETION = timedelta(days=30)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Campaign(Documented, Pictured):
    """Its picture is its banner."""

    stored_as = "campaign"

    name = models.CharField(_("name"), max_length=MAX_NAME)
    edition = models.CharField(
        _("game"),
        max_length=40,
        choices=editions,
        default=GRIMWILD.edition,
    )
    momentum_on = models.BooleanField(
        _("Momentum and Tension"),
        default=False,
        help_text=_("A house rule for Grimwild. Freedom Fantasies always has them."),
    )
    slow_pace = models.BooleanField(
        _("slow pace"), default=False, help_text=_("Grimwild only: each XP box takes 2 XP.")
    )
    starting_level = models.PositiveSmallIntegerField(_("starting level"), default=1)
    suspense = models.PositiveIntegerField(_("suspense"), default=0)
    tension = models.PositiveIntegerField(_("Tension"), default=STARTING_TENSION)
    session_number = models.PositiveIntegerField(_("session"), default=0)
    session_open = models.BooleanField(default=False)
    shows_invite = models.BooleanField(default=False)
    pitch = models.CharField(_("pitch"), max_length=MAX_SENTENCE, blank=True)
    # Blank until a GM accepts their browser's. Until then it is the server's.
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    # A game that repeats: every so many weeks, and the first night that has no session yet.
    repeat_weeks = models.PositiveSmallIntegerField(_("weeks between games"), default=0)
    repeat_at = models.DateTimeField(_("next night to plan"), null=True, blank=True)
    repeat_timed = models.BooleanField(_("time of day"), default=True)
    repeat_place = models.CharField(_("usual place"), max_length=MAX_SENTENCE, blank=True)

    seq = models.PositiveBigIntegerField(default=0)
    # By character: the entry at which they last had the spotlight.
    spotlight = models.JSONField(default=dict)
    invite_token = models.CharField(max_length=40, blank=True, db_index=True, default=new_token)
    display_token = models.CharField(max_length=40, blank=True, db_index=True)
    archived = models.BooleanField(_("archived"), default=False)
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True)
    # False while an import is still writing it.
    published = models.BooleanField(default=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    unlogged = (
        *("seq", "spotlight", "invite_token", "display_token"),
        *("archived", "deleted_at", "published", "created_at"),
    )
    counters = {"suspense": Bounds(), "tension": Bounds()}
    binding = ("session_number", "session_open", "edition")
    editable = ("suspense", "tension", "shows_invite", "pitch")
    terms = {
        "name": Term("the campaign’s name"),
        "starting_level": Term("the starting level"),
        "shows_invite": Term("the join code", ("hidden", "shown")),
    }
    public = True
    currency = Currency.TENSION

    def __str__(self) -> str:
        return self.name

    @classmethod
    def all_open(cls) -> "models.QuerySet[Campaign]":
        """Those of which `is_open` holds."""
        return cls.objects.filter(published=True, deleted_at=None)

    @property
    def allowances(self) -> dict[str, float]:
        """Kept for programs that read it. Each worker counts a seat's actions in memory."""
        return {}

    @property
    def game(self) -> Game:
        return GAMES[self.edition]

    @property
    def schema(self) -> type[Shared]:
        return self.game.shared

    def schema_for(self, row: State) -> type[Shared]:
        return GAMES[row["edition"]].shared

    @property
    def shared(self) -> Shared:
        return self.typed(Shared)

    @property
    def zone(self) -> tzinfo:
        named = self.time_zone
        return zone_named(named) if is_zone(named) else timezone.get_default_timezone()

    def day_of(self, at: datetime | None = None) -> date:
        """The day that the table lived at that moment, or lives now."""
        return timezone.localdate(at, self.zone)

    @property
    def is_open(self) -> bool:
        """Whether its people can reach it."""
        return self.published and self.deleted_at is None

    @property
    def points(self) -> int:
        return self.tension

    @points.setter
    def points(self, points: int) -> None:
        self.tension = points

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        if viewer.plays and path[0] not in self.columns() and path[-1] != "id":
            return self.shared.is_editable(path) or super().may_edit(viewer, path)
        return super().may_edit(viewer, path)
