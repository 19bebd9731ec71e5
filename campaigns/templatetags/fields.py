"""Controls that edit one field of a row. For someone who may not edit it, they only show it."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.actions.editing import as_typed, read
from campaigns.models import Tracked
from campaigns.templatetags.drawing import MAX_PIPS
from campaigns.web import markup

register = template.Library()


class _Spot:
    """One field of one row, as the template's viewer may use it."""

    def __init__(self, context: Context, row: Tracked, steps: Iterable[object]) -> None:
        self.joined = "/".join(map(str, steps))
        self.row, self.path = row, tuple(self.joined.split("/"))
        self.campaign_id = context["campaign"].pk
        self.editable = not context.get("read_only") and row.may_edit(context["viewer"], self.path)
        self.id = f"{context.get('id_prefix', '')}{row.label()}-{row.pk}-{'-'.join(self.path)}"

    @property
    def value(self) -> Any:
        return read(self.row, self.path)

    def post(self, name: str, **values: object) -> SafeString:
        return markup.post(
            self.campaign_id, name, self.row.label(), self.row.pk, self.joined, **values
        )


@register.simple_tag(takes_context=True)
def field(
    context: Context,
    row: Tracked,
    *steps: object,
    label: str,
    kind: str = "text",
    words: str = "",
    choices: Iterable[str] = (),
    hint: str = "",
) -> str:
    """A field that saves itself. `kind` is text, note or number; `words` names a datalist."""
    spot = _Spot(context, row, steps)
    value = as_typed(spot.value)
    if not spot.editable:
        shown = '<div class="field read"><span>{}</span><p>{}</p></div>'
        return format_html(shown, label, value) if value else ""
    hint = hint or (_("Pick or type") if words else "")
    more = format_html_join(
        "", ' {}="{}"', [pair for pair in (("list", words), ("placeholder", hint)) if pair[1]]
    )
    if choices:
        listed = dict.fromkeys([*map(str, choices), value])
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            (
                (each, " selected" if each == value else "", each[:1].upper() + each[1:])
                for each in listed
            ),
        )
        control = format_html('<select id="{}" name="value">{}</select>', spot.id, options)
    elif kind == "note":
        control = format_html(
            '<textarea id="{}" name="value"{}>\n{}</textarea>', spot.id, more, value
        )
    else:
        control = format_html(
            '<input id="{}" name="value" type="{}" value="{}" autocomplete="off"{}>',
            spot.id,
            kind,
            value,
            more,
        )
    return format_html(
        '<form class="field" id="{0}-form" {1} data-saves><label for="{0}">{2}</label>{3}'
        '<span class="field-state" aria-live="polite" hx-morph-skip></span></form>',
        *(spot.id, spot.post("edit"), label, control),
    )


@register.simple_tag(takes_context=True)
def toggle(
    context: Context, row: Tracked, *steps: object, label: str, name: str = "", style: str = ""
) -> str:
    """A flag as a button that is pressed in or not. `name` is its accessible name."""
    spot = _Spot(context, row, steps)
    on = bool(spot.value)
    if not spot.editable:
        return markup.tag(name or label, style) if on else ""
    return format_html(
        '<button class="small toggle {}" aria-pressed="{}" aria-label="{}" {}>{}</button>',
        *(style, str(on).lower(), name or label, spot.post("edit", value=int(not on)), label),
    )


@register.simple_tag(takes_context=True)
def counter(
    context: Context,
    row: Tracked,
    *steps: object,
    label: str,
    style: str = "",
    most: int | None = None,
) -> str:
    """A number with − and +."""
    spot = _Spot(context, row, steps)
    count = format_html(
        "<b>{}</b>{}", spot.value, "" if most is None else format_html("<small>/{}</small>", most)
    )
    if spot.editable:
        button = '<button {} aria-label="{}">{}</button>'
        less = format_html(
            button, spot.post("less"), _("%(label)s: one less") % {"label": label}, "−"
        )
        more = format_html(
            button, spot.post("more"), _("%(label)s: one more") % {"label": label}, "+"
        )
        count = less + count + more
    return format_html(
        '<div class="counter {}" role="group" aria-label="{} {}"><span>{}</span>{}</div>',
        style,
        label,
        spot.value,
        label,
        count,
    )


@register.simple_tag(takes_context=True)
def tappable_pips(context: Context, row: Tracked, *steps: object, label: str, most: int) -> str:
    """Pips to tap: a full one spends, and an empty one gains."""
    spot = _Spot(context, row, steps)
    held = spot.value
    if max(most, held) > MAX_PIPS:
        return counter(context, row, *steps, label=label, most=most)
    if spot.editable:
        pip = '<button class="pip{}" {} aria-label="{}"></button>'
        on = format_html(pip, " on", spot.post("less"), _("%(label)s: one less") % {"label": label})
        off = format_html(pip, "", spot.post("more"), _("%(label)s: one more") % {"label": label})
    else:
        on, off = (format_html('<i class="pip{}"></i>', state) for state in (" on", ""))
    reading = _("%(label)s %(held)s of %(most)s") % {"label": label, "held": held, "most": most}
    return format_html(
        '<span class="pips" role="{}" aria-label="{}">{}</span>',
        "group" if spot.editable else "img",
        reading,
        SafeString(on * held + off * (most - held)),
    )


@register.simple_tag(takes_context=True)
def add_button(context: Context, row: Tracked, *steps: object, label: str) -> str:
    spot = _Spot(context, row, steps)
    button = '<button class="small" data-adds {}>{}{}</button>'
    return (
        format_html(button, spot.post("add"), markup.icon("plus"), label) if spot.editable else ""
    )


@register.simple_tag(takes_context=True)
def remove_button(context: Context, row: Tracked, *steps: object, label: str) -> str:
    spot = _Spot(context, row, steps)
    button = '<button class="icon quiet small" {0} aria-label="{1}" title="{1}">{2}</button>'
    return (
        format_html(button, spot.post("remove"), label, markup.icon("remove"))
        if spot.editable
        else ""
    )


@register.simple_tag
def datalist(name: str, words: Iterable[object]) -> str:
    options = format_html_join("", '<option value="{}">', ((word,) for word in words))
    return format_html('<datalist id="{}">{}</datalist>', name, options)
