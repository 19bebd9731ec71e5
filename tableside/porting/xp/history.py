"""A history of XP, as it is once read: sessions by names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

# What the campaign holds: under each name, the XP of each session by its number.
Held = Mapping[str, Mapping[int | None, int]]


class Part(NamedTuple):
    """One award of those that make up a cell."""

    xp: int
    reason: str = ""
    bonus: bool = False


@dataclass
class Row:
    number: int | None  # None if it has only a date or a title, or is `outside`
    day: date | None = None
    title: str = ""
    outside: bool = False  # XP from outside any session
    xp: dict[str, int] = field(default_factory=dict)  # by name; blank cells are not here
    parts: dict[str, list[Part]] = field(default_factory=dict)  # where they have reasons

    def add(self, name: str, part: Part) -> None:
        if part.xp and (part.reason or part.bonus or name in self.parts):
            self.parts[name] = [*self.parts_of(name), part]
        self.xp[name] = self.xp.get(name, 0) + part.xp

    def parts_of(self, name: str) -> list[Part]:
        return self.parts.get(name) or ([Part(self.xp[name])] if self.xp.get(name) else [])

    def take_in(self, other: "Row") -> None:
        self.day, self.title = self.day or other.day, self.title or other.title
        for name in other.xp:
            for part in other.parts_of(name) or [Part(0)]:
                self.add(name, part)


@dataclass
class History:
    names: dict[str, list[str]]  # each with what else the sheet calls them, such as their player
    rows: list[Row]  # the earliest first
    running: bool = False  # its figures were totals so far, so the first holds all that came before

    def sort(self) -> None:
        """A sheet may have its newest session at the top."""
        self.rows.sort(key=lambda row: (not row.outside, row.number or 0, row.day or date.max))

    def total(self, name: str) -> int:
        return sum(row.xp.get(name, 0) for row in self.rows)

    def summary(self) -> dict[str, Any]:
        rows = [
            {
                "session": row.number,
                "date": row.day and row.day.isoformat(),
                "title": row.title,
                "xp": {name: row.xp.get(name, 0) for name in self.names},
            }
            for row in self.rows
        ]
        return {"rows": rows}
