"""The one way to change a game: an action, in a transaction, under the campaign's lock.

An action fetches rows through its `Act`, changes them in memory, and calls `act.log`. That saves
them and records each difference, which is all that undo and the live screens need.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from threading import Lock
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, Self, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import ValidationError as SchemaError

from campaigns.arguments import Guard
from campaigns.games import Game
from campaigns.live.wakeups import wake
from campaigns.log.differences import differences, reliances
from campaigns.log.splices import shorten
from campaigns.models import (
    Audience,
    Campaign,
    Change,
    Entry,
    Kind,
    Logged,
    Role,
    Seat,
    Secret,
    Tracked,
)
from campaigns.models.tracked import State
from campaigns.news import Commit
from campaigns.pace import BURST_SECONDS as BURST_SECONDS
from campaigns.pace import keep_pace
from campaigns.prepared import prepared
from campaigns.refusals import Forbidden, Missing, explain, is_deliberate
from campaigns.viewers import OPERATOR, Viewer
from rules.dice import Dice, RandomDice, TypedDice
from rules.limits import MAX_NAME
from rules.refusal import Refusal
from rules.reliance import Reliance, noting

Row = TypeVar("Row", bound=Logged)
Arguments = ParamSpec("Arguments")

GMS = (Role.GM,)
PLAYERS = (Role.GM, Role.PLAYER)
EVERYONE = tuple(Role)
UNSAID = ""  # the wording of an entry that only carries changes, and is shown nowhere

NAMELESS = "An Actor without a seat has a GM’s power. Name it with Actor.operator(name)."

_SQLITE_WRITER = Lock()


class Seen(NamedTuple):
    """What a request read before the lock. It holds for as long as the log is at `seq`."""

    seq: int
    seat: Seat
    unused_key: str


@dataclass(frozen=True)
class Actor:
    """Who acts: a seat, or an `operator`."""

    campaign_id: int
    seat_id: int | None = None
    name: str = ""
    request_key: str = ""  # a second request with the same key and action does nothing
    paced: bool = False
    dice: Dice = field(default_factory=RandomDice)
    at: datetime | None = None
    seen: Seen | None = field(default=None, compare=False, repr=False)

    @classmethod
    def operator(cls, name: str, campaign_id: int = 0, **more: Any) -> Self:
        """The admin panel, a command or a link. It has no seat, and all of a GM's power."""
        return cls(campaign_id, name=name[:MAX_NAME], **more)


_by_seq = prepared(lambda campaign, seq: Entry.objects.filter(campaign=campaign, seq=seq))
_locked = prepared(lambda pk: Campaign.objects.select_for_update().filter(pk=pk))


@prepared
def _by_id(model: type[Logged], campaign_id: int, pk: int) -> QuerySet[Logged]:
    return model.objects.filter(campaign_id=campaign_id, pk=pk)


def _lock(campaign_id: int) -> Campaign:
    if found := _locked(campaign_id):
        return found[0]
    raise Campaign.DoesNotExist


