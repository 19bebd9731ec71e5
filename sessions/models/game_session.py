import re
from datetime import date

from django.db import models
from django.db.models.functions import Coalesce, TruncDate
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Logged, Seat
from campaigns.viewers import Viewer
from characters.models import Character
from rules.limits import MAX_NAME, MAX_NOTE, MAX_SENTENCE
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
    # Takes the title's place when it starts. Until then only the GMs know it.
    secret_title = models.CharField(_("secret title"), max_length=MAX_NAME, blank=True)
    at = models.DateTimeField(null=True, blank=True)
    on = models.DateField(_("date"), null=True, blank=True)  # in place of `at`, without a time
    place = models.CharField(_("place"), max_length=MAX_SENTENCE, blank=True)
    repeats = models.BooleanField(_("repeat"), default=False)
    stage = models.CharField(max_length=8, choices=State, default=State.PLANNED)
    start_seq = models.PositiveBigIntegerField(null=True, blank=True)
    recap_open = models.BooleanField(default=False)
    previously = models.CharField(max_length=MAX_NOTE, blank=True)
    notes = models.CharField(max_length=MAX_NOTE, blank=True)
    gm_notes = models.CharField(max_length=MAX_NOTE, blank=True)
    write_up = models.CharField(_("write-up"), max_length=MAX_NOTE, blank=True)
    published = models.BooleanField(default=False)  # its write-up

    is_next = False  # set by `coming`

    editable = ("title", "previously", "notes", "gm_notes", "write_up")
    prose = ("write_up", "previously", "notes", "gm_notes")
    terms = {"at": Term("date"), "previously": Term("recap"), "gm_notes": Term("notes for the GM")}
    binding = ("number", "stage")
    edit_kind = "note"

    comes_in_bulk = True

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
        if self.number is None and not self.is_next:
            return self.title or str(_("a coming session"))
        name = (
            _("Next session")
            if self.number is None
            else _("Session %(number)s") % {"number": self.number}
        )
        return f"{name}: {self.title}" if self.title else str(name)

    @classmethod
    def played(cls, campaign: Campaign) -> "models.QuerySet[GameSession]":
        """The first one first, and with the one that is under way."""
        return cls.of(campaign).filter(number__isnull=False).order_by("number")

    @classmethod
    def planned(cls, campaign: Campaign) -> "models.QuerySet[GameSession]":
        """The next one first. Left to themselves, the two databases place the undated apart."""
        planned = cls.of(campaign).filter(stage=cls.State.PLANNED)
        day = Coalesce("on", TruncDate("at", tzinfo=campaign.zone))
        return planned.order_by(day.asc(nulls_last=True), models.F("at").asc(nulls_last=True), "pk")

    @classmethod
    def coming(cls, campaign: Campaign) -> list["GameSession"]:
        """The planned ones, of which the first whose day hasn't passed is the next."""
        planned, today = list(cls.planned(campaign)), campaign.day_of()
        for session in planned:
            session.campaign = campaign
        if ahead := [each for each in planned if (each.day or today) >= today]:
            ahead[0].is_next = True
        return planned

    @property
    def day(self) -> date | None:
        return self.on or (self.at and self.campaign.day_of(self.at))

    @property
    def dated_name(self) -> str:
        """For the GM to tell nights apart by."""
        day = date_format(self.day, "j M") if self.day else ""
        name = (self.title or self.secret_title) if self.number is None else str(self)
        return ", ".join(filter(None, [name, day])) or str(self)

    @property
    def link(self) -> str:
        """Its place, if that is a call's address."""
        return self.place if re.fullmatch(r"https?://\S+", self.place) else ""

    @property
    def story(self) -> str:
        """What everyone may read of what happened."""
        return self.write_up if self.published else ""

    def is_secret(self, path: Path) -> bool:
        return path in (("gm_notes",), ("secret_title",)) or (
            path == ("write_up",) and not self.published
        )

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


class Answer(Logged):
    """Whether someone is coming to a planned session."""

    stored_as = "answer"

    class Is(models.TextChoices):
        IN = "in", _("I’m in")
        MAYBE = "maybe", _("Maybe")
        OUT = "out", _("Can’t")

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    says = models.CharField(_("answer"), max_length=8, choices=Is)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "seat"], condition=models.Q(removed=False), name="one_answer"
            )
        ]

    def __str__(self) -> str:
        return str(_("an answer"))

    def about(self) -> tuple[int | None, int | None]:
        return None, self.seat_id
