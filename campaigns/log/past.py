"""The log as an undo reads it: by row and by field, in today's form, and each part once."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q

from campaigns.acting import Act
from campaigns.log import bulk
from campaigns.log.differences import ABSENT, overlap, value_at
from campaigns.log.labels import fetch, logged_models
from campaigns.log.splices import make_whole
from campaigns.models import Change, Entry, Kind, Tracked
from campaigns.models.tracked import State
from rules.schema import Path

# A change as an undo's entry names it: its entry's seq, and its place among that entry's changes.
Place = tuple[int, int]


class Past:
    def __init__(self, act: Act) -> None:
        self.act = act
        self._changes: dict[int, list[Change]] = defaultdict(list)
        self._large: dict[int, Entry] = {}
        self._ids: dict[int, list[int]] = {}
        self._later: dict[int, dict[tuple[str, int], list[Change]]] = {}
        self._states: dict[Tracked, State] = {}
        self._since: dict[tuple[Tracked, Path, int], list[Change]] = {}

    def row(self, change: Change) -> Tracked:
        return fetch(self.act, change.model, change.row, removed=True)

    def state(self, row: Tracked) -> State:
        if row not in self._states:
            self._states[row] = row.state(row.row())
        return self._states[row]

    def changes_of(self, seqs: Iterable[int]) -> list[Change]:
        """All but those that go `in_bulk`."""
        seqs = sorted(seqs)
        if new := set(seqs) - self._changes.keys():
            entries = self.act.campaign.entries.filter(seq__in=new)
            large = {entry.seq: entry for entry in bulk.large(entries)}
            self._large |= large
            for wanted in (
                Q(entry__in=entries.exclude(seq__in=large)),
                *map(bulk.singled_out, large.values()),
            ):
                for change in self._read(wanted):
                    self._changes[change.entry.seq].append(change)
        return [change for seq in seqs for change in self._changes[seq]]

    def in_bulk(self, entries: Iterable[Entry]) -> list[bulk.Bulk]:
        """What `changes_of` left out of these."""
        large = (entry for entry in entries if entry.seq in self._large)
        return [bulk.Bulk(entry, self._changes[entry.seq]) for entry in large]

    def since(self, row: Tracked, path: Path, entry: Entry) -> list[Change]:
        """Every change after `entry` at, above or below `path`, oldest first."""
        if entry.seq in self._large:
            later = self._after_large(entry).get((row.label(), row.pk))
            if later is not None:
                return [change for change in later if overlap(change.steps, path)]
        key = row, path[:1], entry.seq
        if key not in self._since:
            wanted = Q(model=row.label(), row=row.pk, entry__seq__gt=entry.seq)
            if path:
                # An older record may have called the field something else.
                wanted &= Q(path__startswith=path[0]) | Q(version__lt=row.record_version)
            self._since[key] = self._read(wanted)
        return [change for change in self._since[key] if overlap(change.steps, path)]

    def _after_large(self, entry: Entry) -> dict[tuple[str, int], list[Change]]:
        """Every later change to the imported rows that it singled out, in one query a model."""
        if entry.seq not in self._later:
            later: dict[tuple[str, int], list[Change]] = {}
            for label, ids in bulk.rows_among(self._changes[entry.seq]).items():
                later |= {(label, pk): [] for pk in ids}
                for change in self._read(Q(model=label, row__in=ids, entry__seq__gt=entry.seq)):
                    later[label, change.row].append(change)
            self._later[entry.seq] = later
        return self._later[entry.seq]

    def has_moved(self, row: Tracked, path: Path, entry: Entry) -> bool:
        """Whether anything there is other than `entry` left it, by play or by undo."""
        then = {
            change.steps: ABSENT if change.op == Change.Op.ADD else change.before
            for change in reversed(self.since(row, path, entry))
        }
        return any(value_at(self.state(row), steps) != was for steps, was in then.items())

    def last_to_move(self, row: Tracked, path: Path, entry: Entry) -> Entry | None:
        """The newest standing play that changed it after `entry`, or else the newest undo."""
        moves = (each for each in self.since(row, path, entry) if each.op != Change.Op.RELY)
        standing = [move.entry for move in moves if not move.entry.undone_by]
        return max(standing, key=lambda each: (each.kind != Kind.UNDO, each.seq), default=None)

    @cached_property
    def partial_undos(self) -> list[Entry]:
        """The standing undos that left a field, or that put back one which another had left."""
        undos = self.act.campaign.entries.filter(kind=Kind.UNDO, undone_by=None)
        return list(undos.filter(payload__has_any_keys=["left", "settled"]).order_by("seq"))

    @cached_property
    def leftovers(self) -> list[Change]:
        """Changes that are still in force, though their entries are undone."""
        waiting: set[Place] = set()
        for undo in self.partial_undos:
            waiting = (waiting | places(undo, "left")) - places(undo, "settled")
        if not waiting:
            return []
        entries = self.act.campaign.entries.filter(seq__in={seq for seq, _ in waiting})
        ids = {entry.seq: self._ids_of(entry) for entry in entries}
        return self._read(
            Q(pk__in=[pk for seq, index in waiting for pk in ids[seq][index : index + 1]])
        )

    def place(self, change: Change) -> Place:
        return change.entry.seq, bisect_left(self._ids_of(change.entry), change.pk)

    def _ids_of(self, entry: Entry) -> list[int]:
        if entry.seq not in self._ids:
            self._ids[entry.seq] = list(entry.changes.values_list("pk", flat=True))
        return self._ids[entry.seq]

    def _read(self, wanted: Q) -> list[Change]:
        changes = list(Change.objects.filter(wanted).select_related("entry"))
        make_whole(changes)
        if len(changes) > bulk.MANY:
            for label, ids in bulk.rows_among(changes).items():
                rows = logged_models()[label].objects
                self.act.all(rows.filter(campaign=self.act.campaign, pk__in=ids))
        for change in changes:
            change.upgrade(self.row(change).schema)
        return changes


def places(undo: Entry, key: str) -> set[Place]:
    return {(seq, index) for seq, index in undo.payload.get(key, ())}
