"""Drawing the small pieces of a page from their templates, and the attributes of its buttons."""

import json
from datetime import UTC, datetime
from functools import cache, lru_cache
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.live.drawings import drawn

_FORMATS = {
    "time": "%H:%M",
    "date": "%Y-%m-%d",
    "full": "%Y-%m-%d %H:%M UTC",
    "clock": "%H:%M UTC",
    "weekday": "%a",
    "day": "%d",
    "month": "%b",
}


@lru_cache(maxsize=8192)
def route(campaign_id: int, name: str, *args: object) -> str:
    return reverse(name, args=[campaign_id, *args])


def post(campaign_id: int, name: str, /, *args: object, **values: object) -> SafeString:
    """The attributes of a button that calls an action."""
    url = route(campaign_id, name, *args)
    if not values:
        return format_html('hx-post="{}"', url)
    return format_html('hx-post="{}" hx-vals="{}"', url, json.dumps(values, separators=(",", ":")))


def opens(campaign_id: int, name: str, /, *args: object, **values: object) -> SafeString:
    """The attributes of a button that opens a tray."""
    query = "?" + urlencode(values) if values else ""
    return format_html(
        'hx-get="{}{}" aria-haspopup="dialog"', route(campaign_id, name, *args), query
    )


def draw(template: str, /, **values: object) -> SafeString:
    """A template without the space around it, which would show in a line of text."""
    return mark_safe(render_to_string(template, values).strip())


def piece(template: str, /, **values: object) -> SafeString:
    """The same, kept for the next time. Pass plain values, never a row: their repr is the key."""
    return drawn((template, values), lambda: draw(template, **values))


@cache
def icon(name: str) -> SafeString:
    return draw("ui/pieces/icon.html", name=name)


@lru_cache(maxsize=1024)
def moment(at: datetime, style: str = "full") -> SafeString:
    """A time in UTC, which the browser puts into the viewer's own zone."""
    at = at.astimezone(UTC)
    instant, reading = at.strftime("%Y-%m-%dT%H:%M:%SZ"), at.strftime(_FORMATS[style])
    return draw("ui/pieces/moment.html", instant=instant, style=style, reading=reading)
