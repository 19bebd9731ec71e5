"""Momentum and Tension, as both games use them. Each function returns the new amounts."""

from enum import StrEnum
from typing import NamedTuple

from rules.refusal import Refusal
from rules.schema import Bounds

STARTING_MOMENTUM = 1
STARTING_TENSION = 0
MAX_MOMENTUM = 3


class Currency(StrEnum):
    MOMENTUM = "Momentum"
    TENSION = "Tension"

    @property
    def bounds(self) -> Bounds:
        return Bounds(0, MAX_MOMENTUM if self is Currency.MOMENTUM else None)


class Gain(NamedTuple):
    held: int
    lost: int


def gain(currency: Currency, held: int, points: int = 1) -> Gain:
    """A point earned at the cap is lost: never banked, passed on or turned into Tension."""
    after = currency.bounds.clamp(held + points)
    return Gain(after, lost=held + points - after)


def spend(currency: Currency, held: int, points: int = 1) -> int:
    if points < 0:
        raise Refusal(f"You can't spend less than 0 {currency}.")
    if points > held:
        left = f"only {held}" if held else "none"
        raise Refusal(f"That costs {points} {currency}, and there is {left} left.")
    return held - points


def support(giver: int, receiver: int) -> tuple[int, int]:
    """Pass one point between two players."""
    if giver < 1:
        raise Refusal("You have no Momentum to give.")
    if receiver >= MAX_MOMENTUM:
        raise Refusal(f"They already hold {MAX_MOMENTUM} Momentum, so you keep your point.")
    return giver - 1, receiver + 1


class Payment(NamedTuple):
    resource: int
    held: int


def pay(
    cost: int, points: int, *, name: str, resource: int, currency: Currency, held: int
) -> Payment:
    """Meet `cost` with `points` and the rest from the resource called `name`, or not at all."""
    if points > cost:
        raise Refusal(f"That costs {cost}, so {points} {currency} is too much.")
    left = spend(currency, held, points)
    if cost - points > resource:
        raise Refusal(f"That takes {cost - points} {name}, and there is {resource} left.")
    return Payment(resource - (cost - points), left)
