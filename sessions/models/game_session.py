from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Logged
from campaigns.viewers import Viewer
from characters.models import Character
from rules.limits import MAX_NAME, MAX_NOTE
from rules.schema import Path
from rules.terms import Term


class GameSession(Logged):
    stored_as = "gamesession"

    class State(models.TextChoices):
        PLANNED = "planned", _("Planned")
        OPEN = "open", _("Under way")
        ENDED = "ended", _("Ended")

    number = models.PositiveIntegerField(null=True, blank=True)  # given when it starts
    title = models.CharField(_("title"), max_length=MAX_NAME, blank=True)
    at = models.DateTimeField(null=True, blank=True)
    stage = models.CharField(max_length=8, choices=State, default=State.PLANNED)
    start_seq = models.PositiveBigIntegerField(null=True, blank=True)
    recap_open = models.BooleanField(default=False)
    previously = models.CharField(max_length=MAX_NOTE, blank=True)
    notes = models.CharField(max_length=MAX_NOTE, blank=True)
    gm_notes = models.CharField(max_length=MAX_NOTE, blank=True)

    editable = ("title", "previously", "notes", "gm_notes")
    terms = {"at": Term("date"), "previously": Term("recap"), "gm_notes": Term("notes for the GM")}
    binding = ("number", "stage")
    edit_kind = "note"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                condition=models.Q(stage="open", removed=False),
                name="one_open_session",
            ),
            models.UniqueConstraint(
                fields=["campaign", "number"],
                condition=models.Q(removed=False),
                name="one_session_a_number",
            ),
        ]
        indexes = [models.Index(fields=["campaign", "stage", "number"], name="session_by_stage")]

    def __str__(self) -> str:
        name = (
            _("Session %(number)s") % {"number": self.number} if self.number else _("Next session")
        )
        return f"{name}: {self.title}" if self.title else str(name)

    @classmethod
    def planned(cls, campaign: Campaign) -> "models.QuerySet[GameSession]":
        """The next one first. Left to themselves, the two databases place the undated apart."""
        planned = cls.of(campaign).filter(stage=cls.State.PLANNED)
        return planned.order_by(models.F("at").asc(nulls_last=True), "pk")

    def is_secret(self, path: Path) -> bool:
        return path == ("gm_notes",)

    def may_edit(self, viewer: Viewer, path: Path) -> bool:
        return (viewer.plays and path == ("notes",)) or super().may_edit(viewer, path)


class Attendance(Logged):
    stored_as = "attendance"

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="attendances")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    present = models.BooleanField(default=True)
    shared = models.BooleanField(default=False)  # their best moment, for which they took spark
    moment = models.CharField(max_length=MAX_NOTE, blank=True)

    terms = {"present": Term("attendance", ("absent", "present")), "moment": Term("best moment")}

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "character"],
                condition=models.Q(removed=False),
                name="one_attendance",
            )
        ]

    def __str__(self) -> str:
        return str(self.character)
