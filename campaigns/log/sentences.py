"""Wording the log. Stored wording can come from an imported file, so it is only ever text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.models import Entry, Seat
from rules.schema import Remark

_FACT = re.compile(r"\{(\w+)\}")
_STRONG = ("who", "name")


def fill(wording: str, facts: Mapping[str, Any], seats: Mapping[int, Seat], *, html: bool) -> str:
    def told(found: re.Match[str]) -> str:
        fact = facts.get(found[1], "")
        if isinstance(fact, dict) and "wording" in fact:
            return fill(fact["wording"], fact["facts"], seats, html=html)
        text = str(seats.get(fact.get("seat", 0), "") if isinstance(fact, dict) else fact)
        if not html:
            return text
        return f"<strong>{escape(text)}</strong>" if found[1] in _STRONG else escape(text)

    translated = _(wording) if wording else ""
    return _FACT.sub(told, escape(translated) if html else translated)


def clause(wording: str, /, **facts: object) -> dict[str, Any]:
    """A sentence that stands as a fact in an entry's wording."""
    return {"wording": wording, "facts": facts}


def clauses(*parts: object) -> dict[str, Any]:
    """Several in a row, without those that are empty."""
    facts = {f"part{at}": part for at, part in enumerate(parts) if part}
    return clause(" ".join(f"{{{name}}}" for name in facts), **facts)


def people(seats: Iterable[int]) -> dict[str, Any]:
    """A list of names, kept by their seats."""
    facts = {f"seat{at}": {"seat": seat} for at, seat in enumerate(seats)}
    return clause(", ".join(f"{{{name}}}" for name in facts), **facts)


def said(remark: Remark) -> str:
    return fill(remark.wording, remark.facts, {}, html=False)


def told(entry: Entry) -> dict[str, Any]:
    """An entry's wording and facts, fit to stand as a fact in another entry."""
    who = {"seat": entry.seat_id} if entry.seat_id else entry.actor_name
    return clause(entry.payload["wording"], **{"who": who, **entry.payload["facts"]})


def seats_in(entry: Entry) -> set[int]:
    """Everyone whom its sentence names."""

    def named(fact: Any) -> Iterable[int]:
        if isinstance(fact, dict) and "wording" in fact:
            for name in _FACT.findall(fact["wording"]):
                yield from named(fact["facts"].get(name))
        elif isinstance(fact, dict) and "seat" in fact:
            yield fact["seat"]

    return set(named(told(entry)))


def as_text(entry: Entry, seats: Mapping[int, Seat]) -> str:
    return fill(**told(entry), seats=seats, html=False)


def as_html(entry: Entry, seats: Mapping[int, Seat]) -> SafeString:
    return mark_safe(fill(**told(entry), seats=seats, html=True))
