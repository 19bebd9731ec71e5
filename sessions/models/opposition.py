"""What the GM sets against the party."""

from collections.abc import Iterable

from django.apps import apps
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Documented, Pictured, Secret
from rules.freedom import threats
from rules.freedom.story import Story
from rules.grimwild.challenges import (
    BONUS_SUSPENSE,
    Challenge,
    PoolKind,
    Prepared,
    phase_sizes,
    write_phases,
)
from rules.grimwild.party import Party
from rules.limits import MAX_DICE, MAX_NAME
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Bounds, Path
from rules.terms import Term
from sessions.models.scene import MAX_PREPARED

# What players know of anything that is revealed. The rest is the GM's half.
FACE = ("", "removed", "name", "picture_id", "known")


def _cards(**columns: object) -> Iterable[int]:
    rolls = apps.get_model(Pool._meta.app_label, "Roll").objects.filter(**columns)
    return list(rolls.values_list("seq", flat=True))


class Prep(Secret, Documented, Pictured):
    """Something prepared, to be used again and again. What comes into play is a copy."""

    stored_as = "prep"

    class Kind(models.TextChoices):
        MONSTER = "monster", _("Monster")
        BATTLEGROUND = "battleground", _("Battleground")
        FACTION = "faction", _("Faction")
        CRUCIBLE = "crucible", _("Crucible")
        THREAT = "threat", _("Threat")

    NEVER_CAST = (Kind.FACTION, Kind.CRUCIBLE)

    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(max_length=MAX_NAME)
    source_id = models.CharField(max_length=MAX_NAME, blank=True)  # in a content pack

    editable = ("name",)
    comes_in_bulk = True

    def __str__(self) -> str:
        return self.name

    @property
    def schema(self) -> type[Prepared | threats.PreparedThreat]:
        return threats.PreparedThreat if self.kind == self.Kind.THREAT else Prepared

    @property
    def can_be_cast(self) -> bool:
        return self.kind not in self.NEVER_CAST

    @classmethod
    def castable(cls, campaign: Campaign) -> "models.QuerySet[Prep]":
        return cls.of(campaign).exclude(kind__in=cls.NEVER_CAST)

    @property
    def is_blank(self) -> bool:
        return self.record == self.schema()

    @classmethod
    def check_room(cls, campaign: int, more: int = 1) -> None:
        if more and cls.of(campaign).count() + more > MAX_PREPARED:
            raise Refusal(
                "A campaign holds at most {most} prepared things.", most=f"{MAX_PREPARED:,}"
            )

    def belongings(self) -> Iterable["Pool"]:
        return Pool.objects.filter(faction=self)

    def is_secret(self, path: Path) -> bool:
        return self.hidden or path[0] not in FACE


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

    @property
    def challenge(self) -> Challenge:
        return self.typed(Challenge)

    @property
    def title(self) -> str:
        """A goal goes by its faction too, unless that would give a hidden one away."""
        if self.faction and (self.hidden or not self.faction.hidden):
            return f"{self.name} ({self.faction.name})"
        return self.name

    @property
    def is_orphaned(self) -> bool:
        """The first release left a removed faction's goals standing."""
        return bool(self.faction and self.faction.removed)

    @property
    def written_dice(self) -> str:
        """`3d`, or with the linked pools to come, `3d+4d`."""
        return write_phases([self.dice, *phase_sizes(self.challenge.phases)])

    def next_phase(self) -> bool:
        """If it is empty, put its next linked pool in play. House rule: no drop carries over."""
        own = self.challenge
        if self.dice or not own.phases:
            return False
        rely_on(self, "dice")
        # Only what starts again needs to remember.
        spent = filter(None, [own.spent_phases, f"{self.size}d"] if own.restarts else [])
        own.spent_phases = "+".join(spent)
        self._load(phase_sizes(own.phases))
        return True

    def start_again(self) -> None:
        own = self.challenge
        sizes, own.spent_phases = [*phase_sizes(own.spent_phases), self.size], ""
        self._load(sizes)

    def _load(self, sizes: list[int]) -> None:
        self.dice = self.size = sizes[0]
        self.challenge.phases = write_phases(sizes[1:])

    def check_open(self) -> None:
        if self.lost:
            raise Refusal("{name} is lost, and that is locked in.", name=self.name)
        if self.is_finished:
            raise Refusal("{name} is over, as its pool is empty.", name=self.name)

    def is_secret(self, path: Path) -> bool:
        seen = (*FACE, "kind", "dice", "size", "suspense", "lost", "phases")
        known = path[0] in seen or (path[0] == "traits" and self.challenge.traits_known)
        return self.hidden or not known

    def set_hidden(self, hidden: bool, *, with_owner: bool = False) -> None:
        if with_owner:
            self.hidden = hidden or self.challenge.own_secret
            return
        if not hidden and self.faction and self.faction.hidden:
            raise Refusal("Reveal {faction} first: this is its goal.", faction=self.faction.name)
        self.hidden = hidden
        if self.faction_id or self.challenge.timer_of:
            self.challenge.own_secret = hidden

    def belongings(self) -> Iterable["Pool"]:
        """The timers of its fail states."""
        return Pool.objects.filter(campaign=self.campaign_id, data__timer_of=self.pk)

    def named_on(self) -> Iterable[int]:
        return _cards(campaign=self.campaign_id, pool=self)

    def follow_edit(self, path: Path, before: object) -> None:
        if path == ("phases",) and not self.campaign.typed(Party).options.book.linked_pools:
            raise Refusal("This edition has no linked pools.")
        self.next_phase()
        if path == ("kind",) and (self.type is PoolKind.CHALLENGE) != (
            before == PoolKind.CHALLENGE
        ):
            self.suspense = BONUS_SUSPENSE * (self.type is PoolKind.CHALLENGE and not self.lost)

    def follow_undo(self, fields: set[str]) -> None:
        self.next_phase()

    def check_undone(self) -> None:
        if self.removed:
            return
        if self.faction_id and not Prep.of(self.campaign_id).filter(pk=self.faction_id).exists():
            raise Refusal("Its faction has been removed since. Undo that first.")
        own = self.challenge
        twins = Pool.of(self.campaign_id).filter(data__timer_of=own.timer_of).exclude(pk=self.pk)
        if own.timer_of and any(each.challenge.fail_state == own.fail_state for each in twins):
            raise Refusal("That timer has been started again since. Undo that first.")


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
        """Of a revealed Threat, players know its face, its DC and its Damage."""
        return self.hidden or path[0] not in (*FACE, "dc", "hp", "damage")

    def named_on(self) -> Iterable[int]:
        return _cards(campaign=self.campaign_id, target_threat=self)

    def take_part(self) -> bool:
        return self.campaign.typed(Story).scene.join(threat=self.pk)
