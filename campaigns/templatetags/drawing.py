"""Icons, dice, pips and the like."""

from datetime import datetime
from fractions import Fraction

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from campaigns.log import sentences
from campaigns.web import markup
from campaigns.web.markdown import render_markdown

register = template.Library()
register.simple_tag(markup.icon)
register.filter(sentences.said)
register.filter("markdown", render_markdown)

MAX_PIPS = 8


@register.simple_tag
def die(face: int, sides: int = 6, state: str = "", title: str = "") -> str:
    label = f"{title}: {face}" if title else f"d{sides}: {face}"
    return format_html(
        '<span class="die d{} {}" data-face="{}" role="img" aria-label="{}">{}</span>',
        sides,
        state,
        face,
        label,
        face,
    )


@register.simple_tag
def blank_dice(count: int) -> str:
    drawn = mark_safe('<i class="die d6 blank"></i>' * min(count, 12))
    return format_html('<span class="dice small pool-dice">{}<b>{}d</b></span>', drawn, count)


@register.simple_tag
def pips(style: str, label: str, held: int, most: int) -> str:
    """A count to look at: {% pips "spark" _("Spark") sheet.spark 2 %}."""
    dots = format_html_join(
        "",
        '<i class="pip{}"></i>',
        ((" on" if at < held else "",) for at in range(max(held, most))),
    )
    reading = _("%(label)s %(held)s of %(most)s") % {"label": label, "held": held, "most": most}
    return format_html(
        '<span class="pips {}" role="img" aria-label="{}" title="{}">{}{}</span>',
        *(style, reading, reading, markup.icon(style), dots),
    )


@register.simple_tag
def qr(url: str) -> str:
    code = segno.make(url, micro=False).svg_data_uri(border=2, scale=8)
    return format_html('<img class="qr" src="{}" alt="{}">', code, _("QR code of the link"))


@register.filter
def moment(at: datetime | None, style: str = "full") -> str:
    return markup.moment(at, style) if at else ""


@register.filter
def percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "<0.1%" if chance < Fraction(1, 2) else ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")