class Act:
    def __init__(self, actor: Actor, by: tuple[Role, ...], action: str = "") -> None:
        self.actor, self._by, self._action = actor, by, action
        self.now = actor.at or timezone.now()
        self.campaign = _lock(actor.campaign_id)
        self._rows: dict[tuple[type[Tracked], int], tuple[Tracked, State]] = {}
        self._track(self.campaign)
        self._stored = self.campaign.row()
        self._added: list[Logged] = []
        self._entries: list[Entry] = []
        self._causes: dict[int, Entry] = {}
        self._changes: list[Change] = []
        self._in_bulk: list[Callable[[], object]] = []
        self._relied: list[Reliance] = []
        self._revised: set[int] = set()
        self._written: dict[tuple[type[Tracked], int], State] = {}
        self._final = False
        self._typed: TypedDice | None = None
        self._seen = actor.seen if actor.seen and actor.seen.seq == self.campaign.seq else None
        if self._seen:
            self.all([copy(self._seen.seat)])

    @cached_property
    def seat(self) -> Seat | None:
        return self.get(Seat, self.actor.seat_id, unseen=True) if self.actor.seat_id else None

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer.at(self.seat) if self.seat else OPERATOR

    @property
    def next_seq(self) -> int:
        return self.campaign.seq + 1

    def get(
        self, model: type[Row], pk: int | None, *, removed: bool = False, unseen: bool = False
    ) -> Row:
        """A row of this campaign, if it stands and the actor may see it."""
        row = self.find(model, pk)
        if row is None or (row.removed and not removed):
            raise Missing
        if not unseen and not row.is_visible(self.viewer):
            raise Missing
        return row

    def find(self, model: type[Row], pk: int | None) -> Row | None:
        """A row of this campaign, whatever its state, for an action's own bookkeeping."""
        if pk is None:
            return None
        if (model, pk) not in self._rows:
            self.all(_by_id(model, self.campaign.pk, pk))
        row = self._rows.get((model, pk), (None,))[0]
        return row if isinstance(row, model) else None

    def all(self, rows: Iterable[Row]) -> list[Row]:
        """Take these rows into the action. One that it holds already comes back as it stands."""
        found = []
        for row in rows:
            if (type(row), row.pk) not in self._rows:
                row.campaign = self.campaign
                self._track(row)
            held = self._rows[type(row), row.pk][0]
            assert isinstance(held, type(row))
            found.append(held)
        return found

    def add(self, row: Row) -> Row:
        row.campaign = self.campaign
        row.check_columns(row.row())
        row.save(force_insert=True)
        self._track(row)
        self._added.append(row)
        return row

    def make_final(self) -> None:
        """Only a GM can undo the next entry, so that undo is never a free reroll."""
        self._final = True

    def throw(self, faces: Sequence[int] | None = None) -> Dice:
        """Dice for the next entry. `faces` are real dice."""
        self.make_final()
        if not faces:
            return self.actor.dice
        self._typed = TypedDice(faces)
        return self._typed

    def log(
        self,
        kind: Kind,
        wording: str,
        /,
        *,
        about: Tracked | None = None,
        subject: Secret | None = None,
        audience: Audience = Audience.TABLE,
        cause: int | None = None,
        unnamed: bool = False,
        quiet: bool = False,
        undoable: bool = True,
        has_card: bool = False,
        **facts: object,
    ) -> Entry:
        """Save all that changed since the last entry, as a new one.

        In `wording`, {who} is the actor and {name} is what the entry is `about`. An `unnamed` entry
        keeps nothing of who acted, so its action must be harmless when it is sent twice.
        """
        character_id, seat_id = about.about() if about else (None, None)
        if about:
            facts = {"name": about, **facts}
        if subject and subject.hidden and audience is Audience.TABLE:
            audience = Audience.GMS
        if subject and not self.viewer.is_gm and subject.is_confided_to(self.viewer):
            audience = Audience.SEAT
        # A GM stands in for a player only in what that player could have done.
        stands_in = self.viewer.is_gm and Role.PLAYER in self._by and seat_id != self.actor.seat_id
        facts = {name: _plain(fact) for name, fact in facts.items()}
        self.campaign.seq += 1
        entry = Entry(
            campaign=self.campaign,
            seq=self.campaign.seq,
            revised=self.campaign.seq,
            at=self.now,
            kind=kind,
            action=self._action,
            payload={"version": 1, "wording": wording, "facts": facts},
            audience=audience,
            subject=subject.as_subject if subject else "",
            seat=self.seat,
            actor_name="" if self.seat else self.actor.name,
            for_seat_id=seat_id if stands_in else None,
            character_id=character_id,
            session_number=self.campaign.session_number,
            cause=cause,
            beat=self._entry(cause).beat_of_effects if cause and wording != UNSAID else None,
            undoable=undoable,
            holds_dice=self._final or has_card,
            has_card=has_card,
            quiet=quiet,
            request_key=self.actor.request_key,
        )
        if unnamed:
            entry.seat, entry.for_seat_id, entry.actor_name, entry.request_key = None, None, "", ""
        self._final = False
        self._entries.append(entry)
        self._save(entry)
        return entry

    def log_in_bulk(self, write: Callable[[], object]) -> None:
        """`write` runs once the entries are stored, and gives them more changes in SQL.

        That is for thousands of rows, so this act then holds neither all its rows nor its changes.
        """
        self._in_bulk.append(write)

    @property
    def changed(self) -> bool:
        """Whether there is anything to log."""
        return bool(self._added) or any(self._differs(*held) for held in self._rows.values())

    @property
    def has_logged(self) -> bool:
        return bool(self._entries)

    def _done_already(self) -> Entry | None:
        key, seat_id = self.actor.request_key, self.actor.seat_id
        if not key or (self._seen and self._seen.unused_key == key):
            return None
        same = self.campaign.entries.filter(request_key=key)
        own = [
            each for each in same if each.seat_id == seat_id and each.action in (self._action, "")
        ]
        return max(own, key=lambda entry: entry.seq, default=None)

    def _entry(self, seq: int) -> Entry:
        if seq not in self._causes:
            own = [entry for entry in self._entries if entry.seq == seq]
            [self._causes[seq]] = own or _by_seq(self.campaign.pk, seq)
        return self._causes[seq]

    def _differs(self, row: Tracked, before: State) -> bool:
        after = row.row()
        return after != before and row.state(after) != row.state(before)

    def _track(self, row: Tracked) -> None:
        self._rows[type(row), row.pk] = row, row.row()

    def _save(self, entry: Entry) -> None:
        added = set(map(id, self._added))
        for key, (row, before) in self._rows.items():
            after = row.row()
            columns = [name for name in after if after[name] != before[name]]
            row.check_columns(columns)
            changes: list[Change] = []
            relied = row.paths_of(self._relied) if self._relied else []
            if id(row) in added:
                changes = [Change(op=Change.Op.ADD, after=row.state(after))]
            elif relied or set(columns) - set(row.unlogged):
                state = row.state(after)
                changes = [*differences(row.state(before), state), *reliances(state, relied)]
            for change in changes:
                change.entry, change.model, change.row = entry, row.label(), row.pk
                change.version = row.record_version
            self._changes += changes
            if columns and row is not self.campaign:
                row.save(update_fields=columns)
            if columns or changes:
                self._written[key] = after
            if changes and (seq := row.card_seq()) and seq < self._entries[0].seq:
                self._revised.add(seq)
            self._rows[key] = row, after
        self._added.clear()
        self._relied.clear()

    def _commit(self) -> Entry | None:
        if self._typed:
            self._typed.check_all_used()
        if self.changed:
            raise RuntimeError("An action changed the game without logging it.")
        if not self._entries:
            return None
        Entry.objects.bulk_create(self._entries)
        shorten(self._changes)
        Change.objects.bulk_create(self._changes)
        for write in self._in_bulk:
            write()
        if self._revised:
            self.campaign.entries.filter(seq__in=self._revised).update(revised=self.campaign.seq)
        row = self.campaign.row()
        self.campaign.save(update_fields=[key for key in row if row[key] != self._stored[key]])
        commit = Commit(row, self._entries, self._changes, self._written, self._revised)
        wake(self.campaign.pk, self.campaign.seq, None if self._in_bulk else commit)
        return self._entries[-1]


