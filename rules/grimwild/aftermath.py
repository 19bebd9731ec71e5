"""What a roll earns once it is locked, and the choices that it leaves."""

from collections.abc import Iterator
from dataclasses import replace

from rules import momentum
from rules.grimwild.costs import POWER_POINTS
from rules.grimwild.damage import get_up, heal
from rules.grimwild.effects import Reward
from rules.grimwild.outcomes import Outcome
from rules.grimwild.rolls import Roll, Roller, Source, Use
from rules.grimwild.sheet import Condition, Setup, Sheet
from rules.grimwild.terms import Kind, Severity, Stat
from rules.grimwild.uses import gain_spark
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Offer, Remark, remark

BONUSES = {
    "bonus-greater": remark("Greater effect"),
    "bonus-secondary": remark("Secondary effect"),
    "bonus-setup": remark("Setup"),
}
DYING_DICE = 4


def earns_momentum(roller: Roller, roll: Roll) -> bool:
    return bool(roller.purse) and roll.request.kind.family is Kind.ACTION and not roll.automatic


def prompts_move(roll: Roll) -> bool:
    """Whether the GM may now make an impact move, or pass it up for suspense."""
    match roll.request.kind:
        case Kind.ACTION | Kind.MONTAGE:
            return roll.outcome.rank <= Outcome.MESSY.rank
        case Kind.STORY:
            return not roll.outcome.succeeds
    return False


def lets_damage_through(roll: Roll) -> bool:
    """Whether a move that was already under way lands, in whole or in part."""
    if roll.request.kind is Kind.INTERRUPT:
        return not roll.outcome.succeeds
    return roll.request.kind.family is Kind.DEFENSE and roll.outcome.rank <= Outcome.MESSY.rank


def moves_due(roll: Roll) -> int:
    """The impact moves that come of it: two of a disaster, and one for each who shared the risk."""
    if not (prompts_move(roll) or lets_damage_through(roll)):
        return 0
    stepped_in = roll.request.kind in (Kind.COVER, Kind.INTERRUPT)
    return 1 + (roll.outcome is Outcome.DISASTER) + stepped_in + len(roll.at_risk)


def gives_suspense(roll: Roll) -> bool:
    return roll.request.kind is Kind.INTERRUPT and roll.outcome is Outcome.MESSY


def bonuses_left(roll: Roll) -> int:
    if roll.outcome is not Outcome.CRITICAL or roll.request.kind.family is Kind.STORY:
        return 0
    return 1 + roll.extra_bonuses - sum(key in BONUSES for key in roll.taken)


def lock(roller: Roller, roll: Roll) -> None:
    """Make the dice final and pay what is automatic. The caller pays `gives_suspense`."""
    if roll.locked:
        return
    roll.locked = True
    outcome, request = roll.outcome, roll.request
    if outcome is Outcome.DISASTER and roller.character is not None:
        roll.remarks.append(_pay_spark(roller.sheet, roller.name, "Disaster"))
    if outcome is Outcome.CRITICAL and earns_momentum(roller, roll) and not request.attack:
        _earn(roller, roll)
    if request.kind is Kind.DROPPED:
        rely_on(roller.sheet, "dropped")
        roller.sheet.stays_down = roller.sheet.dropped and outcome.rank < Outcome.PERFECT.rank
    if request.treats and outcome.succeeds and (patient := roller.sheet_of(request.ally)):
        heal(patient, request.treats)
        roll.remarks.append(remark("The treatment clears {harm}.", harm=request.treats))
    if gives_suspense(roll):
        roll.remarks.append(remark("The move is halted, and the GM takes 1 suspense."))
    if roll.surges:
        roll.remarks.append(remark("Wild surge! Settle it with a 2d story roll."))
    for _, use, reward in _due_rewards(roll):
        if not reward.when:
            _pay(roller, roll, use, reward)


def offers(roller: Roller, roll: Roll) -> list[Offer]:
    """The roller's choices. An open roll shows those that locking it now would leave."""
    if roll.lapsed:
        return consequences(roll)
    found = list(_momentum_offers(roller, roll)) if earns_momentum(roller, roll) else []
    found += consequences(roll)
    for key, use, reward in _due_rewards(roll):
        if reward.when and key not in roll.taken:
            label = remark("{talent}: spark, if {when}", talent=use.label, when=reward.when)
            found.append(Offer(key, label))
        if reward.clears_mark and not any(key.startswith("clear-") for key in roll.taken):
            found += [
                Offer(f"clear-{stat}", remark("Clear the mark on {stat}", stat=stat.label))
                for stat in Stat
                if roller.sheet.marks[stat] and stat not in roll.stats
            ]
    return found


def consequences(roll: Roll) -> list[Offer]:
    """The choices that outlast the roller's next beat."""
    found = [Offer(key, label) for key, label in BONUSES.items()] if bonuses_left(roll) else []
    worse = roll.request.kind is Kind.DROPPED and roll.outcome.rank <= Outcome.MESSY.rank
    if worse and not {"dying", "lasting"} & set(roll.taken):
        found.append(Offer("dying", remark("Take “4d Dying”")))
        if not roll.outcome.succeeds:
            found.append(Offer("lasting", remark("Take a permanent condition")))
    return found


def owes_surge(roll: Roll) -> bool:
    return roll.surges and "surge" not in roll.taken


