from datetime import UTC, date, time

from django.db import models
from django.db.models.functions import Abs
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Logged, Seat
from characters.models.character import Character
from rules.limits import MAX_NAME
from rules.refusal import Refusal

MAX_WAITING = 10  # nominations, from one seat


class Award(Logged):
    """A line of the XP ledger. Taking XP away is an award too, below zero."""

    stored_as = "award"

    class Kind(models.TextChoices):
        ATTENDANCE = "attendance", _("Attendance")
        BONUS = "bonus", _("Bonus")
        QUESTION = "question", _("Question")
        CATCH_UP = "catch-up", _("Catch-up")
        CORRECTION = "correction", _("Correction")
        IMPORTED = "imported", _("Imported")
        SPENT = "spent", _("Spent")

    character = models.ForeignKey(Character, models.CASCADE, related_name="awards", db_index=False)
    amount = models.IntegerField(_("XP"))
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_NAME)
    session_number = models.PositiveIntegerField(null=True)
    at = models.DateTimeField()
    on = models.DateField(_("date"), null=True, blank=True)  # if it is for another day than `at`
    giver = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    giver_name = models.CharField(max_length=MAX_NAME, blank=True)  # when there is no seat
    withdraws = models.ForeignKey("self", models.CASCADE, null=True, related_name="withdrawals")

    # Those that may change what stands of another.
    LOWERS = models.Q(withdraws__isnull=False) | (
        models.Q(amount__lte=0) & ~models.Q(kind=Kind.SPENT)
    )

    editable = ("reason",)
    edit_kind = "xp"
    comes_in_bulk = True

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "session_number"],
                condition=models.Q(kind="attendance", removed=False),
                name="one_attendance_award",
            )
        ]
        indexes = [
            models.Index(fields=["character", "removed", "amount"], name="award_totals"),
            models.Index(fields=["campaign", "session_number"], name="award_by_session"),
            models.Index(
                fields=["campaign", "kind", "character", "session_number", "removed"],
                name="award_by_kind",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} XP"

    @property
    def day(self) -> date:
        # The first release kept a bare date as noon UTC, which is the next day in some zones.
        at = self.at.astimezone(UTC)
        return self.on or (at.date() if at.time() == time(12) else self.campaign.day_of(at))

    def about(self) -> tuple[int | None, int | None]:
        return self.character_id, None

    def check_undone(self) -> None:
        withdrawn = self.removed and self.withdrawals.filter(removed=False).exists()
        if withdrawn or Character.objects.get(pk=self.character_id).xp < 0:
            raise _spent(self.character_id, self.session_number if withdrawn else None)
        if self.withdraws and not self.removed and not self.withdraws.covers_withdrawals():
            raise _withdrawn()

    @classmethod
    def check_undone_in_bulk(
        cls, campaign: Campaign, rows: "models.QuerySet[Award]", *, removed: bool
    ) -> None:
        standing = cls.of(campaign).order_by()
        withdrawals = standing.exclude(withdraws=None)
        if removed:
            for each in withdrawals.filter(withdraws__removed=True, withdraws__in=rows)[:1]:
                raise _spent(each.character_id, each.session_number)
        totals = standing.values("character").annotate(xp=models.Sum("amount"))
        for short in totals.filter(xp__lt=0)[:1]:
            raise _spent(short["character"], None)
        if removed:
            return
        taken = withdrawals.values("withdraws", "withdraws__amount", "withdraws__removed").annotate(
            over=Abs(models.Sum("amount")) - Abs("withdraws__amount")
        )
        uncovered = taken.filter(models.Q(over__gt=0) | models.Q(withdraws__removed=True))
        if uncovered.filter(withdraws__in=rows.values("withdraws")).exists():
            raise _withdrawn()

    def covers_withdrawals(self) -> bool:
        withdrawals = self.withdrawals.filter(removed=False)
        taken: int = withdrawals.aggregate(xp=models.Sum("amount", default=0))["xp"]
        return not self.removed and abs(taken) <= abs(self.amount)


def _spent(character: int, session: int | None) -> Refusal:
    name = Character.objects.get(pk=character).name
    return Refusal(
        "XP for {whom} has been spent or withdrawn since. Undo that first, in History.",
        whom=name
        if session is None
        else _("%(name)s in session %(number)s") % {"name": name, "number": session},
    )


def _withdrawn() -> Refusal:
    return Refusal("That XP has been withdrawn since. Correct it in the ledger.")


class Nomination(Logged):
    """A friend's moment, put forward for a bonus. It stands until a GM answers it."""

    stored_as = "nomination"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    reason = models.CharField(_("reason"), max_length=MAX_NAME)
    session_number = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.reason

    @classmethod
    def waiting(cls, campaign: Campaign) -> "models.QuerySet[Nomination]":
        return cls.of(campaign).filter(character__removed=False).select_related("character", "seat")

    def check_undone(self) -> None:
        own = self.waiting(self.campaign).filter(seat=self.seat_id)
        if not self.removed and own.count() > MAX_WAITING:
            raise Refusal("A player can have at most {most} nominations waiting.", most=MAX_WAITING)

    def about(self) -> tuple[int | None, int | None]:
        return self.character_id, None
