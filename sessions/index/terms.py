"""The database's own full-text index: FTS5 on SQLite, and a GIN index on PostgreSQL.

Both are handed words that are folded already, so they find the same. A term begins with its
campaign and its scope, so a search never reads what other campaigns hold.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from sessions.models.index import Passage

MAX_BYTES = 800_000  # PostgreSQL takes a megabyte

_SQLITE = "SELECT rowid FROM passage_terms WHERE passage_terms MATCH %s"
# OFFSET keeps the planner from walking the whole log in order, in search of a rare word.
_POSTGRESQL = """
    SELECT id FROM game_sessions_passage
    WHERE array_to_tsvector(string_to_array(terms, ' ')) @@ %s::tsquery OFFSET 0
"""


class Scope(StrEnum):
    TITLE = "t"
    ROW = "r"
    LOG = "l"
    PERSON = "p"  # a seat in the log, whose name may change or be withdrawn


def term(campaign: int, scope: Scope, word: str | int) -> str:
    return f"{campaign}{scope}{word}{'x' if scope is Scope.PERSON else ''}"


def joined(terms: Iterable[str]) -> str:
    return " ".join(terms).encode()[:MAX_BYTES].decode(errors="ignore").strip()


def matching(wanted: Sequence[Sequence[str]]) -> QuerySet[Passage]:
    """Passages in which, for each group, one of its terms begins a term."""
    sql, form, either, both = {
        "sqlite": (_SQLITE, '"{}"*', " OR ", " AND "),
        "postgresql": (_POSTGRESQL, "'{}':*", " | ", " & "),
    }[connection.vendor]
    query = both.join(f"({either.join(map(form.format, group))})" for group in wanted)
    return Passage.objects.filter(pk__in=RawSQL(sql, [query]))
