"""Undoing an entry that made thousands of rows, in a few statements.

Nothing can stand in the way of a row that play has never touched since it was made. So those go,
or come back, in SQL, and `Reversal` looks only at the rest.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from campaigns.acting import Act
from campaigns.log.labels import logged_models
from campaigns.models import Change, Entry, Kind, Logged

MANY = 50  # changes in one entry

_BY_UNDO = Q(path="removed", entry__kind=Kind.UNDO)


def _models() -> dict[str, type[Logged]]:
    return {label: model for label, model in logged_models().items() if model.comes_in_bulk}


def rows_among(changes: Iterable[Change]) -> dict[str, set[int]]:
    """By model, for those that come in bulk."""
    labels, found = _models(), defaultdict(set)
    for change in changes:
        if change.model in labels:
            found[change.model].add(change.row)
    return found


def large(entries: QuerySet[Entry]) -> list[Entry]:
    counts = Change.objects.filter(entry__in=entries).order_by().values("entry")
    ids = counts.annotate(changes=Count("pk")).filter(changes__gt=MANY).values("entry")
    return list(Entry.objects.filter(pk__in=ids))


def singled_out(entry: Entry) -> Q:
    """The changes of a large entry that must still be looked at one by one."""
    same_row = Change.objects.filter(model=OuterRef("model"), row=OuterRef("row"))
    played_with = Exists(same_row.exclude(path="").exclude(_BY_UNDO))
    whole = Q(path="removed", after=True) if entry.kind == Kind.UNDO else Q(path="")
    return Q(entry=entry) & (~Q(model__in=_models()) | ~whole | Q(played_with))


class Bulk:
    """The changes of a large entry, other than those that were `singled_out`."""

    def __init__(self, entry: Entry, singled: Iterable[Change]) -> None:
        self.changes = entry.changes.exclude(pk__in=[each.pk for each in singled]).order_by()
        self.removes = entry.kind != Kind.UNDO
        self.rows = [
            model.objects.filter(pk__in=self.changes.filter(model=label).values("row"))
            for label in self.changes.values_list("model", flat=True).distinct()
            for model in [_models()[label]]
        ]

    def apply(self, act: Act) -> None:
        """The next entry logs it."""
        for rows in self.rows:
            if not self.removes:
                rows.model.check_room(act.campaign.pk, rows.count())
            rows.update(removed=self.removes)
        act.log_in_bulk(partial(self._log, act.campaign.entries.filter(seq=act.next_seq)))

    def check(self, act: Act) -> None:
        for rows in self.rows:
            rows.model.check_undone_in_bulk(act.campaign, rows, removed=self.removes)

    def _log(self, undo: QuerySet[Entry]) -> None:
        # The ORM has no INSERT … SELECT.
        select, values = self.changes.values(
            "pk", "model", "row", "version"
        ).query.sql_with_params()
        before_and_after = "'false', 'true'" if self.removes else "'true', 'false'"
        with connection.cursor() as cursor:
            cursor.execute(
                f"""
                INSERT INTO {Change._meta.db_table}
                    (entry_id, model, "row", version, path, op, position, "before", "after")
                SELECT %s, model, "row", version, 'removed', 'set', 0, {before_and_after}
                FROM ({select}) AS undone ORDER BY pk
                """,
                [undo.get().pk, *values],
            )
