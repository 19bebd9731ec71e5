"""A row's fields and their values, in the words of the table."""

import re
from datetime import date, datetime
from enum import Enum
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import formats
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Documented, Logged, Tracked
from rules.paths import agree
from rules.schema import Item, Path, Record
from rules.terms import Term

NOTHING = "—"
# What an item goes by, best first, and then the rest of what a person typed into it.
_TITLES = ("name", "label", "target", "title", "text")
_TYPED = (*_TITLES, "feelings", "notes", "summary", "benefits", "giver", "duration")
_PLUMBING = ("id", "key", "version", "character", "threat")


class Spot:
    """One field of one row, or one item of a list."""

    def __init__(self, row: Tracked, path: Path) -> None:
        self.row, self.path = row, path
        self.column = next(
            (each for each in row._meta.concrete_fields if (each.attname,) == path), None
        )
        # What stands at each step of the path, or None from where it has been removed.
        self.held: list[Any] = []
        self.holders: list[Any] = []
        found: Any = row.record if isinstance(row, Documented) and not self.column else row
        for step in path:
            self.holders.append(found)
            self.held.append(found := _step(found, step))

    @cached_property
    def term(self) -> Term:
        """With its name filled in."""
        terms = self.row.terms | (self.row.schema.terms if self.row.schema else {})
        if isinstance(self.row, Documented):
            terms |= self.row.record.own_terms()
        patterns = {tuple(pattern.split("/")): term for pattern, term in terms.items()}
        for pattern, term in patterns.items():
            whole = len(pattern) == len(self.path)
            within = term.bookkeeping and len(pattern) < len(self.path)
            if (whole or within) and agree(pattern, self.path):
                found = [self._word(at) for at, step in enumerate(pattern) if step == "*"]
                name = term.name.format(*found)
                # A talent's one pool bears its name, which needn't be said twice.
                return term._replace(name=re.sub(r"^(.+) \(\1\)$", r"\1", name))
        is_link = self.path[-1] in _PLUMBING or bool(self.column and self.column.is_relation)
        return Term(self._own_name(), bookkeeping=is_link)

    @property
    def title(self) -> str:
        """Its name with its owner's: "Wren’s notes on Mighty"."""
        if isinstance(self.row, Campaign):
            return self.term.name
        return _("%(owner)s’s %(field)s") % {"owner": self.row, "field": self.term.name}

    def shown(self, value: Any) -> str:
        if value in (None, ""):
            return NOTHING
        holder = self.holders[-1]
        kind = getattr(holder, "kind", "") if self.path[-1] == "value" else ""
        if isinstance(value, bool) or kind == "toggle":
            return self.term.states[bool(value)]
        if isinstance(value, int) and self.column and self.column.is_relation:
            others = self.column.related_model._default_manager  # type: ignore[union-attr]
            return str(others.filter(pk=value).first() or NOTHING)
        if isinstance(value, int):
            return f"{value}{'d' if kind == 'pool' else self.term.unit}"
        if isinstance(value, dict):
            typed = (value[key] for key in _TYPED if value.get(key))
            return " · ".join(typed) or _("a blank one")
        if isinstance(value, list):
            return ", ".join(map(self.shown, value)) or NOTHING
        if isinstance(self.column, models.DateTimeField):
            campaign = self.row.campaign if isinstance(self.row, Logged) else self.row
            assert isinstance(campaign, Campaign)
            at = datetime.fromisoformat(value).astimezone(campaign.zone)
            return formats.date_format(at, "j F Y, H:i T")
        if isinstance(self.column, models.DateField):
            return formats.date_format(date.fromisoformat(value), "j F Y")
        if self.column and self.column.choices:
            return str(dict(self.column.flatchoices).get(value, value))
        return _spaced(value) if self.is_choice else str(value)

    @property
    def is_choice(self) -> bool:
        """Whether it holds one of a few set words, rather than typed text."""
        return isinstance(self.held[-1], Enum) or bool(self.column and self.column.choices)

    def _own_name(self) -> str:
        """For a field that has no term: its own name, and the item that it is part of."""
        if self.column:
            return str(self.column.verbose_name)
        holder, step = self.holders[-1], self.path[-1]
        if isinstance(holder, list):
            return f"{_spaced(self.path[-2])} {self._word(-1)}".strip()
        field = type(holder).model_fields.get(step) if isinstance(holder, Record) else None
        if field and field.title:
            return _("the setting “%(title)s”") % {"title": field.title}
        if isinstance(holder, Item) or holder is None:
            return _("%(field)s for %(item)s") % {"field": _spaced(step), "item": self._word(-2)}
        return _spaced(step)

    def _word(self, at: int) -> str:
        """One step of the path: an item by its title, and a stat or a Resource by its name."""
        item, holder = self.held[at], self.holders[at]
        if isinstance(holder, Record):
            return capfirst(_spaced(self.path[at]))
        if item is None:
            return _("(since removed)")
        if not isinstance(item, Item):
            return ""
        title = next(filter(None, (vars(item).get(key) for key in _TITLES)), "")
        return Truncator(title).chars(40) if title else _("(unnamed)")


def _step(holder: Any, step: str) -> Any:
    if not isinstance(holder, list):
        return getattr(holder, step, None)
    keys = (each.id if isinstance(each, Item) else str(at) for at, each in enumerate(holder))
    return next((each for key, each in zip(keys, holder, strict=True) if key == step), None)


def _spaced(word: str) -> str:
    return word.replace("_", " ")
