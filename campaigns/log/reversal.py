"""Putting back what some entries changed, around whatever has happened since."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from campaigns.log.differences import ABSENT, overlap, set_at, value_at
from campaigns.log.editions import is_move, play_since
from campaigns.log.past import Past
from campaigns.models import Change, Entry, Kind, Logged, Tracked
from campaigns.models.tracked import State
from rules.schema import Bounds, Path


class Obstacle(NamedTuple):
    """Why `change` can't be put back."""

    row: Tracked
    change: Change
    later: Entry | None
    separable: bool  # whether it may stay as it is while the rest is undone
    relied_on: bool = False  # `later` went by the value, whether or not it changed it


class Reversal:
    """Works out, on copies of the rows, what undoing `chain` comes to. `apply` makes it so."""

    def __init__(self, past: Past, chain: list[Entry]) -> None:
        self.past, self.chain = past, chain
        self.obstacles: list[Obstacle] = []
        self.left: list[Change] = []  # the chain's changes that an obstacle holds
        self.settled: list[Change] = []  # those that an earlier undo left, and this one frees
        self._seqs = {entry.seq for entry in chain}
        self._states: dict[Tracked, State] = {}
        self._reversed: dict[Tracked, set[str]] = defaultdict(set)
        own = past.changes_of(self._seqs)
        created = {past.row(change) for change in own if not change.path}
        # A row that goes keeps its last look: a voided roll still shows its dice.
        # It does go back into hiding.
        self._own = [
            each for each in own if each.path in ("", "hidden") or past.row(each) not in created
        ]
        for move in filter(is_move, own):
            self._check_move(move)
        if chain[0].kind == Kind.UNDO:
            self._check_redo(chain[0])
            self._reverse(self._own)
        else:
            self._reverse([*self._own, *filter(self._concerns, past.leftovers)])

    def apply(self) -> list[Tracked]:
        self._check_room()
        for row, fields in self._reversed.items():
            row.restore(self._states[row])
            row.follow_undo(fields)
        return list(self._reversed)

    def with_field(self, name: str) -> list[Tracked]:
        """The rows on which it puts this field back."""
        changed = (change for change in self._own if change.path == name)
        return list(dict.fromkeys(map(self.past.row, changed)))

    def _check_room(self) -> None:
        more: Counter[type[Logged]] = Counter()
        for row in self._reversed:
            if isinstance(row, Logged):
                more[type(row)] += row.removed - self._states[row]["removed"]
        for model, count in (+more).items():
            model.check_room(self.past.act.campaign.pk, count)

    def _concerns(self, leftover: Change) -> bool:
        row = self.past.row(leftover)
        return any(
            self.past.row(change) is row and overlap(change.steps, leftover.steps)
            for change in self._own
        )

    def _state(self, row: Tracked) -> State:
        if row not in self._states:
            self._states[row] = deepcopy(self.past.state(row))
        return self._states[row]

    def _reverse(self, changes: list[Change]) -> None:
        spots: dict[tuple[Tracked, Path], list[Change]] = defaultdict(list)
        for change in sorted(changes, key=lambda change: change.pk):
            if change.op != Change.Op.RELY:
                spots[self.past.row(change), change.steps].append(change)
        others = []
        for (row, path), moves in spots.items():
            now = value_at(self._state(row), path)
            if type(now) is int and all(map(_is_count, moves)) and (bounds := row.bounds(path)):
                self._reverse_counter(row, moves, bounds)
            else:
                others += moves
        for change in sorted(others, key=lambda change: -change.pk):
            self._reverse_field(self.past.row(change), change)

    def _reverse_counter(self, row: Tracked, moves: list[Change], bounds: Bounds) -> None:
        state, path = self._state(row), moves[0].steps
        own = [move for move in moves if self._owns(move)]
        # With what earlier undos left if that can go too, or else without it.
        for tried in filter(None, (moves, own)):
            wanted = value_at(state, path) - sum(map(_rise, tried))
            if not (obstacle := self._counter_obstacle(row, tried, wanted, bounds)):
                set_at(state, path, wanted)
                self._note_reversed(row, tried)
                return
        if own and obstacle:
            self.obstacles.append(obstacle)
            self.left += own

    def _counter_obstacle(
        self, row: Tracked, moves: list[Change], wanted: int, bounds: Bounds
    ) -> Obstacle | None:
        """Follow the counter back from `wanted`, through the play since, as if without `moves`."""
        first, value = moves[0], wanted
        separable = not any(self._is_exchange(row, move) for move in moves)
        found = None
        if _excess(wanted, bounds) > max(0, _excess(first.before, bounds)):
            found = Obstacle(row, first, self._last_undo(row, first), separable)
        for later in reversed(list(self._later(row, first))):
            shift = sum(_rise(move) for move in moves if move.pk < later.pk)
            strays = _excess(value, bounds) > _excess(value + shift, bounds)
            if not _is_count(later) or (shift and (strays or _went_by_it(later, bounds))):
                found = Obstacle(row, first, later.entry, separable, later.op == Change.Op.RELY)
            value -= _rise(later) if _is_count(later) else 0
        return found or self._card_obstacle(row, first)

    def _is_exchange(self, row: Tracked, move: Change) -> bool:
        """Whether the point came from another purse, or from an offer that would be made again."""
        return bool(row.card_seq()) or any(
            (other.path == move.path and _is_count(other) and _rise(other) * _rise(move) < 0)
            or (self.past.row(other).card_seq() and other.path not in ("", "stage"))
            for other in self._own
            if other.entry_id == move.entry_id
        )

    def _reverse_field(self, row: Tracked, change: Change) -> None:
        state, path = self._state(row), change.steps
        now = value_at(state, path)
        if not path and row.card_seq():
            obstacle = None
        elif change.path in row.passing:
            if now != change.after:
                set_at(state, path, _without(change, now))
                self._note_reversed(row, [change])
                return
            obstacle = None
        else:
            obstacle = self._field_obstacle(row, change, now) or self._card_obstacle(row, change)
        if obstacle is None:
            _restore(state, change, now)
            self._note_reversed(row, [change])
        elif self._owns(change):
            self.obstacles.append(obstacle)
            self.left.append(change)

    def _field_obstacle(self, row: Tracked, change: Change, now: Any) -> Obstacle | None:
        separable = bool(change.path) and change.path not in row.binding and not row.card_seq()
        # Revealing a thing is no reason to keep it.
        later = [each for each in self._later(row, change) if change.path or each.entry.undoable]
        if later:
            return Obstacle(row, change, later[-1].entry, separable, later[-1].op == Change.Op.RELY)
        if change.path and not _is_intact(self._state(row), change, now):
            return Obstacle(row, change, self._last_undo(row, change), separable)
        return None

    def _card_obstacle(self, row: Tracked, change: Change) -> Obstacle | None:
        """All that is done on a card builds on its dice, and on their being final."""
        if not row.card_seq() or change.steps[0] in (*row.passing, *row.consequences):
            return None
        since = self._later(row, change, path=())
        later = [each for each in since if each.entry.undoable and each.path not in row.asides]
        return Obstacle(row, change, later[-1].entry, False, True) if later else None

    def _later(self, row: Tracked, change: Change, path: Path | None = None) -> Iterator[Change]:
        """What standing play, outside the chain, has changed there since or relied on."""
        for other in self.past.since(row, change.steps if path is None else path, change.entry):
            entry = other.entry
            if not entry.undone_by and entry.kind != Kind.UNDO and entry.seq not in self._seqs:
                yield other

    def _last_undo(self, row: Tracked, change: Change) -> Entry | None:
        """What moved it, when no standing play did."""
        last = self.past.last_to_move(row, change.steps, change.entry)
        return None if last is None or last.seq in self._seqs else last

    def _check_move(self, move: Change) -> None:
        campaign = self.past.act.campaign
        since = (each for each in play_since(campaign, move.entry) if each.seq not in self._seqs)
        self.obstacles += [Obstacle(campaign, move, later, False, True) for later in since]

    def _check_redo(self, undo: Entry) -> None:
        """What is put back must find its cause, its card and what it relied on as they were."""
        spots: list[tuple[Change, Path]] = [
            (change, change.steps)
            for change in self.past.changes_of(undo.payload.get("undoes", ()))
            if change.op == Change.Op.RELY
        ]
        spots += [(change, ()) for change in self._own if self.past.row(change).card_seq()]
        for change, path in spots:
            row = self.past.row(change)
            if self.past.has_moved(row, path, undo):
                later = self.past.last_to_move(row, path, undo)
                self.obstacles.append(Obstacle(row, change, later, False, True))

    def _owns(self, change: Change) -> bool:
        return change.entry.seq in self._seqs

    def _note_reversed(self, row: Tracked, changes: list[Change]) -> None:
        self._reversed[row] |= {change.steps[0] if change.path else "removed" for change in changes}
        self.settled += [change for change in changes if not self._owns(change)]