@dataclass(frozen=True)
class Action(Generic[Arguments]):
    body: Callable[Concatenate[Act, Arguments], None]
    by: tuple[Role, ...]
    game: Game | None
    when_closed: bool
    stored_as: str = ""  # its name in the log, once its function has been renamed

    @property
    def name(self) -> str:
        return self.stored_as or self.body.__name__.lstrip("_")

    @cached_property
    def _guard(self) -> Guard:
        return Guard(self.body)

    def __call__(
        self, actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Entry | None:
        """Do it all or not at all. Returns the last entry, or None if nothing changed."""
        if not (actor.seat_id or actor.name):
            warnings.warn(NAMELESS, DeprecationWarning, stacklevel=2)
        if actor.paced:
            keep_pace(actor.seat_id)
        try:
            with turn_to_write(), transaction.atomic():
                act = Act(actor, self.by, self.name)
                self.check(act.campaign, act.viewer)
                if done := act._done_already():
                    return done
                checked, named = self._guard(args, kwargs)
                with noting(act._relied):
                    self.body(act, *checked, **named)
                return act._commit()
        except SchemaError as error:
            if is_deliberate(error):
                raise explain(error) from error
            raise

    def check(self, campaign: Campaign, viewer: Viewer) -> None:
        if viewer.role not in self.by:
            if viewer.plays:
                raise Forbidden("Only a GM can do that.")
            raise Forbidden("Spectators can watch, but not act.")
        if self.game and not campaign.game.is_edition_of(self.game):
            raise Missing
        if (campaign.archived or campaign.deleted_at) and not self.when_closed:
            raise Refusal("This campaign is archived. A GM can reopen it in its settings.")


def action(
    by: tuple[Role, ...] = PLAYERS,
    game: Game | None = None,
    *,
    when_closed: bool = False,
    stored_as: str = "",
) -> Callable[[Callable[Concatenate[Act, Arguments], None]], Action[Arguments]]:
    """Turn `body(act, …)` into `action(actor, …)`, for these roles and this game."""
    return lambda body: Action(body, by, game, when_closed, stored_as)


def turn_to_write() -> AbstractContextManager[object]:
    """SQLite's waiting writers poll at growing intervals, so under load some would starve."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    return _SQLITE_WRITER if queues else nullcontext()


def _plain(fact: object) -> object:
    """A person is kept by their seat, so that their name can later be withdrawn."""
    if isinstance(fact, Seat):
        return {"seat": fact.pk}
    return fact if isinstance(fact, dict) else str(fact)
