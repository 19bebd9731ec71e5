"""What happened at a table past some point in its log: read back, or handed on by the action."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from campaigns.models import Campaign, Change, Entry, Kind, Logged, Tracked
from campaigns.models.tracked import State
from campaigns.prepared import prepared

Row = TypeVar("Row", bound=Logged)

# By model, the first steps of the paths that matter: "" is a creation, and none means any.
Watch = Mapping[type[Tracked], tuple[str, ...]]
Touched = frozenset[tuple[str, int, str]]  # models, rows and first steps of paths
Written = Mapping[tuple[type[Tracked], int], State]

_revised = prepared(
    lambda campaign, after: Entry.objects.filter(campaign=campaign, revised__gte=after)
)


class ChangedField(NamedTuple):
    seq: int
    model: str
    row: int
    step: str

    def concerns(self, row: Tracked) -> bool:
        if self.model == row.label():
            return bool(self.row == row.pk)
        return self.model != "seat" or self.row == row.about()[1]


class Commit(NamedTuple):
    """All that one action stored."""

    campaign: State
    entries: Sequence[Entry]
    changes: Sequence[Change]
    written: Written
    revised: Iterable[int]  # the earlier entries whose cards it changed


@dataclass
class News:
    campaign: Campaign
    after: int
    entries: list[Entry] = field(default_factory=list)  # new, or changed in how they look
    changed: list[ChangedField] = field(default_factory=list)
    written: Written | None = None  # the rows themselves, if the actions handed them on

    @classmethod
    def read(cls, campaign: Campaign, after: int) -> Self:
        """Its entries include the one at `after` itself, for its stamp."""
        if after >= campaign.seq:
            return cls(campaign, after)
        entries = [each for each in _revised(campaign.pk, after) if each.seq <= campaign.seq]
        seqs = {entry.pk: entry.seq for entry in entries if entry.seq > after}
        changes = Change.objects.filter(entry_id__in=seqs)
        changed = [
            ChangedField(seqs[pk], model, row, path.partition("/")[0])
            for pk, model, row, path in changes.values_list("entry_id", "model", "row", "path")
        ]
        return cls(campaign, after, entries, changed)

    @classmethod
    def handed(cls, campaign: Campaign, commits: Sequence[Commit]) -> Self:
        """Without the earlier entries that they revised, which an action doesn't read."""
        entries = [entry for commit in commits for entry in commit.entries]
        changed = [
            ChangedField(each.entry.seq, each.model, each.row, each.path.partition("/")[0])
            for commit in commits
            for each in commit.changes
        ]
        written = {key: row for commit in commits for key, row in commit.written.items()}
        return cls(campaign, entries[0].seq - 1, entries, changed, written)

    def since(self, seq: int) -> "News":
        entries = [entry for entry in self.entries if entry.revised > seq]
        changed = [change for change in self.changed if change.seq > seq]
        return News(self.campaign, seq, entries, changed, self.written)

    @cached_property
    def added(self) -> list[Entry]:
        new = (entry for entry in self.entries if entry.seq > self.after)
        return sorted(new, key=lambda entry: entry.seq)

    @cached_property
    def touched(self) -> Touched:
        return frozenset(change[1:] for change in self.changed)

    @cached_property
    def _by_model(self) -> dict[str, list[ChangedField]]:
        found: dict[str, list[ChangedField]] = {}
        for change in self.changed:
            found.setdefault(change.model, []).append(change)
        return found

    def among(self, watch: Watch) -> list[ChangedField]:
        return [
            change
            for model, steps in watch.items()
            for change in self._by_model.get(model.label(), ())
            if not steps or change.step in steps
        ]

    @property
    def is_plain(self) -> bool:
        """Whether it is ordinary play, which changes only the rows that it names.

        The rest can change how any row reads, or who sees an earlier entry.
        """
        return {entry.kind for entry in self.added} <= _PLAIN_KINDS and not any(
            step in ("hidden", "readers") or (model == "campaign" and step not in Campaign.counters)
            for model, _, step in self.touched
        )

    def rows(self, model: type[Row]) -> list[Row]:
        """Those of one kind that changed, as they are now."""
        if self.written is None:
            pks = {change.row for change in self.among({model: ()})}
            rows = list(model.objects.filter(pk__in=pks)) if pks else []
        else:
            own = ((pk, row) for (kind, pk), row in self.written.items() if kind is model)
            rows = [model(pk=pk, **row) for pk, row in own]
        for row in rows:
            row.campaign = self.campaign
        return rows


_PLAIN_KINDS = {Kind.ROLL, Kind.SHEET, Kind.MOMENTUM, Kind.PLAY}
