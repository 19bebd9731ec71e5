"""Using what a sheet keeps count of. A tracker's place is its path, as `all_trackers` gives it."""

from rules.dice import Dice
from rules.grimwild.pools import PoolRoll, roll_pool
from rules.grimwild.sheet import MAX_SPARK, Sheet
from rules.grimwild.terms import Reset, TrackerKind
from rules.grimwild.trackers import Tracked, Tracker
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Path, Remark, remark

SPELL_EATEN = "next-action-potent"


def gain_spark(sheet: Sheet, points: int = 1) -> int:
    """Returns what was really gained: spark past the cap is lost."""
    gained = max(0, min(points, MAX_SPARK - sheet.spark))
    if gained < points:
        rely_on(sheet, "spark")
    sheet.spark += gained
    return gained


def spend_spark(sheet: Sheet, points: int = 1) -> None:
    check_held(sheet.spark, points, "spark")
    sheet.spark -= points


def spend_story(sheet: Sheet, points: int = 1) -> None:
    check_held(sheet.story, points, sheet.book.story)
    sheet.story -= points


def find_tracker(sheet: Sheet, place: Path) -> tuple[Tracked, Tracker]:
    for path, holder, tracker in sheet.all_trackers():
        if path == place:
            return holder, tracker
    raise Refusal("That tracker is no longer on the sheet.")


def use_tracker(sheet: Sheet, place: Path, points: int = 1) -> None:
    """Spend from a counter."""
    _, tracker = find_tracker(sheet, place)
    if tracker.kind is not TrackerKind.POINTS:
        raise Refusal("{label} is not a counter, so it can’t be spent.", label=tracker.label)
    check_held(tracker.value, points, tracker.label)
    tracker.value -= points


def roll_tracker(sheet: Sheet, place: Path, dice: Dice, *, drop_first: int = 0) -> PoolRoll:
    """Roll a pool and drop its low dice, after paying `drop_first` of them."""
    holder, tracker = find_tracker(sheet, place)
    if tracker.kind is not TrackerKind.POOL:
        raise Refusal("{label} is not a pool, so it can’t be rolled.", label=tracker.label)
    if 0 < tracker.value <= drop_first:
        raise Refusal(
            "That takes {drop_first}d from {label} and leaves none to roll.",
            drop_first=drop_first,
            label=tracker.label,
        )
    roll = roll_pool(tracker.value, dice, drop_first=drop_first)
    rely_on(tracker, "value")
    tracker.value = roll.left
    if roll.depleted and (charge := holder.tracker(SPELL_EATEN)):
        charge.value = 1
    return roll


def pool_works(sheet: Sheet, roll: PoolRoll) -> bool:
    """Whether a ward holds, or a wild shape takes."""
    return sheet.book.emptied_pools_work or not roll.depleted


def what_came_of(sheet: Sheet, place: Path, roll: PoolRoll) -> list[Remark]:
    """What the card of a talent's pool has to say beside its dice."""
    holder, tracker = find_tracker(sheet, place)
    if tracker.id == "wild-shape":
        works = pool_works(sheet, roll)
        return [remark("The change takes.") if works else remark("The change fails.")]
    if roll.depleted and holder.tracker(SPELL_EATEN):
        return [remark("It is empty, so their next action is potent.")]
    if roll.depleted and holder.id == "clout":
        return [remark("They overreach: the favor comes only at the cost of the relationship.")]
    return []


def refill_tracker(sheet: Sheet, place: Path, level: int) -> None:
    holder, tracker = find_tracker(sheet, place)
    if tracker.kind not in (TrackerKind.POINTS, TrackerKind.POOL):
        raise Refusal(
            "{label} is no counter or pool, so it can’t be refilled.", label=tracker.label
        )
    rely_on(tracker, "value")
    tracker.value = max(tracker.value, holder.size(tracker, level))


def refill_if_spent(sheet: Sheet, place: Path, level: int) -> bool:
    """Start an emptied pool again, if it is one that does so, like a patron's Patience."""
    _, tracker = find_tracker(sheet, place)
    due = tracker.reset is Reset.ON_DEPLETION and tracker.value == 0
    if due:
        refill_tracker(sheet, place, level)
    return due


def start_frenzy(sheet: Sheet, *, provoked: bool = False) -> None:
    """It takes the free use, unless being bloodied or vexed has `provoked` it."""
    _, frenzy = find_tracker(sheet, ("talents", "frenzy", "trackers", "in-frenzy"))
    if frenzy.value:
        raise Refusal("The frenzy has begun already.")
    if not provoked:
        use_tracker(sheet, ("talents", "frenzy", "trackers", "free-frenzies"))
    elif not (sheet.bloodied or sheet.vexed):
        raise Refusal("Only being bloodied or vexed sets off a frenzy by itself.")
    frenzy.value = 1


def declare_weakness(sheet: Sheet, level: int) -> None:
    use_tracker(sheet, ("talents", "hunters-mark", "trackers", "uses"))
    refill_tracker(sheet, ("talents", "hunters-mark", "trackers", "weakness"), level)


def check_held(held: int, due: int, what: str) -> None:
    if due < 0:
        raise Refusal("You can’t spend less than 0.")
    if due > held:
        raise Refusal(
            "That takes {due} {what}, and there is {held} left.", due=due, what=what, held=held
        )