def awaiting_lock(roller: Roller, roll: Roll) -> list[Remark]:
    """What locking the roll as it stands would pay. Nothing is changed."""
    if roll.outcome not in (Outcome.CRITICAL, Outcome.DISASTER) and not any(_due_rewards(roll)):
        return []
    trial, purse = roll.model_copy(deep=True), roller.purse
    stand_in = replace(
        roller,
        sheet=roller.sheet.model_copy(deep=True),
        purse=purse and momentum.Points(purse.points),
        ally=lambda pk: (sheet := roller.ally(pk)) and sheet.model_copy(deep=True),
    )
    lock(stand_in, trial)
    return trial.remarks[len(roll.remarks) :]


def take(roller: Roller, roll: Roll, key: str) -> Offer:
    """Take an offer, locking the roll first. The caller sets up the roll that `extra` earns."""
    offer = next((each for each in offers(roller, roll) if each.key == key), None)
    if offer is None:
        raise Refusal("That choice is no longer on offer.")
    lock(roller, roll)
    roll.taken.append(key)
    sheet = roller.sheet
    match key.split("-"):
        case ["momentum"] | ["point"]:
            _earn(roller, roll)
        case ["tension"] if roller.tension:
            momentum.earn(roller.tension)
            roll.remarks.append(remark("The GM takes 1 Tension."))
        case ["extra"]:
            roll.remarks.append(remark("An Extra Attack follows."))
        case ["bonus", bonus]:
            if bonus == "setup":
                sheet.setups += [Setup(text="From a critical")]
            roll.remarks.append(remark("Critical bonus: {bonus}.", bonus=offer.label))
        case ["clear", stat]:
            sheet.marks[Stat(stat)] = False
            roll.remarks.append(remark("The mark on {stat} clears.", stat=Stat(stat).label))
        case ["dying"]:
            sheet.conditions += [Condition(name="Dying", severity=Severity.URGENT, pool=DYING_DICE)]
        case ["lasting"]:
            sheet.conditions += [Condition(name="Lasting wound", severity=Severity.PERMANENT)]
        case _:
            _pay(roller, roll, *next(due[1:] for due in _due_rewards(roll) if due[0] == key))
    return offer


def lapse(roller: Roller, roll: Roll) -> None:
    """End the roll's optional offers. A critical attack's point is none, so it is still paid."""
    lock(roller, roll)
    if any(offer.key == "point" for offer in offers(roller, roll)):
        take(roller, roll, "point")
    roll.lapsed = True


def _momentum_offers(roller: Roller, roll: Roll) -> Iterator[Offer]:
    purse, outcome = roller.purse, roll.outcome
    if purse is None or {"tension", "momentum", "point", "extra"} & set(roll.taken):
        return
    critical = outcome is Outcome.CRITICAL
    if outcome is Outcome.MESSY:
        yield Offer("tension", remark("Give the GM Tension"))
    elif critical and roll.request.attack:
        full = momentum.is_full(purse)
        yield Offer("point", remark("Momentum (lost at 3)") if full else remark("Take Momentum"))
        yield Offer("extra", remark("Extra Attack"))
    elif outcome is Outcome.PERFECT or (critical and roller.settings.critical_stacks):
        unpaid = int(critical and not roll.locked)
        if not momentum.is_full(purse, after_earning=unpaid):
            yield Offer("momentum", remark("Take Momentum"))


def _earn(roller: Roller, roll: Roll) -> None:
    assert roller.purse is not None
    roll.remarks.append(momentum.earned(roller.purse))


def _due_rewards(roll: Roll) -> Iterator[tuple[str, Use, Reward]]:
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
        "cut": roll.cuts > 0,
        "mark-cleared": roll.cleared_mark,
        "perfect-unmarked": perfect and bool(roll.stats) and not roll.was_marked,
        "spare-mastery": len(roll.sixes) > 1 and any(die.source is Source.MASTERY for die in sixes),
        "own-six": bool(sixes),
        "pool-six": any(die.label == "Weakness" for die in sixes if die.source is Source.POOL),
    }[reward.on]


def _pay(roller: Roller, roll: Roll, use: Use, reward: Reward) -> None:
    sheet = roller.sheet_of(use.character)
    if sheet is None:
        return
    if reward.spark:
        roll.remarks.append(_pay_spark(sheet, use.owner or roller.name, use.label))
    ally = roller.sheet if use.owner else roll.request.ally and roller.ally(roll.request.ally)
    if reward.ally_spark and ally and ally is not sheet:
        roll.remarks.append(_pay_spark(ally, roller.name if use.owner else "The ally", use.label))
    if reward.stays_up:
        get_up(sheet)
        roll.remarks.append(remark("{talent}: still standing.", talent=use.label))
    if reward.refund and (mind := sheet.talent(POWER_POINTS[1])):
        back, roll.power_paid = roll.power_paid + reward.extra_points, 0
        if points := mind.tracker(POWER_POINTS[-1]):
            points.value = min(MAX_DICE, points.value + back)
        roll.remarks.append(remark("{talent}: +{back} power points.", talent=use.label, back=back))
    if reward.note:
        roll.remarks.append(remark("{talent}: {note}", talent=use.label, note=reward.note))


def _pay_spark(sheet: Sheet, name: str, why: str) -> Remark:
    if gain_spark(sheet):
        return remark("{why}: {name} takes 1 spark.", why=why, name=name)
    return remark("{why}: {name} already holds 2 spark.", why=why, name=name)
