"""The queries of every tap. Writing one's SQL costs Django more than running it, so it is kept."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

# Within any integer column's range, and unlike any constant in a query.
_STAND_IN = 2_000_000_000


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Run `build(*arguments)`, which may use its int arguments only as values to filter by.

    Other arguments, such as a model, choose between queries. There is no `select_related`.
    """

    @lru_cache(maxsize=256)
    def written(*shape: Hashable) -> tuple[type[Row], str, tuple[Any, ...]]:
        rows = build(*(_STAND_IN + at if each is int else each for at, each in enumerate(shape)))
        return rows.model, *rows.query.sql_with_params()

    def run(*arguments: Hashable) -> list[Row]:
        numbers = {_STAND_IN + at: each for at, each in enumerate(arguments) if type(each) is int}
        if any(abs(number) >= _STAND_IN for number in numbers.values()):
            # Django knows which of these a column can't hold.
            return list(build(*arguments))
        shape = (int if type(each) is int else each for each in arguments)
        try:
            model, sql, values = written(*shape)
        except EmptyResultSet:
            return []
        return list(model._default_manager.raw(sql, [numbers.get(each, each) for each in values]))

    return run
