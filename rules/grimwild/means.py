"""Vigor and Wealth: the pools that some flavours give every PC."""

from rules.dice import Dice
from rules.grimwild import damage, uses
from rules.grimwild.outcomes import THORN, Outcome, outcome
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm
from rules.refusal import Refusal
from rules.reliance import rely_on

VIGOR, WEALTH = ("trackers", "vigor"), ("trackers", "wealth")
MAX_WEALTH = 8
CAROUSING_WEALTH = 2


def roll_vigor(sheet: Sheet, harm: Harm, dice: Dice) -> tuple[PoolRoll, str]:
    """Returns the roll, and what it cleared."""
    if not (sheet.desperate or sheet.has(harm)):
        raise Refusal("There is no such harm for Vigor to clear.")
    roll = uses.roll_tracker(sheet, VIGOR, dice)
    cleared = damage.next_healed(sheet, harm)
    damage.heal(sheet, harm)
    return roll, cleared


def roll_wealth(
    sheet: Sheet, dice: Dice, *, huge: bool = False, difficulty: int = 0
) -> tuple[PoolRoll, list[int], Outcome]:
    """As a power pool: its dice give the outcome, and then drop. Also returns its thorns."""
    roll = uses.roll_tracker(sheet, WEALTH, dice, drop_first=int(huge))
    count = difficulty + sheet.desperate
    thorns = dice.roll(count, THORN) if count else []
    return roll, thorns, outcome(roll.faces, thorns)


def gain_wealth(sheet: Sheet) -> None:
    """What carousing adds."""
    for path, _, tracker in sheet.all_trackers():
        if path == WEALTH:
            if tracker.value + CAROUSING_WEALTH > MAX_WEALTH:
                rely_on(tracker, "value")
            tracker.value = max(tracker.value, min(MAX_WEALTH, tracker.value + CAROUSING_WEALTH))
            tracker.size = max(tracker.size, tracker.value)
