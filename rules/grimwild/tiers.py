"""What an item's tier means: the size of its power pool, or what using it up does."""

from rules.grimwild.books import Book
from rules.grimwild.terms import ArcanaKind, PoolType, Reset, Tier
from rules.grimwild.trackers import Arcana, Tracker
from rules.refusal import Refusal

POWER = "power"
POWER_DICE = {Tier.MINOR: 2, Tier.MAJOR: 4, Tier.MYTHIC: 6}
WAND_DICE = 4  # where the tier doesn't say


def power_pool(dice: int) -> Tracker:
    return Tracker.pool("Power", dice, PoolType.POWER, id=POWER, reset=Reset.SESSION)


def check_tier(item: Arcana, tier: object, book: Book) -> None:
    if tier == Tier.TRIVIAL and not book.expendables:
        raise Refusal("In {book}, no item is trivial.", book=book.name)
    if tier == Tier.TRIVIAL and not item.is_used_up:
        raise Refusal("Only a potion, a scroll or another expendable can be trivial.")


def empower(item: Arcana, book: Book, *, dice: int = 0, powered: bool = False) -> None:
    """Give a new item its pool, if it has one. A wand always does."""
    if not (dice or powered or item.kind is ArcanaKind.WAND):
        return
    if not book.power_by_tier:
        item.trackers = [Tracker.pool("Power", dice or WAND_DICE, PoolType.POWER)]
    elif not item.is_used_up:
        item.trackers = [power_pool(dice or POWER_DICE[item.tier])]
    elif dice:
        raise Refusal("An expendable is used up at once, so it has no power pool.")


def follow_tier(item: Arcana, was: Tier) -> None:
    """A pool of the old tier's size takes the new one's. Dice that were spent stay spent."""
    pool = item.tracker(POWER)
    if pool and pool.size == POWER_DICE.get(was) and item.tier in POWER_DICE:
        spent, pool.size = max(0, pool.size - pool.value), POWER_DICE[item.tier]
        pool.value = max(0, pool.size - spent)


def lower_expendable(item: Arcana) -> None:
    """Rename the tier of a potion or a scroll from 1.4, so that it does what it did."""
    if item.is_used_up:
        item.tier = list(Tier)[max(0, list(Tier).index(item.tier) - 1)]
