"""What the GM sets against the party."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Documented, Pictured, Secret
from rules.freedom import threats
from rules.grimwild.challenges import BONUS_SUSPENSE, Challenge, PoolKind, Prepared
from rules.limits import MAX_DICE, MAX_NAME
from rules.schema import Bounds, Path
from rules.terms import Term


class Prep(Secret, Documented, Pictured):
    """Something prepared, to be used again and again. What comes into play is a copy."""

    stored_as = "prep"

    class Kind(models.TextChoices):
        MONSTER = "monster", _("Monster")
        BATTLEGROUND = "battleground", _("Battleground")
        FACTION = "faction", _("Faction")
        CRUCIBLE = "crucible", _("Crucible")
        THREAT = "threat", _("Threat")

    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(max_length=MAX_NAME)
    source_id = models.CharField(max_length=MAX_NAME, blank=True)  # in a content pack

    editable = ("name",)

    def __str__(self) -> str:
        return self.name

    @property
    def schema(self) -> type[Prepared | threats.Threat]:
        return threats.Threat if self.kind == self.Kind.THREAT else Prepared

    @property
    def can_be_cast(self) -> bool:
        return self.kind not in (self.Kind.FACTION, self.Kind.CRUCIBLE)


class Pool(Secret, Documented, Pictured):
    """A diminishing pool. A challenge is one with suspense, traits and moves of its own."""

    stored_as = "pool"

    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(
        max_length=10, choices=[(kind.value, kind.title()) for kind in PoolKind]
    )
    dice = models.PositiveSmallIntegerField()
    size = models.PositiveSmallIntegerField()
    suspense = models.PositiveSmallIntegerField(default=0)
    lost = models.BooleanField(default=False)
    faction = models.ForeignKey(Prep, models.CASCADE, null=True, blank=True, related_name="goals")

    editable = ("name", "kind", "dice", "suspense")
    counters = {"dice": Bounds(0, MAX_DICE), "suspense": Bounds(0, BONUS_SUSPENSE)}
    terms = {
        **Secret.terms,
        "dice": Term("pool", unit="d"),
        "size": Term("full pool", unit="d"),
        "suspense": Term("own suspense"),
        "lost": Term("outcome", ("open", "lost")),
    }
    schema = Challenge

    def __str__(self) -> str:
        return self.name

    @property
    def type(self) -> PoolKind:
        return PoolKind(self.kind)

    @property
    def is_finished(self) -> bool:
        return self.lost or bool(self.size and not self.dice)

    @property
    def can_be_aimed_at(self) -> bool:
        return self.type.is_task and self.dice > 0 and not self.lost and not self.removed

    def is_secret(self, path: Path) -> bool:
        """Players see a pool's name and dice, but not the moves that it has in store."""
        return self.hidden or path[0] in ("moves", "fail_states")


class Threat(Secret, Documented, Pictured):
    stored_as = "threat"

    name = models.CharField(max_length=MAX_NAME)

    editable = ("name",)
    schema = threats.Threat

    def __str__(self) -> str:
        return self.name

    @property
    def is_finished(self) -> bool:
        return self.typed(threats.Threat).defeated

    def is_secret(self, path: Path) -> bool:
        """Of a revealed Threat, players know that it is there, and its name, DC and Damage."""
        return self.hidden or path[0] not in ("", "removed", "name", "dc", "hp", "damage")
