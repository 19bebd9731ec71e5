"""The log as an undo reads it: by row and by field, in today's form, and each part once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q

from campaigns.acting import Act
from campaigns.log.differences import ABSENT, overlap, value_at
from campaigns.log.labels import fetch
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
        self._states: dict[Tracked, State] = {}
        self._since: dict[tuple[Tracked, Path, int], list[Change]] = {}

    def row(self, change: Change) -> Tracked:
        return fetch(self.act, change.model, change.row, removed=True)

    def state(self, row: Tracked) -> State:
        if row not in self._states:
            self._states[row] = row.state(row.row())
        return self._states[row]

    def changes_of(self, seqs: Iterable[int]) -> list[Change]:
        seqs = sorted(seqs)
        if new := set(seqs) - self._changes.keys():
            for change in self._read(Q(entry__campaign=self.act.campaign, entry__seq__in=new)):
                self._changes[change.entry.seq].append(change)
        return [change for seq in seqs for change in self._changes[seq]]

    def since(self, row: Tracked, path: Path, entry: Entry) -> list[Change]:
        """Every change after `entry` at, above or below `path`, oldest first."""
        key = row, path[:1], entry.seq
        if key not in self._since:
            wanted = Q(model=row.label(), row=row.pk, entry__seq__gt=entry.seq)
            if path:
                # An older record may have called the field something else.
                version = row.schema.current_version() if row.schema else 1
                wanted &= Q(path__startswith=path[0]) | Q(version__lt=version)
            self._since[key] = self._read(wanted)
        return [change for change in self._since[key] if overlap(change.steps, path)]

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
        changes = self.changes_of({seq for seq, _ in waiting})
        return [change for change in changes if self.place(change) in waiting]

    def place(self, change: Change) -> Place:
        return change.entry.seq, self._changes[change.entry.seq].index(change)

    def _read(self, wanted: Q) -> list[Change]:
        changes = list(Change.objects.filter(wanted).select_related("entry"))
        make_whole(changes)
        for change in changes:
            change.upgrade(self.row(change).schema)
        return changes


def places(undo: Entry, key: str) -> set[Place]:
    return {(seq, index) for seq, index in undo.payload.get(key, ())}
