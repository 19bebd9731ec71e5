from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Documented, Logged, Seat, Secret
from campaigns.models.tracked import referring
from campaigns.viewers import Viewer
from characters.models import Character
from rules.schema import Bounds, Stored
from sessions.models.opposition import Pool, Threat
from sessions.rolls import records


class Stage(models.TextChoices):
    OPEN = "open"  # its dice can still change
    LOCKED = "locked"  # its dice are final, and it may have choices left
    # Its roller has moved on, which ends its optional offers. Its consequences stay.
    OWED = "owed"  # by the roller, such as a critical's bonus
    PAST = "past"  # only the GM's move
    CLOSED = "closed"


_WAITING = (Stage.OPEN, Stage.LOCKED, Stage.OWED)
_REFERENCES = ("character", "threat", "pool", "target_character", "target_threat", "group")


class Roll(Secret, Documented):
    """Anything that the feed shows as a card. Once voided it is `removed`, and stays in sight."""

    stored_as = "roll"

    card = models.CharField(max_length=10)  # its kind, among its game's cards
    seq = models.PositiveBigIntegerField()
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.CLOSED)
    # Whose roll it is: the character's player, even when the GM rolled for them in the open.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    threat = models.ForeignKey(Threat, models.CASCADE, null=True, related_name="+", db_index=False)
    pool = models.ForeignKey(Pool, models.CASCADE, null=True, related_name="+", db_index=False)
    target_character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    target_threat = models.ForeignKey(
        Threat, models.CASCADE, null=True, related_name="+", db_index=False
    )
    group = models.ForeignKey("self", models.CASCADE, null=True, related_name="+", db_index=False)
    starred = models.BooleanField(_("star"), default=False)  # for the session's write-up
    real_dice = models.BooleanField(default=False)
    # How much the GM has made of the moves that it prompts, in halves: a mark is half a move.
    half_moves = models.PositiveSmallIntegerField(default=0)
    answered = models.BooleanField(default=False)  # in the first release, where one hit took all
    # For the dice page: what decided its chances, and how it fell before anyone changed it.
    odds = models.CharField(max_length=40, blank=True)
    first_result = models.CharField(max_length=12, blank=True)

    counters = {"half_moves": Bounds()}
    passing = ("stage", "remarks", "starred")
    asides = ("starred",)
    consequences = ("half_moves", "answered", "taken", "damage", "target_down", "members")
    edit_kind = "roll"

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "seq"], name="roll_by_seq"),
            models.Index(fields=["campaign", "stage"], name="roll_by_stage"),
            # All that the dice page counts, so that it reads no roll.
            models.Index(
                fields=[
                    "campaign",
                    "seat",
                    "odds",
                    "first_result",
                    "hidden",
                    "removed",
                    "character",
                ],
                name="roll_by_luck",
            ),
            referring("roll", "seat", "stage"),
            *(referring("roll", name, "seq") for name in _REFERENCES),
        ]

    def __str__(self) -> str:
        return "a roll"

    @property
    def schema(self) -> type[Stored]:
        schema: type[Stored] = self.campaign.game.record("sessions").cards[self.card].schema
        return schema

    @classmethod
    def unfinished_at(cls, campaign: int) -> "models.QuerySet[Roll]":
        """Those that wait on someone. Most of the GM's moves are narrated, so they don't count."""
        return cls.objects.filter(campaign=campaign, stage__in=_WAITING, removed=False)

    @property
    def is_unfinished(self) -> bool:
        return self.stage != Stage.CLOSED and not self.removed

    @property
    def is_waiting(self) -> bool:
        """Whether it is among those `unfinished_at` its campaign."""
        return self.stage in _WAITING and not self.removed

    @property
    def is_current(self) -> bool:
        """Whether it is still its roller's latest beat."""
        return self.stage in (Stage.OPEN, Stage.LOCKED) and not self.removed

    @property
    def source(self) -> Threat | Pool | None:
        """What was rolled for, whose secrecy the roll shares."""
        return self.threat or (self.pool if self.card in ("pool", "move") else None)

    @property
    def stage_after_its_beat(self) -> Stage:
        card = self.campaign.game.record("sessions").cards[self.card]
        return (
            Stage.OWED if card.owed(self) else Stage.PAST if card.prompts_gm(self) else Stage.CLOSED
        )

    def follow_undo(self, fields: set[str]) -> None:
        """A consequence that was undone is due again, however long ago its beat was."""
        if fields.intersection(self.consequences) and not self.is_current and not self.removed:
            self.stage = self.stage_after_its_beat

    def card_seq(self) -> int:
        return self.seq

    def is_visible(self, viewer: Viewer) -> bool:
        if viewer.is_gm or self.is_played_by(viewer):
            return True
        return not self.hidden and not (self.source and self.source.hidden)

    def is_played_by(self, viewer: Viewer) -> bool:
        own = viewer.plays and self.seat_id is not None and self.seat_id == viewer.seat_id
        return viewer.is_gm or (own and self.threat_id is None)

    def may_edit(self, viewer: Viewer, path: tuple[str, ...]) -> bool:
        return False

    def about(self) -> tuple[int | None, int | None]:
        return self.character_id, self.seat_id if self.character_id else None


class Call(Logged, Documented):
    """A roll that is asked for, or earned, and not yet made. Without a character it is the GM's."""

    stored_as = "call"

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    cause = models.PositiveBigIntegerField(null=True)

    schema = records.CalledRoll

    class Meta:
        indexes = [
            models.Index(
                fields=["campaign"], condition=models.Q(removed=False), name="calls_waiting"
            )
        ]

    def __str__(self) -> str:
        return self.typed(records.CalledRoll).label

    @property
    def is_earned(self) -> bool:
        """Whether its roller's own card set it off, as a critical does an Extra Attack."""
        return bool(self.cause) and "group" not in self.typed(records.CalledRoll).values
