"""What a roll earns once it is locked, and the choices that it leaves."""

from collections.abc import Iterator
from dataclasses import replace

from rules import momentum
from rules.grimwild.damage import heal, next_healed
from rules.grimwild.outcomes import Outcome
from rules.grimwild.rewards import due_rewards, pay, pay_spark
from rules.grimwild.rolls import WILD_SURGE, Roll, Roller, Source
from rules.grimwild.sheet import Condition, Setup
from rules.grimwild.terms import Kind, Severity, Stat
from rules.grimwild.wards import strike
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Offer, Remark, remark

BONUSES = {
    "bonus-greater": remark("Greater effect"),
    "bonus-secondary": remark("Secondary effect"),
    "bonus-setup": remark("Setup"),
}
SPARK_INSTEAD = "bonus-spark"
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
    """The impact moves that come of it: one for the roller, and for each who shared the risk."""
    if not (prompts_move(roll) or lets_damage_through(roll)):
        return 0
    stepped_in = roll.request.kind in (Kind.COVER, Kind.INTERRUPT)
    doubled = roll.outcome is Outcome.DISASTER and roll.book.disaster_doubles_moves
    return 1 + doubled + stepped_in + len(roll.at_risk)


def gives_suspense(roll: Roll) -> bool:
    return roll.request.kind is Kind.INTERRUPT and roll.outcome is Outcome.MESSY


def suspense_due(roll: Roll) -> int:
    """What the GM takes at once: for a messy interrupt, and for a sorcerer's curse."""
    return gives_suspense(roll) + ("curse" in roll.twists)


def bonuses_left(roll: Roll) -> int:
    return max(0, _bonuses_earned(roll) - _bonuses_taken(roll))


def _bonuses_taken(roll: Roll) -> int:
    return sum(key.startswith("bonus-") for key in roll.taken)


def _bonuses_earned(roll: Roll) -> int:
    critical = roll.outcome is Outcome.CRITICAL
    # House rule: one from mastery or the quarry die needs a success, and makes no critical.
    if not roll.outcome.succeeds or roll.request.kind.family is Kind.STORY:
        return 0
    quarry = any(die.source is Source.QUARRY for die in roll.sixes)
    bought = sum(reward.buys_bonus for key, _, reward in due_rewards(roll) if key in roll.taken)
    return critical * (1 + roll.extra_bonuses) + quarry + bought


def _potency_may_earn(roll: Roll) -> bool:
    """House rule: where the GM says what potency does, a bonus is on offer, and never owed."""
    left_to_gm = roll.potent and not roll.book.potency_lifts_difficulty
    return left_to_gm and roll.outcome.succeeds and roll.request.kind.family is not Kind.STORY


def _bonus_offers(roll: Roll) -> list[Offer]:
    if not bonuses_left(roll):
        return []
    found = [Offer(key, label) for key, label in BONUSES.items()]
    may_pay_spark = roll.outcome is Outcome.CRITICAL and roll.book.critical_may_pay_spark
    if may_pay_spark and SPARK_INSTEAD not in roll.taken:
        found.append(Offer(SPARK_INSTEAD, remark("Spark instead")))
    return found


def lock(roller: Roller, roll: Roll) -> None:
    """Make the dice final and pay what is automatic. The caller pays `suspense_due`."""
    if roll.locked:
        return
    roll.locked = True
    outcome, request = roll.outcome, roll.request
    if outcome is Outcome.DISASTER and roller.character is not None:
        roll.remarks.append(pay_spark(roller.sheet, roller.name, "Disaster"))
    if outcome is Outcome.CRITICAL and earns_momentum(roller, roll) and not request.attack:
        _earn(roller, roll)
    if request.kind is Kind.DROPPED:
        rely_on(roller.sheet, "dropped")
        roller.sheet.stays_down = roller.sheet.dropped and outcome.rank < Outcome.PERFECT.rank
        roll.remarks.append(
            remark("It is bad: they stay down until the story or a rest gets them up.")
            if outcome.rank < Outcome.PERFECT.rank
            else remark("They are back when the scene ends.")
        )
    if request.treats and outcome.succeeds and (patient := roller.sheet_of(request.ally)):
        cleared = next_healed(patient, request.treats)
        heal(patient, request.treats)
        roll.remarks.append(remark("The treatment clears {harm}.", harm=cleared))
    if gives_suspense(roll):
        roll.remarks.append(remark("The move is halted, and the GM takes 1 suspense."))
    roll.remarks += [_twist(roller, roll, twist) for twist in roll.twists]
    for _, use, reward in due_rewards(roll):
        if not (reward.when or reward.buys_bonus):
            pay(roller, roll, use, reward)


