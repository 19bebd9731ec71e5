"""An action that adds thousands of rows, without holding the database while it does.

It runs twice over. Its draft holds no lock: it writes the new rows and their changes aside, as a
job. Its ending is an ordinary action, which takes them all in with a statement for each model.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Concatenate

from django.db import transaction
from django.db.models import Q

from campaigns.acting import Act, Action, Actor, Arguments, Row, turn_to_write
from campaigns.games import Game
from campaigns.jobs import ROWS_A_TURN, Work
from campaigns.models import Campaign, Change, Entry, Kind, Logged, Role, Tracked

Ending = Callable[[Act], None]


class Draft(Act):
    """Only what it adds is kept. Rows that exist are the ending's to change."""

    def __init__(self, actor: Actor, by: tuple[Role, ...], action: str) -> None:
        with turn_to_write(), transaction.atomic():
            super().__init__(actor, by, action)
        self.work = Work(self.seat.user_id if self.seat else None)
        self._aside = Campaign(name=self.campaign.name, edition=self.campaign.edition)
        self._holder = Entry(seq=1, revised=1, at=self.now, kind=Kind.PLAY, session_number=0)
        self._waiting: dict[type[Logged], list[Logged]] = defaultdict(list)
        self._models: set[type[Logged]] = set()

    def add(self, row: Row) -> Row:
        """The row has no id until the next `write`."""
        row.campaign = self.campaign
        row.check_columns(row.row())
        self._waiting[type(row)].append(row)
        return row

    def write(self) -> None:
        """Put what was added aside."""
        total, done = sum(map(len, self._waiting.values())), 0
        if total and not self._models:
            self.work.begin(self._aside)
            self._holder.campaign, self._holder.payload = self._aside, {}
            self.work.insert([self._holder])
        for model, rows in self._waiting.items():
            self._models.add(model)
            for at in range(0, len(rows), ROWS_A_TURN):
                self._write(rows[at : at + ROWS_A_TURN])
                self.work.reach((done + at) / total)
            done += len(rows)
        self._waiting.clear()

    def _write(self, rows: list[Logged]) -> None:
        changes = [self._creation(row) for row in rows]
        # Marked as removed, since a character's awards are found without asking for the campaign.
        for row in rows:
            row.campaign, row.removed = self._aside, True
        self.work.insert(rows)
        for row, change in zip(rows, changes, strict=True):
            row.campaign, row.removed, change.row = self.campaign, False, row.pk
        self.work.insert(changes)

    def _creation(self, row: Logged) -> Change:
        return Change(
            entry=self._holder,
            model=row.label(),
            op=Change.Op.ADD,
            after=row.state(row.row()),
            version=row.record_version,
        )

    def is_outdated(self, reads: Mapping[type[Tracked], tuple[str, ...]]) -> bool:
        """Whether play has since changed these fields, or any of a model that names none."""
        read = Q()
        for model, paths in reads.items():
            read |= Q(model=model.label()) & (Q(path__in=paths) if paths else Q())
        since = self.campaign.entries.filter(seq__gt=self.campaign.seq)
        return Change.objects.filter(read, entry__in=since).exists()

    def bring_in(self, act: Act) -> bool:
        """Make the rows the campaign's, in the next entry. Returns whether there are any."""
        if not self._models:
            return False
        self.work.finish()
        for model in self._models:
            model.objects.filter(campaign=self._aside).update(campaign=act.campaign, removed=False)
        entry = act.campaign.entries.filter(seq=act.next_seq)
        act.log_in_bulk(lambda: self._holder.changes.update(entry=entry.get()))
        return True


class LongAction(Action[Arguments]):
    def __call__(
        self, actor: Actor, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Entry | None:
        draft = Draft(actor, self.by, self.name)
        self.check(draft.campaign, draft.viewer)
        if done := draft._done_already():
            return done
        checked, named = self._guard(args, kwargs)
        body: Any = self.body
        with draft.work:
            ending: Action[[]] = Action(
                body(draft, *checked, **named), self.by, self.game, self.when_closed, self.name
            )
            draft.write()
            return ending(actor)


def long_action(
    by: tuple[Role, ...], game: Game | None = None
) -> Callable[[Callable[Concatenate[Draft, Arguments], Ending]], Action[Arguments]]:
    """Like `action`, for a `body(draft, …)` that returns its ending."""

    def declare(body: Any) -> Action[Arguments]:
        return LongAction(body, by, game, when_closed=False)

    return declare
