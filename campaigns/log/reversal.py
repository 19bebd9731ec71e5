"""Putting back what a chain of entries changed, around whatever has happened since."""

from copy import deepcopy
from typing import Any

from django.utils.translation import gettext, gettext_noop

from campaigns.acting import Act
from campaigns.log import sentences
from campaigns.log.differences import ABSENT, overlap, set_at, value_at
from campaigns.log.labels import fetch
from campaigns.log.sentences import clause
from campaigns.models import Change, Entry, Kind, Seat, Tracked
from campaigns.models.tracked import State
from campaigns.refusals import Blocked


class Reversal:
    def __init__(self, act: Act, chain: list[Entry], *, rest: bool) -> None:
        self.act, self.chain, self.rest = act, chain, rest
        self.states: dict[Tracked, State] = {}
        self.notes: list[object] = []

    def run(self) -> None:
        changes = list(Change.objects.filter(entry__in=self.chain).select_related("entry"))
        created = {(change.model, change.row) for change in changes if not change.path}
        for change in reversed(changes):
            # A row that goes keeps its last look: a voided roll still shows its dice.
            if change.path and (change.model, change.row) in created:
                continue
            row = fetch(self.act, change.model, change.row, removed=True)
            change.upgrade(row.schema)
            if row not in self.states:
                self.states[row] = row.state(row.row())
            self._reverse(row, self.states[row], change)
        for row, state in self.states.items():
            row.restore(state)

    def _reverse(self, row: Tracked, state: State, change: Change) -> None:
        path = change.steps
        if not path:
            if row.card_seq() or not self._blocked(row, state, change, intact=True):
                state["removed"] = True
            return
        now = value_at(state, path)
        is_count = all(type(each) is int for each in (now, change.before, change.after))
        if is_count and (bounds := row.bounds(path)):
            wanted = now - (change.after - change.before)
            reached = wanted if now == change.after else bounds.clamp(wanted)
            if reached != wanted:
                name = self._name(row, state, change)
                self.notes.append(clause("({name} stops at {count}.)", name=name, count=reached))
            set_at(state, path, reached)
        elif not self._blocked(row, state, change, intact=_is_intact(state, change, now)):
            _restore(state, change, now)

    def _blocked(self, row: Tracked, state: State, change: Change, *, intact: bool) -> bool:
        # A card's own stage moves on by itself, which is no reason to refuse.
        later = None if row.card_seq() else self._later(row, change)
        if intact and not later:
            return False
        name = self._name(row, state, change)
        separable = bool(change.path) and change.path not in row.binding
        if self.rest and separable:
            self.notes.append(clause("({name} stays as it is.)", name=name))
            return True
        refusal = Blocked("{name} has changed since, so this can’t be undone.", name=name)
        if later and self.act.viewer.sees(later):
            seats = Seat.objects.filter(campaign=self.act.campaign).in_bulk()
            wording = (
                gettext_noop("{name} has changed since. Undo this first: {later}")
                if separable
                else gettext_noop("Later play builds on this. Undo this first: {later}")
            )
            if later.undoable and not self.act.viewer.may_undo(later):
                wording = gettext_noop("Someone has changed that since, so ask the GM. {later}")
            refusal = Blocked(wording, name=name, later=sentences.as_text(later, seats))
        refusal.rest = self.chain[0].seq if separable and self.act.viewer.is_gm else None
        raise refusal

    def _later(self, row: Tracked, change: Change) -> Entry | None:
        """The newest standing entry, outside the chain, that touched the same thing."""
        others = (
            Change.objects.filter(model=change.model, row=change.row, pk__gt=change.pk)
            .filter(entry__undone_by=None)
            .exclude(entry__in=self.chain)
            .exclude(entry__kind=Kind.UNDO)
            .order_by("-pk")
        )
        for other in others.only("path", "entry_id", "version"):
            other.upgrade(row.schema)
            if overlap(other.steps, change.steps):
                return other.entry
        return None

    def _name(self, row: Tracked, state: State, change: Change) -> str:
        owner = [] if isinstance(row, Seat) or row is self.act.campaign else [str(row)]
        name = ": ".join(filter(None, [*owner, sentences.name_of(state, change.steps)]))
        return (
            gettext("Something hidden")
            if row.is_secret(change.steps or ("",))
            else name[:1].upper() + name[1:]
        )


def _is_intact(state: State, change: Change, now: Any) -> bool:
    if change.op == Change.Op.REMOVE:
        return now is ABSENT and value_at(state, change.steps[:-1]) is not ABSENT
    return bool(now == change.after)


def _restore(state: State, change: Change, now: Any) -> None:
    parent = value_at(state, change.steps[:-1])
    if change.op == Change.Op.REMOVE:
        parent.insert(change.position, deepcopy(change.before))
    elif change.op == Change.Op.ADD:
        parent.remove(now)
    else:
        set_at(state, change.steps, deepcopy(change.before))
