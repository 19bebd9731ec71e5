"""The arcana that come with a talent."""

from rules.grimwild.catalogue import Kit, TalentRule
from rules.grimwild.sheet import Sheet
from rules.grimwild.tiers import POWER_DICE, power_pool
from rules.grimwild.trackers import Arcana


def equip(sheet: Sheet, rule: TalentRule, level: int) -> None:
    """Add whichever of a talent's arcana the sheet lacks at this level."""
    owed = [kit for kit in rule.gives for _ in range(kit.count_by_level[level - 1])]
    held = sum(item.given_by == rule.key for item in sheet.arcana)
    sheet.arcana += [_blank(rule, kit, at) for at, kit in enumerate(owed, 1) if at > held]


def unequip(sheet: Sheet, rule: TalentRule) -> None:
    """A talent's arcana leave with it, but for those that the player has written on."""
    stock = tuple(kit.name for kit in rule.gives)
    sheet.arcana = [
        item
        for item in sheet.arcana
        if item.given_by != rule.key
        or item.name.rstrip(" 0123456789") not in stock
        or any((item.function, item.touchstones, item.notes, item.limitations))
    ]


def _blank(rule: TalentRule, kit: Kit, number: int) -> Arcana:
    return Arcana(
        name=kit.name if kit.expendable else f"{kit.name} {number}",
        tier=kit.tier,
        expendable=kit.expendable,
        given_by=rule.key,
        trackers=[] if kit.expendable else [power_pool(POWER_DICE[kit.tier])],
    )
