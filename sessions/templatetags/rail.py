"""What the GM's rail says of a Grimwild PC."""

from typing import Any

from django import template

from characters.models import Character
from rules.grimwild.catalogue import FREE_PUSH
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import TrackerKind
from rules.grimwild.trackers import TENET_STATES, Talent

register = template.Library()


@register.simple_tag
def at_a_glance(pc: Character) -> dict[str, Any]:
    sheet = pc.typed(Sheet)
    return {
        "wises": [wise for each in sheet.backgrounds for wise in each.wises if wise],
        "talents": [(talent.name, _uses(talent, pc.level)) for talent in sheet.talents],
    }


def _uses(talent: Talent, level: int) -> list[str]:
    return [
        f"{each.value}d"
        if each.kind is TrackerKind.POOL
        else f"{each.value}/{talent.size(each, level)}"
        for each in talent.trackers
        if each.kind in (TrackerKind.POOL, TrackerKind.POINTS)
        if each.id not in (FREE_PUSH, *TENET_STATES)
    ]
