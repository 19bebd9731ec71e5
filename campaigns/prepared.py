"""The queries of every tap. Writing one's SQL costs Django more than running it, so it is kept.

This leans on the compiler of the one Django series that we allow, and its test says if that moves.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Model, QuerySet, query

Row = TypeVar("Row", bound=Model)

# Within any integer column's range, and unlike any constant in a query.
_STAND_IN = 2_000_000_000


class Text(str):
    """A string to filter by. Any other string chooses between queries."""


class _Written(Generic[Row]):
    def __init__(self, rows: QuerySet[Row]) -> None:
        self.model, self.db = rows.model, rows.db
        self.compiler: Any = rows.query.get_compiler(rows.db)
        self.sql, self.values = self.compiler.as_sql()
        select, info = self.compiler.select, self.compiler.klass_info
        self.own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        self.names = [column.target.attname for column, *_ in select[self.own]]
        self.converters = self.compiler.get_converters([column for column, *_ in select])
        self.related = query.get_related_populators(info, select, rows.db)  # type: ignore[call-arg]

    def run(self, values: dict[Hashable, Any]) -> list[Row]:
        with connection.cursor() as cursor:
            # PostgreSQL takes a list as one value, and a list can't be looked up.
            given = [each if type(each) is list else values.get(each, each) for each in self.values]
            cursor.execute(self.sql, given)
            found = cursor.fetchall()
        return [self._row(each) for each in self.compiler.apply_converters(found, self.converters)]

    def _row(self, columns: list[Any]) -> Row:
        row = self.model.from_db(self.db, self.names, columns[self.own])
        for relation in self.related:
            relation.populate(columns, row)
        for name, at in self.compiler.annotation_col_map.items():
            setattr(row, name, columns[at])
        return row


def _stand_in(at: int, argument: Hashable) -> Hashable:
    if type(argument) is int:
        return _STAND_IN + at
    return f"stand-in {at}" if type(argument) is Text else argument


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Run `build(*arguments)`, which may use its ints and `Text`s only as values to filter by.

    Other arguments, such as a model, choose between queries.
    """

    @lru_cache(maxsize=256)
    def written(*shape: Hashable) -> _Written[Row]:
        return _Written(build(*shape))

    def run(*arguments: Hashable) -> list[Row]:
        if any(type(each) is int and abs(each) >= _STAND_IN for each in arguments):
            # Django knows which of these a column can't hold.
            return list(build(*arguments))
        shape = [_stand_in(at, each) for at, each in enumerate(arguments)]
        pairs = zip(shape, arguments, strict=True)
        try:
            return written(*shape).run({key: each for key, each in pairs if key is not each})
        except EmptyResultSet:
            return []

    return run
