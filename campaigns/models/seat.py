from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from campaigns.models.logged import Logged
from campaigns.viewers import Role, Viewer
from rules.limits import MAX_NAME
from rules.momentum import MAX_MOMENTUM, STARTING_MOMENTUM, Currency

ASKING_LASTS = timedelta(days=1)


class Seat(Logged):
    """A place in one campaign. It outlives its user, so that the log keeps its sense."""

    stored_as = "seat"

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    name = models.CharField(_("name"), max_length=MAX_NAME)
    role = models.CharField(_("role"), max_length=12, choices=Role, default=Role.PLAYER)
    momentum = models.PositiveSmallIntegerField(_("Momentum"), default=STARTING_MOMENTUM)
    # Whoever opens the link with this token takes the seat over, once.
    claim_token = models.CharField(max_length=40, blank=True, db_index=True)
    # Who said on the invite page that this seat is theirs, and waits for a GM to let them in.
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    asked_at = models.DateTimeField(null=True, blank=True)
    # Whoever has the address with this token reads the dates of the games.
    calendar_token = models.CharField(max_length=40, blank=True, db_index=True)
    # Kept by `campaigns.live.presence`: how far they have seen, and how far when this visit began.
    online = models.BooleanField(default=False)
    seen_at = models.DateTimeField(null=True, blank=True)
    seen_seq = models.PositiveBigIntegerField(default=0)
    since_seq = models.PositiveBigIntegerField(default=0)
    # A page that polls holds no stream, and counts as connected until then.
    polls_until = models.DateTimeField(null=True, blank=True)

    unlogged = (
        "user_id",
        "name",
        "claim_token",
        "asker_id",
        "asked_at",
        "calendar_token",
        "online",
        "seen_at",
        "seen_seq",
        "since_seq",
        "polls_until",
    )
    counters = {"momentum": Currency.MOMENTUM.bounds}
    editable = ("momentum",)
    public = True
    edit_kind = "momentum"
    currency = Currency.MOMENTUM

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.CheckConstraint(
                condition=models.Q(momentum__lte=MAX_MOMENTUM), name="momentum_within_its_cap"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_player(self) -> bool:
        return self.role == Role.PLAYER and not self.removed

    @property
    def is_asked_for(self) -> bool:
        is_recent = self.asked_at and timezone.now() - self.asked_at < ASKING_LASTS
        return bool(self.asker_id and is_recent and not self.removed)

    @property
    def asking_number(self) -> str:
        """Shown to the asker and to the GM, so that the GM knows whose device it is."""
        digest = salted_hmac("asking", f"{self.pk}:{self.asker_id}").hexdigest()
        return str(1000 + int(digest, 16) % 9000)

    @property
    def has_password(self) -> bool:
        return self.user is not None and self.user.has_usable_password()

    @property
    def points(self) -> int:
        return self.momentum

    @points.setter
    def points(self, points: int) -> None:
        self.momentum = points

    def is_held_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or (viewer.plays and viewer.seat_id == self.pk)

    def about(self) -> tuple[int | None, int | None]:
        return None, self.pk
