"""Icons, dice, pips and the like."""

from datetime import datetime
from fractions import Fraction
from functools import lru_cache

import segno
from django import template

from campaigns.log import sentences
from campaigns.web import markup
from campaigns.web.markdown import render_markdown

register = template.Library()
register.simple_tag(markup.icon)
register.filter(sentences.said)
register.filter("markdown", render_markdown)

MAX_PIPS = 8
MAX_BOXES = 12


@register.simple_tag
@lru_cache(maxsize=1024, typed=True)
def die(face: int, sides: int = 6, state: str = "", title: str = "") -> str:
    return markup.draw("ui/pieces/die.html", face=face, sides=sides, state=state, title=title)


def lit(held: int, most: int) -> list[bool]:
    """For each pip, whether it is on."""
    return [at < held for at in range(max(held, most))]


@register.simple_tag
def pips(style: str, label: str, held: int, most: int) -> str:
    """A count to look at: {% pips "spark" _("Spark") sheet.spark 2 %}."""
    return markup.piece(
        "ui/pieces/pips.html", style=style, label=label, held=held, most=most, pips=lit(held, most)
    )


@register.simple_tag
def gauge(left: int, full: int, bar: bool = False) -> str:
    """So many out of so many, as filled and empty boxes, or as a bar if those are too many."""
    full = max(left, full)
    boxes = lit(left, full) if full <= MAX_BOXES and not bar else []
    return markup.piece("ui/pieces/gauge.html", left=left, full=full, boxes=boxes)


@register.simple_tag
def qr(url: str) -> str:
    code = segno.make(url, micro=False).svg_data_uri(border=2, scale=8)
    return markup.draw("ui/pieces/qr.html", code=code)


@register.filter
def moment(at: datetime | None, style: str = "full") -> str:
    return markup.moment(at, style) if at else ""


@register.filter
def percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "<0.1%" if chance < Fraction(1, 2) else ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")
