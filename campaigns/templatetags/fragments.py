"""Putting live fragments and the feed into a page, exactly as the stream will send them."""

from django import template
from django.template import Context
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.live import assets
from campaigns.live.screens import screens_at
from campaigns.live.stamps import stamp_of
from campaigns.log import feed
from campaigns.models import Tracked
from campaigns.web import markup

register = template.Library()


@register.simple_tag(takes_context=True)
def fragment(context: Context, name: str, row: Tracked | None = None) -> str:
    table = context["table"]
    return screens_at(table).fragments[name].render(table, context["viewer"], row)


@register.simple_tag(takes_context=True, name="feed")
def draw_feed(context: Context) -> str:
    table, viewer = context["table"], context["viewer"]
    articles = feed.beats(table, viewer, feed.latest(table, viewer))
    return markup.draw("campaigns/feed.html", articles=articles.values(), length=feed.FEED_LENGTH)


@register.simple_tag(takes_context=True)
def cursor_stamp(context: Context) -> str:
    return stamp_of(feed.last_logged(context["table"]))


@register.simple_tag
def current_assets() -> str:
    return assets.current()


@register.simple_tag
def script_words() -> str:
    """What the scripts say, so that it is translated with the rest."""
    words = {
        "dirty": _("Editing"),
        "saving": _("Saving…"),
        "saved": _("Saved"),
        "failed": _("Not saved"),
        "broken": _("Something went wrong, and that wasn’t saved. Try again."),
        "tooLarge": _("That is too much. A note holds 50,000 characters, and an upload 200 MB."),
        "unreachable": _(
            "No answer from the server, so that may not have counted. Trying again is safe."
        ),
        "lost": _("The server is back, but this didn’t count:"),
        "sendAgain": _("The server is back. Send this again: it won’t count twice."),
        "connected": _("Connected"),
        "away": _("Not connected"),
        "uploading": _("Uploading…"),
        "reading": _("Reading the file…"),
        "hugePicture": _("A picture can be at most 40 MB."),
        "handout": _("A handout"),
        "copied": _("Copied."),
    }
    return json_script(words, "words")


@register.simple_tag(takes_context=True)
def recent_entries(context: Context, count: int) -> list[SafeString]:
    table, viewer = context["table"], context["viewer"]
    return list(feed.beats(table, viewer, feed.latest(table, viewer)[:count]).values())
