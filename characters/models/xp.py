from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Logged, Seat
from characters.models.character import Character
from rules.limits import MAX_NAME
from rules.refusal import Refusal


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
    giver = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    giver_name = models.CharField(max_length=MAX_NAME, blank=True)  # when there is no seat
    withdraws = models.ForeignKey("self", models.CASCADE, null=True, related_name="withdrawals")

    editable = ("reason",)
    edit_kind = "xp"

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

    def about(self) -> tuple[int | None, int | None]:
        return self.character_id, None

    def check_undone(self) -> None:
        withdrawn = self.removed and self.withdrawals.filter(removed=False).exists()
        if withdrawn or Character.objects.get(pk=self.character_id).xp < 0:
            raise Refusal("That XP has been spent or withdrawn since. Correct it in the ledger.")
