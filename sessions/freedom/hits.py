"""What comes of an Attack that hits: its Damage, and a Critical's point."""

from campaigns.acting import Act, action
from campaigns.games import FREEDOM
from campaigns.models import Kind
from characters.freedom.actions import hurt
from characters.models import Character
from rules import momentum
from rules.freedom.checks import Check
from rules.freedom.parts import Amount
from rules.refusal import Refusal
from sessions.freedom import targets
from sessions.freedom.checking import acting, check_roller, lock, maker_of, own_check
from sessions.freedom.threats import hurt_threat
from sessions.models import Call, Roll, Threat
from sessions.rolls.actions import follow, restage


@action(game=FREEDOM)
def deal_damage(
    act: Act,
    roll: int,
    amount: Amount,
    target_character: int | None = None,
    target_threat: int | None = None,
) -> None:
    """An Attack that was rolled without a Target may be given one now."""
    row = own_check(act, roll)
    record = row.typed(Check)
    if not record.owes_damage:
        raise Refusal("Only an Attack that hit deals Damage, and only once.")
    lock(act, row)
    # The card's figure is logged with the harm, so that undoing that offers the button again.
    act.make_final()
    record.damage = amount
    restage(row)
    if not targets.has_target(row) and (target_character or target_threat):
        row.target_character = act.get(Character, target_character) if target_character else None
        row.target_threat = act.get(Threat, target_threat) if target_threat else None
        record.declared.target = targets.public_name(targets.target_of(act, row))
    match targets.target_of(act, row):
        case Threat() as foe:
            hurt_threat(act, foe, amount, row.seq)
        case Character() as victim:
            hurt(act, victim, amount, row.seq)
        case _:
            follow(act, row, "{name} dealt {amount} Damage.", quiet=False, amount=amount)


@action(game=FREEDOM)
def take_point_instead(act: Act, call: int) -> None:
    """Trade an Extra Attack back for the Critical's point, once its Target has gone."""
    waiting = act.get(Call, call)
    first = targets.first_attack(waiting)
    if first is None or not targets.lost_target(first, targets.target_of(act, first)):
        raise Refusal("Only an Extra Attack whose Target is gone can be traded for the point.")
    row = act.get(Roll, first.pk)
    check_roller(act, row)
    waiting.removed = True
    record, purse = row.typed(Check), acting(act, maker_of(act, row)).purse
    record.picked = "point"
    record.remarks.append(momentum.earned(purse))
    follow(act, row, "{name} gave up the Extra Attack for the point.", kind=Kind.MOMENTUM)
