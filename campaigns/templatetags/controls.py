"""Addresses and button attributes for the campaign that is being drawn."""

from django import template
from django.template import Context
from django.utils.html import format_html

from campaigns.models import Pictured
from campaigns.web import markup

register = template.Library()


@register.simple_tag(takes_context=True, name="route")
def address(context: Context, route: str, *args: object) -> str:
    return markup.route(context["campaign"].pk, route, *args)


@register.simple_tag(takes_context=True)
def picture_url(context: Context, picture: int, small: bool = False) -> str:
    """The display's is relative to its own page, so that no drawing holds its token."""
    on_display = context["viewer"].is_display
    url = f"pictures/{picture}" if on_display else address(context, "picture", picture)
    return f"{url}?small" if small else url


@register.simple_tag(takes_context=True)
def may_picture(context: Context, row: Pictured) -> bool:
    return row.is_played_by(context["viewer"])


@register.simple_tag(takes_context=True)
def post(context: Context, route: str, *args: object, **values: object) -> str:
    return markup.post(context["campaign"].pk, route, *args, **values)


@register.simple_tag(takes_context=True)
def opens(context: Context, route: str, *args: object, **values: object) -> str:
    return markup.opens(context["campaign"].pk, route, *args, **values)


@register.simple_tag
def steps(*parts: object) -> str:
    """A path, built from its steps: {% steps "bonds" bond.id as at %}."""
    return "/".join(map(str, parts))


@register.simple_tag(takes_context=True)
def link(context: Context, route: str, current_on: str = "") -> str:
    """A link's attributes, which say whether it leads to the page that is open."""
    is_open = context["request"].resolver_match.url_name in (route, current_on)
    return format_html(
        'href="{}" aria-current="{}"', address(context, route), "page" if is_open else "false"
    )
