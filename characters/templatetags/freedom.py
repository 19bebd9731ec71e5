from django import template

from rules.freedom.parts import Reserve, Resource, Resources
from rules.freedom.sheet import SUGGESTED_CONDITIONS, Ability, Score, Sheet

register = template.Library()


@register.simple_tag
def terms() -> dict[str, object]:
    return {
        "abilities": list(Ability),
        "resources": list(Resource),
        "conditions": SUGGESTED_CONDITIONS,
        "feature_kinds": ("feature", "spell"),
        "threat_kinds": ("character", "environment", "object"),
    }


@register.filter
def scores(sheet: Sheet) -> list[tuple[Ability, Score]]:
    return [(ability, sheet.abilities[ability]) for ability in Ability]


@register.filter
def held(resources: Resources) -> bool:
    """Whether any has a Limit."""
    return any(resources[resource].limit for resource in Resource)


@register.filter
def reserves(resources: Resources) -> list[tuple[Resource, Reserve]]:
    return [(resource, resources[resource]) for resource in Resource]
