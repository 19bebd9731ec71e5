"""Controls that edit one field of a row. For someone who may not edit it, they only show it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.actions.editing import as_typed, read
from campaigns.models import Tracked
from campaigns.prose.comments import as_seen
from campaigns.templatetags.drawing import MAX_PIPS, lit
from campaigns.web import markup

register = template.Library()


class _Field:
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

    def less_and_more(self) -> dict[str, SafeString]:
        """Every tap counts, however slow the answer to the last one."""
        return {
            name: format_html('{} hx-sync="queue all"', self.post(name))
            for name in ("less", "more")
            if self.editable
        }


def _options(choices: Iterable[str], value: str) -> list[tuple[str, str]]:
    """Each value with its name, which a mapping gives. What stands there now is always one."""
    named = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    options = {str(each): str(name) for each, name in named.items()}
    options.setdefault(value, value)
    return list(options.items())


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
    target = _Field(context, row, steps)
    value, is_prose = as_typed(target.value), target.path[0] in row.prose
    if is_prose:
        value = as_seen(value, context["viewer"])
        hint = hint or _("Markdown works here, and [[ links to a name.")
    if not target.editable:
        if not value:
            return ""
        return markup.piece("ui/controls/read_field.html", label=label, value=value)
    return markup.piece(
        "ui/controls/field.html",
        id=target.id,
        saves=target.post("edit"),
        label=label,
        value=value,
        kind=kind,
        links=is_prose,
        words=words,
        choices=_options(choices, value) if choices else [],
        hint=hint or (_("Pick or type") if words else ""),
    )


@register.simple_tag(takes_context=True)
def toggle(
    context: Context, row: Tracked, *steps: object, label: str, name: str = "", style: str = ""
) -> str:
    """A flag as a button that is pressed in or not. `name` is its accessible name."""
    target = _Field(context, row, steps)
    on = bool(target.value)
    flips = target.post("edit", value=int(not on)) if target.editable else ""
    return markup.piece(
        "ui/controls/toggle.html", on=on, flips=flips, label=label, name=name or label, style=style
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
    target = _Field(context, row, steps)
    return markup.piece(
        "ui/controls/counter.html",
        label=label,
        style=style,
        held=target.value,
        most=most,
        **target.less_and_more(),
    )


@register.simple_tag(takes_context=True)
def tappable_pips(
    context: Context, row: Tracked, *steps: object, label: str, most: int, small: bool = False
) -> str:
    """Pips to tap: a full one spends, and an empty one gains."""
    target = _Field(context, row, steps)
    held = target.value
    if max(most, held) > MAX_PIPS:
        return counter(context, row, *steps, label=label, most=most)
    return markup.piece(
        "ui/controls/pip_runs.html" if small else "ui/controls/tappable_pips.html",
        label=label,
        held=held,
        most=most,
        pips=lit(held, most),
        **target.less_and_more(),
    )


@register.simple_tag(takes_context=True)
def add_button(context: Context, row: Tracked, *steps: object, label: str) -> str:
    target = _Field(context, row, steps)
    if not target.editable:
        return ""
    return markup.piece("ui/controls/add_button.html", adds=target.post("add"), label=label)


@register.simple_tag(takes_context=True)
def remove_button(context: Context, row: Tracked, *steps: object, label: str) -> str:
    target = _Field(context, row, steps)
    if not target.editable:
        return ""
    return markup.piece(
        "ui/controls/remove_button.html", removes=target.post("remove"), label=label
    )


@register.simple_tag
def datalist(name: str, words: Iterable[object]) -> str:
    return markup.piece("ui/controls/datalist.html", name=name, words=list(map(str, words)))
