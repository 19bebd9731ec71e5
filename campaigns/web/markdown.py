from html import unescape

import nh3
from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Typed HTML stays text, and no image is fetched from elsewhere.
_PARSER = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable(["table", "strikethrough"])
    .disable("image")
)


def render_markdown(text: str) -> SafeString:
    return mark_safe(nh3.clean(_PARSER.render(text), url_schemes={"http", "https", "mailto"}))


def as_one_line(text: str) -> str:
    """Its words without their markup, for the log."""
    lines = unescape(strip_tags(render_markdown(text))).splitlines()
    return " · ".join(filter(None, map(str.strip, lines)))
