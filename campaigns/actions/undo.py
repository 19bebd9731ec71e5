"""Undo: a new entry that reverses an old one and all that it caused."""

from copy import deepcopy
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext, gettext_noop

from campaigns import sentences
from campaigns.acting import Act, action
from campaigns.diffs import ABSENT, overlap, set_at, value_at
from campaigns.models import Audience, Change, Entry, Kind, Seat, Tracked
from campaigns.models.tracked import State
from campaigns.refusals import Blocked, Forbidden, Missing
from campaigns.registry import fetch
from campaigns.sentences import clause
from rules.refusal import Refusal


@action()
def undo(act: Act, seq: int, rest: bool = False) -> None:
    """With `rest`, a GM leaves the fields that have changed since, and undoes the others."""
    entry = act.campaign.entries.filter(act.viewer.entries, seq=seq).first()
    if entry is None:
        raise Missing
    chain = _chain(act, entry)
    reversal = _Reversal(act, chain, rest=rest and act.viewer.is_gm)
    reversal.run()
    _mark(act, chain)
    wording = (
        gettext_noop("{who} voided: {what} {notes}")
        if entry.has_card
        else gettext_noop("{who} undid: {what} {notes}")
    )
    what = sentences.told(entry)
    if entry.kind == Kind.UNDO:
        wording, what = (
            gettext_noop("{who} took back the undo of: {what} {notes}"),
            what["facts"]["what"],
        )
    if entry.holds_dice:
        act.make_final()
    try:
        logged = act.log(
            Kind.UNDO,
            wording,
            audience=Audience(entry.audience),
            what=what,
            notes=sentences.clauses(*reversal.notes),
        )
    except IntegrityError as error:
        raise Refusal("That can’t be undone: something later has taken its place.") from error
    logged.character_id, logged.subject = entry.character_id, entry.subject
    logged.payload["undoes"] = [each.seq for each in chain]
    for row in reversal.states:
        row.check_undone()


def _chain(act: Act, entry: Entry) -> list[Entry]:
    if not entry.undoable:
        raise Refusal("That concerns access, so it can’t be undone.")
    if entry.undone_by:
        raise Refusal("That has been undone already.")
    chain, latest = [], [entry]
    while latest:
        chain += latest
        causes = [each.seq for each in latest]
        latest = list(act.campaign.entries.filter(cause__in=causes, undone_by=None))
    if not all(act.viewer.may_undo(each) for each in chain):
        raise Forbidden(
            "Players undo their own edits. For dice, or someone else’s play, ask the GM."
        )
    return sorted(chain, key=lambda each: each.seq)


def _mark(act: Act, chain: list[Entry]) -> None:
    """Strike the chain through. Undoing an undo lets what it had struck stand again."""
    entries, seq = act.campaign.entries, act.next_seq
    entries.filter(pk__in=[each.pk for each in chain]).update(undone_by=seq, revised=seq)
    entry, undone_by = chain[0], None
    while undone := entry.payload.get("undoes"):
        entries.filter(seq__in=undone).update(undone_by=undone_by, revised=seq)
        entry, undone_by = entries.get(seq=undone[0]), None if undone_by else seq


class _Reversal:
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
        later = None if row.card_seq() else self._later(change)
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

    def _later(self, change: Change) -> Entry | None:
        """The newest standing entry, outside the chain, that touched the same thing."""
        others = (
            Change.objects.filter(model=change.model, row=change.row, pk__gt=change.pk)
            .filter(entry__undone_by=None)
            .exclude(entry__in=self.chain)
            .exclude(entry__kind=Kind.UNDO)
            .order_by("-pk")
        )
        for path, entry_id in others.values_list("path", "entry_id"):
            if overlap(tuple(path.split("/")), change.steps):
                return Entry.objects.get(pk=entry_id)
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
