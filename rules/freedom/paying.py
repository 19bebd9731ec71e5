"""Paying for Features and Spells with a Resource, with points, or with both."""

from rules import momentum
from rules.freedom.parts import Resource, Resources
from rules.freedom.sheet import Feature, Sheet
from rules.freedom.stress import check_able
from rules.momentum import Purse
from rules.refusal import Refusal


def pay(resources: Resources, resource: Resource, cost: int, purse: Purse, points: int = 0) -> None:
    """House rule: one point stands for one unit, in any split, even while the Resource is full."""
    reserve = resources[resource]
    reserve.current = momentum.replace_resource(
        purse, points, cost=cost, name=resource.title(), held=reserve.current
    )


def use_feature(sheet: Sheet, feature: Feature, amount: int, purse: Purse, points: int = 0) -> None:
    """Pay `amount` in all, of which `points` come from the purse."""
    check_able(sheet)
    most = max(feature.cost, feature.max_cost)
    if not feature.cost <= amount <= most:
        raise Refusal(
            "{name} costs from {least} to {most}.", name=feature.name, least=feature.cost, most=most
        )
    if feature.kind == "spell" and amount > sheet.level:
        raise Refusal(
            "One casting can take no more Mana than your Level, {level}.", level=sheet.level
        )
    pay(sheet.resources, feature.paid_in, amount, purse, points)


def price(resource: Resource, cost: int, purse: Purse, points: int) -> str:
    """A payment in words, such as "1 Drive + 1 Momentum"."""
    parts = ((cost - points, resource.title()), (points, purse.currency))
    return " + ".join(f"{amount} {name}" for amount, name in parts if amount)
