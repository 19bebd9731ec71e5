"""The log: an entry for each thing that happened, and the changes that it made."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign
from campaigns.models.seat import Seat
from campaigns.models.tracked import RowId, referring
from campaigns.viewers import Audience
from rules.limits import MAX_NAME
from rules.schema import Path, Stored


class Kind(models.TextChoices):
    ROLL = "roll", _("Rolls")
    SHEET = "sheet", _("Sheets")
    XP = "xp", _("XP")
    MOMENTUM = "momentum", _("Momentum")
    SESSION = "session", _("Sessions")
    PLAY = "play", _("The GM’s side")
    NOTE = "note", _("Notes")
    PEOPLE = "people", _("People")
    CAMPAIGN = "campaign", _("Settings")
    UNDO = "undo", _("Undo")


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveBigIntegerField()
    # The last `seq` at which the way it looks changed. Screens catch up by it.
    revised = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=12, choices=Kind)
    action = models.CharField(max_length=60, blank=True)  # empty in the first release's entries
    payload = models.JSONField()
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.TABLE)
    # The secret that it tells of, as "pool:12". Hiding or revealing that moves the audience.
    subject = models.CharField(max_length=40, blank=True)

    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    actor_name = models.CharField(max_length=MAX_NAME, blank=True)  # when there is no seat
    for_seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+", db_index=False)
    character_id = RowId(null=True, of="character")
    session_number = models.PositiveIntegerField()

    cause = models.PositiveBigIntegerField(null=True)
    # The first card among its causes, on which it is drawn.
    beat = models.PositiveBigIntegerField(null=True)
    undone_by = models.PositiveBigIntegerField(null=True)
    undoable = models.BooleanField(default=True)
    holds_dice = models.BooleanField(default=False)
    has_card = models.BooleanField(default=False)
    quiet = models.BooleanField(default=False)  # in the history, but not in the feed
    request_key = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name_plural = "log"
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_a_seq")]
        indexes = [
            *(
                models.Index(fields=["campaign", name], name=f"entry_by_{name}")
                for name in ("revised", "request_key")
            ),
            # These end in `seq`, or SQLite walks the whole log to have its entries in order.
            *(
                models.Index(fields=["campaign", name, "seq"], name=f"entry_by_{name}")
                for name in ("cause", "beat", "subject", "session_number", "character_id", "kind")
            ),
            *(referring("entry", name, "seq") for name in ("seat", "for_seat")),
        ]

    def __str__(self) -> str:
        return f"#{self.seq}"

    @property
    def beat_of_effects(self) -> int | None:
        """The beat of whatever this entry causes."""
        return self.beat or (self.seq if self.has_card else None)


class Change(models.Model):
    """With an empty path, the creation of a whole row."""

    class Op(models.TextChoices):
        ADD = "add"
        REMOVE = "remove"
        SET = "set"
        RELY = "rely"  # no change: the entry's result went by this value
        SPLICE = "splice"  # a `set` of a long text, kept short by campaigns/log/splices.py

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=20)
    row = models.BigIntegerField()
    path = models.CharField(max_length=300, blank=True)
    op = models.CharField(max_length=6, choices=Op)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    position = models.PositiveSmallIntegerField(default=0)  # of an item in its list
    version = models.PositiveSmallIntegerField(default=1)  # of the row's record at the time

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["model", "row"], name="change_by_row")]

    def __str__(self) -> str:
        return f"{self.model} {self.row} {self.path}"

    @property
    def steps(self) -> Path:
        return tuple(self.path.split("/")) if self.path else ()

    def upgrade(self, schema: type[Stored] | None) -> None:
        """Put its path and values into today's form of the row's record, in memory."""
        if schema is None or self.version == schema.current_version():
            return
        for upgrade in schema.upgrades_since(self.version):
            if self.op not in (self.Op.ADD, self.Op.SPLICE):
                self.before = upgrade.value(self.before, self.steps)
            if self.op not in (self.Op.REMOVE, self.Op.SPLICE):
                self.after = upgrade.value(self.after, self.steps)
            self.path = "/".join(upgrade.path(self.steps))
        self.version = schema.current_version()
        if not self.path:
            self.after["version"] = self.version
