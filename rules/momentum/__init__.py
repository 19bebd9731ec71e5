"""Momentum and Tension, as both games use them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Protocol

from pydantic import Field

from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Aspect, Bounds, Record, Remark, remark

STARTING_MOMENTUM = 1
STARTING_TENSION = 0
MAX_MOMENTUM = 3


class Currency(StrEnum):
    MOMENTUM = "Momentum"
    TENSION = "Tension"

    @property
    def bounds(self) -> Bounds:
        return Bounds(0, MAX_MOMENTUM if self is Currency.MOMENTUM else None)


class Settings(Record):
    pool_reset: Literal["never", "each_session"] = Field(
        default="never",
        title="Reset Momentum and Tension",
        description="House rule. A reset starts a session with 1 Momentum each and no Tension.",
    )
    critical_stacks: bool = Field(
        default=True,
        title="A critical can earn two points",
        description="House rule. After the automatic point, the roller may still choose another.",
    )


class Purse(Protocol):
    """A player's Momentum or the GM's Tension, wherever it is kept."""

    @property
    def currency(self) -> Currency: ...

    @property
    def points(self) -> int: ...

    @points.setter
    def points(self, points: int) -> None: ...


@dataclass
class Points:
    """A purse that lives in memory."""

    points: int = STARTING_MOMENTUM
    currency: Currency = Currency.MOMENTUM


def is_full(purse: Purse, after_earning: int = 0) -> bool:
    most = purse.currency.bounds.most
    return most is not None and purse.points + after_earning >= most


def earn(purse: Purse) -> bool:
    """Add a point. One earned at the cap is lost, never banked or passed on: that returns False."""
    if is_full(purse):
        rely_on(purse, purse.currency.lower())
        return False
    purse.points += 1
    return True


def earned(purse: Purse) -> Remark:
    """Earn a point, and say what became of it."""
    if earn(purse):
        return remark("+1 {currency}.", currency=purse.currency)
    return remark("The point is lost: {most} Momentum is the most.", most=MAX_MOMENTUM)


def check_funds(purse: Purse, points: int) -> None:
    if points < 0:
        raise Refusal("You can’t spend less than 0 {currency}.", currency=purse.currency)
    if points > purse.points:
        raise Refusal(
            "That costs {points} {currency}, and there is {held} left.",
            points=points,
            currency=purse.currency,
            held=purse.points,
        )


def spend(purse: Purse, points: int = 1) -> None:
    check_funds(purse, points)
    purse.points -= points


def support(giver: Purse, receiver: Purse) -> None:
    """Pass one point between two players."""
    if Currency.TENSION in (giver.currency, receiver.currency):
        raise Refusal("Support passes between players. The GM neither gives nor takes it.")
    if giver is receiver:
        raise Refusal("You can’t Support yourself.")
    if giver.points < 1:
        raise Refusal("You have no Momentum to give.")
    if is_full(receiver):
        raise Refusal(
            "They already hold {most} Momentum, so you keep your point.", most=MAX_MOMENTUM
        )
    giver.points -= 1
    receiver.points += 1


def replace_resource(purse: Purse, points: int, *, cost: int, name: str, held: int) -> int:
    """Meet `cost` with `points` and the rest from the `held` resource, or not at all.

    Returns what is left of the resource.
    """
    if points > cost:
        raise Refusal(
            "That costs {cost}, so {points} {currency} is too much.",
            cost=cost,
            points=points,
            currency=purse.currency,
        )
    if cost - points > held:
        raise Refusal(
            "That takes {due} {name}, and there is {held} left.",
            due=cost - points,
            name=name,
            held=held,
        )
    spend(purse, points)
    return held - (cost - points)


def invoke(known: Sequence[Aspect], keys: Iterable[str], used: Iterable[str] = ()) -> list[Aspect]:
    """The Aspects and Bonds that `keys` name. Each works once a roll."""
    by_key = {aspect.key: aspect for aspect in known}
    spent = set(used)
    chosen = []
    for key in keys:
        if key not in by_key:
            raise Refusal("That Aspect or Bond is not on this sheet.")
        if key in spent:
            raise Refusal("“{label}” has been used on this roll already.", label=by_key[key].label)
        spent.add(key)
        chosen.append(by_key[key])
    return chosen
