from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

from campaigns.web import markup
from sessions.models import GameSession

register = template.Library()


@register.filter
def day(session: GameSession) -> str:
    """The day that the table lived, which is the same wherever it is read."""
    on = session.day
    return (
        format_html('<time datetime="{}">{}</time>', on.isoformat(), date_format(on, "j F Y"))
        if on
        else ""
    )


@register.filter
def when(session: GameSession | None) -> str:
    """Its time in the reader's own zone, or else its day."""
    if not session:
        return ""
    return markup.moment(session.at) if session.at else day(session)
