"""Long lists, a page at a time, and narrowed by what is typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Q, QuerySet
from django.http import QueryDict

from campaigns.web.access import number_in
from rules.limits import MAX_NAME

Row = TypeVar("Row")
MAX_WORDS = 8


@dataclass(frozen=True)
class Page(Generic[Row]):
    """It knows whether another follows, but not how many: counting them costs as the list grows."""

    rows: list[Row]
    number: int
    has_more: bool

    @property
    def previous(self) -> int:
        return self.number - 1

    @property
    def following(self) -> int:
        return self.number + 1 if self.has_more else 0


def page_asked(query: QueryDict) -> int:
    return number_in(query, "page") or 1


def page_of(rows: "QuerySet[Any, Row] | Sequence[Row]", number: int, size: int) -> Page[Row]:
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, len(found) > size)


def typed(query: QueryDict) -> str:
    """What is in the search box."""
    return query.get("q", "").replace("\0", "")[:MAX_NAME]


def holding(text: str, *columns: str) -> Q:
    """Rows that have each word somewhere in these columns, in either case."""
    wanted = Q()
    for word in text.split()[:MAX_WORDS]:
        # SQLite's LIKE knows the case of ASCII letters alone.
        lookup, value = ("icontains", word) if word.isascii() else ("iregex", re.escape(word))
        wanted &= Q(*((f"{column}__{lookup}", value) for column in columns), _connector=Q.OR)
    return wanted