def _is_count(change: Change) -> bool:
    return type(change.before) is int and type(change.after) is int


def _rise(change: Change) -> int:
    return int(change.after - change.before)


def _excess(value: int, bounds: Bounds) -> int:
    return abs(value - bounds.clamp(value))


def _went_by_it(later: Change, bounds: Bounds) -> bool:
    """Whether a counter's next move was no mere step: a rule said so, or it was reset or filled."""
    filled = later.after == bounds.most and _rise(later) > 1
    return later.op == Change.Op.RELY or later.entry.kind == Kind.SESSION or filled


def _is_intact(state: State, change: Change, now: Any) -> bool:
    if change.op == Change.Op.REMOVE:
        return now is ABSENT and value_at(state, change.steps[:-1]) is not ABSENT
    return bool(now == change.after)


def _without(change: Change, now: Any) -> Any:
    """A field that has moved on stays, but a list of remarks loses those that `change` added."""
    if not isinstance(now, list):
        return now
    return [each for each in now if each in change.before or each not in change.after]


def _restore(state: State, change: Change, now: Any) -> None:
    parent = value_at(state, change.steps[:-1])
    if not change.path:
        state["removed"] = True
    elif change.op == Change.Op.REMOVE:
        parent.insert(change.position, deepcopy(change.before))
    elif change.op == Change.Op.ADD:
        parent.remove(now)
    else:
        set_at(state, change.steps, deepcopy(change.before))
