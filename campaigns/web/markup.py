"""The smallest pieces of a page. They are drawn hundreds of times, so they skip the templates."""

import json
from datetime import UTC, datetime
from functools import cache, lru_cache
from urllib.parse import urlencode

from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

_FORMATS = {"time": "%H:%M", "date": "%Y-%m-%d", "full": "%Y-%m-%d %H:%M UTC"}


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


@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="glyph" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


def tag(text: str, style: str = "", title: str = "") -> SafeString:
    titled = format_html(' title="{}"', title) if title else ""
    return format_html('<span class="tag {}"{}>{}</span>', style, titled, text)


def moment(at: datetime, style: str = "full") -> SafeString:
    """A time in UTC, which the browser puts into the viewer's own zone."""
    at = at.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        at.strftime("%Y-%m-%dT%H:%M:%SZ"),
        style,
        at.strftime(_FORMATS[style]),
    )
