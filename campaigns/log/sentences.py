"""Wording the log. Stored wording can come from an imported file, so it is only ever text."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.models import Entry, Seat
from rules.schema import Path, Remark

_FACT = re.compile(r"\{(\w+)\}")
_STRONG = ("who", "name")
_PLUMBING = ("trackers", "value", "lines")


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


def said(remark: Remark) -> str:
    return fill(remark.wording, remark.facts, {}, html=False)


def told(entry: Entry) -> dict[str, Any]:
    """An entry's wording and facts, fit to stand as a fact in another entry."""
    who = {"seat": entry.seat_id} if entry.seat_id else entry.actor_name
    return clause(entry.payload["wording"], **{"who": who, **entry.payload["facts"]})


def as_text(entry: Entry, seats: Mapping[int, Seat]) -> str:
    return fill(**told(entry), seats=seats, html=False)


def as_html(entry: Entry, seats: Mapping[int, Seat]) -> SafeString:
    return mark_safe(fill(**told(entry), seats=seats, html=True))


def name_of(state: Any, path: Path) -> str:
    """A path in a player's words, with items called by their names: "talents › Bulwark › notes"."""
    words = []
    for at, step in enumerate(path):
        if isinstance(state, list):
            item = next(
                (each for each in state if isinstance(each, dict) and each.get("id") == step), None
            )
            if item is None:
                words.append(str(int(step) + 1) if step in "012" else "")
            elif not _is_its_title(item, path[at + 1 :]):
                words.append(title_of(item))
            state = item
        else:
            plumbing = step in _PLUMBING or (step == "text" and at > 0)
            words.append("" if plumbing else step.removesuffix("_id"))
            state = state.get(step) if isinstance(state, dict) else None
    return " › ".join(word.replace("_", " ") for word in words if word)


def _is_its_title(item: Mapping[str, Any], rest: Path) -> bool:
    """An item that goes by its text can't lend that name to a change of the text."""
    return list(rest) == ["text"] and title_of(item) == title_of({"text": item["text"]})


def title_of(item: Mapping[str, Any]) -> str:
    titles = (item.get(key) for key in ("name", "label", "target", "title", "text"))
    return Truncator(str(next(filter(None, titles), ""))).chars(40)


def shown(value: Any) -> str:
    """A stored value as the history shows it."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, dict):
        return " · ".join(
            shown(each)
            for key, each in sorted(value.items())  # PostgreSQL keeps keys in an order of its own
            if key not in ("id", "key") and each and isinstance(each, str)
        )
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "—" if value in (None, "") else str(value)
