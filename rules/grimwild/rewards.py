"""What the talents that took part in a roll pay, by how it fell."""

from collections.abc import Iterator

from rules import momentum
from rules.grimwild.costs import POWER_POINTS
from rules.grimwild.damage import get_up
from rules.grimwild.effects import Reward
from rules.grimwild.outcomes import Outcome
from rules.grimwild.rolls import MOMENTUM_AS_SPARK, SPARK, Roll, Roller, Source, Use
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import TrackerKind
from rules.grimwild.trackers import Tracker
from rules.grimwild.uses import gain_spark
from rules.limits import MAX_DICE
from rules.reliance import rely_on
from rules.schema import Remark, remark


def due_rewards(roll: Roll) -> Iterator[tuple[str, Use, Reward]]:
    for number, use in enumerate(roll.uses):
        for place, reward in enumerate(use.rewards):
            if _triggered(roll, use, reward):
                yield f"reward-{number}-{place}", use, reward


def _triggered(roll: Roll, use: Use, reward: Reward) -> bool:
    outcome = roll.outcome
    perfect = outcome.rank >= Outcome.PERFECT.rank
    sixes = [die for die in roll.sixes if die.character == use.character]
    return {
        "any": True,
        "success": outcome.succeeds,
        "perfect": perfect,
        "critical": outcome is Outcome.CRITICAL,
        "trouble": not perfect,
        "grim": outcome is Outcome.GRIM,
        "cut": roll.cuts > 0,
        "mark-cleared": roll.cleared_mark,
        "perfect-unmarked": perfect and bool(roll.stats) and not roll.was_marked,
        "spare-mastery": len(roll.sixes) > 1 and any(die.source is Source.MASTERY for die in sixes),
        "own-six": bool(sixes),
        "pool-six": any(die.label == "Weakness" for die in sixes if die.source is Source.POOL),
        "spark-six": any(die.source is Source.SPARK for die in sixes),
    }[reward.on]


def pay(roller: Roller, roll: Roll, use: Use, reward: Reward) -> None:
    sheet = roller.sheet_of(use.character)
    if sheet is None:
        return
    if reward.spark:
        roll.remarks.append(pay_spark(sheet, use.owner or roller.name, use.label))
    ally = roller.sheet if use.owner else roll.request.ally and roller.ally(roll.request.ally)
    if reward.ally_spark and ally and ally is not sheet:
        roll.remarks.append(pay_spark(ally, roller.name if use.owner else "The ally", use.label))
    if reward.stays_up:
        get_up(sheet)
        roll.remarks.append(remark("{talent}: still standing.", talent=use.label))
    if reward.refund and (mind := sheet.talent(POWER_POINTS[1])):
        back, roll.power_paid = roll.power_paid + reward.extra_points, 0
        if points := mind.tracker(POWER_POINTS[-1]):
            points.value = min(MAX_DICE, points.value + back)
        roll.remarks.append(remark("{talent}: +{back} power points.", talent=use.label, back=back))
    _pay_trackers(roller, roll, sheet, use, reward)
    if reward.note:
        roll.remarks.append(remark("{talent}: {note}", talent=use.label, note=reward.note))


def _pay_trackers(roller: Roller, roll: Roll, sheet: Sheet, use: Use, reward: Reward) -> None:
    tracker = sheet.tracker(reward.tracker)
    if reward.on == "spark-six":
        _refund_spark(roller, roll, use, tracker)
    elif tracker:
        roll.remarks.append(_move(tracker, reward.by, use.label))


def _move(tracker: Tracker, by: int, why: str) -> Remark:
    if tracker.kind is TrackerKind.TEXT:
        for line in tracker.lines:
            line.text = ""
        return remark("{why}: {tracker} cleared.", why=why, tracker=tracker.label.lower())
    wanted = tracker.value + by
    tracker.value = max(0, min(1 if tracker.kind is TrackerKind.TOGGLE else MAX_DICE, wanted))
    if tracker.value != wanted:
        rely_on(tracker, "value")
    if tracker.kind is TrackerKind.TOGGLE:
        return remark("{tracker}.", tracker=tracker.label)
    return remark("{tracker} is at {count}.", tracker=tracker.label, count=tracker.value)


def _refund_spark(roller: Roller, roll: Roll, use: Use, stand_in: Tracker | None) -> None:
    """House rule: each 6 goes back to whatever paid for its die."""
    for label in (die.label for die in roll.sixes if die.source is Source.SPARK):
        if label == SPARK:
            roll.remarks.append(pay_spark(roller.sheet, roller.name, use.label))
        elif label == MOMENTUM_AS_SPARK and roller.purse:
            roll.remarks.append(momentum.earned(roller.purse))
        elif label != MOMENTUM_AS_SPARK and stand_in:
            roll.remarks.append(_move(stand_in, 1, use.label))


def pay_spark(sheet: Sheet, name: str, why: str) -> Remark:
    if gain_spark(sheet):
        return remark("{why}: {name} takes 1 spark.", why=why, name=name)
    return remark("{why}: {name} already holds 2 spark.", why=why, name=name)