def _twist(roller: Roller, roll: Roll, twist: str) -> Remark:
    if twist == WILD_SURGE and surge_options(roll):
        return remark("Wild surge! Settle it with a 3d story roll.")
    if twist == WILD_SURGE:
        return remark("Wild surge! Settle it with a 2d story roll.")
    if twist == "curse":
        return remark("The magic twists into a curse, and the GM takes 1 suspense.")
    if twist == "vex":
        strike(roller.sheet, "vex", chosen=True)
        return remark("The magic twists, and {name} is vexed.", name=roller.name)
    return remark("The magic twists: {twist}.", twist=twist)


def surge_options(roll: Roll) -> list[str]:
    """The talents that take part in the story roll of its surge."""
    return ["wonder-magnet.surge"] * any(use.key == "wonder-magnet.odd" for use in roll.uses)


def offers(roller: Roller, roll: Roll) -> list[Offer]:
    """The roller's choices. An open roll shows those that locking it now would leave."""
    if roll.lapsed:
        return consequences(roll)
    found = list(_momentum_offers(roller, roll)) if earns_momentum(roller, roll) else []
    found += consequences(roll)
    if _potency_may_earn(roll) and _bonuses_taken(roll) == _bonuses_earned(roll):
        found += [Offer(key, label) for key, label in BONUSES.items()]
    for key, use, reward in due_rewards(roll):
        if reward.when and key not in roll.taken:
            label = remark("{talent}: spark, if {when}", talent=use.label, when=reward.when)
            found.append(Offer(key, label))
        price = roller.sheet.tracker(reward.tracker) if reward.buys_bonus else None
        if price and price.value and key not in roll.taken:
            found.append(
                Offer(key, remark("Spend {points} on a bonus", points=price.label.lower()))
            )
        if reward.clears_mark and not any(key.startswith("clear-") for key in roll.taken):
            found += [
                Offer(f"clear-{stat}", remark("Clear the mark on {stat}", stat=stat.label))
                for stat in Stat
                if roller.sheet.marks[stat] and stat not in roll.stats
            ]
    return found


def consequences(roll: Roll) -> list[Offer]:
    """The choices that outlast the roller's next beat."""
    found = _bonus_offers(roll)
    worse = roll.request.kind is Kind.DROPPED and roll.outcome.rank <= Outcome.MESSY.rank
    if worse and not {"dying", "lasting"} & set(roll.taken):
        found.append(Offer("dying", remark("Take “4d Dying”")))
        if not roll.outcome.succeeds:
            found.append(Offer("lasting", remark("Take a permanent condition")))
    return found


def may_be_fatal(roll: Roll) -> bool:
    """Death is the other choice wherever a permanent condition is one."""
    return any(offer.key == "lasting" for offer in consequences(roll))


def owes_surge(roll: Roll) -> bool:
    return roll.surges and "surge" not in roll.taken


def awaiting_lock(roller: Roller, roll: Roll) -> list[Remark]:
    """What locking the roll as it stands would pay. Nothing is changed."""
    extreme = roll.outcome in (Outcome.CRITICAL, Outcome.DISASTER)
    if not (extreme or any(due_rewards(roll)) or set(roll.twists) - {WILD_SURGE}):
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
        case ["bonus", _]:
            _take_bonus(roller, roll, offer)
        case ["clear", stat]:
            sheet.marks[Stat(stat)] = False
            roll.remarks.append(remark("The mark on {stat} clears.", stat=Stat(stat).label))
        case ["dying"]:
            sheet.conditions += [Condition(name="Dying", severity=Severity.URGENT, pool=DYING_DICE)]
        case ["lasting"]:
            sheet.conditions += [Condition(name="Lasting wound", severity=Severity.PERMANENT)]
        case _:
            pay(roller, roll, *next(due[1:] for due in due_rewards(roll) if due[0] == key))
    return offer


def _take_bonus(roller: Roller, roll: Roll, offer: Offer) -> None:
    if offer.key == "bonus-setup":
        roller.sheet.setups += [Setup(text="From a critical")]
    if offer.key == SPARK_INSTEAD:
        roll.remarks.append(pay_spark(roller.sheet, roller.name, "Critical"))
    else:
        roll.remarks.append(remark("Critical bonus: {bonus}.", bonus=offer.label))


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
