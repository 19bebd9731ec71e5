"""Throwing a roll, and changing its dice while it is still open."""

from rules import momentum
from rules.dice import Dice, is_typed
from rules.grimwild.costs import POWER_POINTS, bill_for
from rules.grimwild.effects import Timing
from rules.grimwild.gathering import add_pool, as_use, dice, gather
from rules.grimwild.options import Option, options, pick
from rules.grimwild.outcomes import DIE, THORN, check_counts
from rules.grimwild.rolls import Die, Request, Roll, Roller, Source
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind, Stat
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Aspect, remark


def throw(roller: Roller, request: Request) -> Roll:
    """Roll the dice and pay for them. Rewards wait until the roll is locked."""
    roll, bill = gather(roller, request)
    sheet = roller.sheet
    faces = roller.dice.roll(len(roll.dice), DIE)
    thorns = roller.dice.roll(len(roll.thorns), THORN)
    for die, face in zip(roll.dice, faces, strict=True):
        die.face, die.typed = face, is_typed(roller.dice)
    for thorn, face in zip(roll.thorns, thorns, strict=True):
        thorn.face = face
    _drop_pool_dice(roller, roll)
    bill.pay(sheet, roller.purse)
    sheet.rolled_for_drop |= request.kind is Kind.DROPPED and sheet.dropped
    roll.power_paid = bill.uses[POWER_POINTS]
    roll.was_marked = any(sheet.marks[stat] for stat in roll.stats)
    if roll.was_marked and roller.settings.rules.rolls_clear_marks:
        roll.cleared_mark = True
        for stat in roll.stats:
            if sheet.marks[stat]:
                sheet.marks[stat] = False
                roll.remarks.append(remark("The mark on {stat} clears.", stat=stat.label))
    if burned := [option.detail for option in bill.options if option.effect.cost.word]:
        roll.remarks.append(remark("Burned: {words}.", words=", ".join(burned)))
    roll.remarks += bill.pay_pushes(sheet)
    return roll


def unused_aspects(roller: Roller, roll: Roll) -> list[Aspect]:
    """The Aspects and Bonds that could still buy a reroll."""
    rerollable = roll.request.kind.family in (Kind.ACTION, Kind.DEFENSE) and not roll.automatic
    if roll.locked or not rerollable or not roller.purse:
        return []
    return [aspect for aspect in roller.sheet.invocable() if aspect.key not in roll.aspects]


def reroll(roller: Roller, roll: Roll, index: int, key: str) -> Aspect:
    """Spend a point on an Aspect or Bond to reroll one of the roller's own d6."""
    _check_open(roll)
    [aspect] = momentum.invoke(roller.sheet.invocable(), [key], roll.aspects)
    if not roller.purse or aspect not in unused_aspects(roller, roll):
        raise Refusal("Momentum can reroll a die only on an action or defense roll.")
    die = _die(roll, index)
    if not die.own:
        raise Refusal("You can reroll only your own dice.")
    [face] = roller.dice.roll(1, DIE)
    momentum.spend(roller.purse)
    die.show(face)
    die.typed = is_typed(roller.dice)
    roll.aspects.append(key)
    _drop_pool_dice(roller, roll)
    return aspect


def late_options(sheet: Sheet, roll: Roll, *, own: bool) -> list[Option]:
    """What this sheet can still do to an open roll, its own or an ally's."""
    if roll.locked or roll.automatic or roll.edition is not sheet.edition:
        return []
    timing = Timing.AFTER if own else Timing.AFTER_ALLY
    used = {use.key for use in roll.uses}
    return [
        option
        for option in options(sheet, roll.request.kind, timing, Timing.AFTER_ANYONE)
        if set(option.effect.needs.tags) <= set(roll.tags)
        if not option.effect.needs.outcomes or roll.outcome in option.effect.needs.outcomes
        if not option.tracker or option.tracker.value
        if option.effect.changes in ("raise", "overwrite") or option.key not in used
    ]


def use_late(
    roller: Roller,
    roll: Roll,
    user: Roller,
    key: str,
    *,
    index: int | None = None,
    push_stat: Stat | None = None,
) -> Option:
    """Let `user`, who may be the roller, bring a talent to bear on dice already thrown."""
    _check_open(roll)
    own = user.sheet is roller.sheet
    option = pick(late_options(user.sheet, roll, own=own), key)
    effect = option.effect
    due = bill_for([option], push_stat)
    due.check(user.sheet, None)
    use = as_use(option) if own else as_use(option, user.character, user.name)
    if effect.changes == "redo":
        _redo(roll, roller.dice)
    elif effect.changes:
        die = _die(roll, index)
        if not option.line and die.face == DIE:
            raise Refusal("That die shows a 6 already.")
        die.show(int(option.line.text) if option.line else die.face + 1)
    if option.pool or not effect.changes:
        if option.pool:
            add_pool(roll, option, helper=None if own else use)
        roll.dice += dice(
            effect.dice, Source.ASSIST, "Assist", character=use.character, owner=use.owner
        )
        roll.dice += dice(effect.ally_dice, Source.TALENT, option.label)
        check_counts(len(roll.dice))
        blank = [die for die in roll.dice if not die.face]
        for die, face in zip(blank, user.dice.roll(len(blank), DIE), strict=True):
            die.face, die.typed = face, is_typed(user.dice)
        if effect.dice and not own:
            roll.at_risk.append(use.owner)
    roll.uses.append(use)
    roll.extra_bonuses += effect.bonuses
    due.pay(user.sheet, None)
    roll.remarks += due.pay_pushes(user.sheet)
    _drop_pool_dice(roller, roll)
    return option


def _redo(roll: Roll, source: Dice) -> None:
    for die, face in zip(roll.counted, source.roll(len(roll.counted), DIE), strict=True):
        die.show(face)
        die.typed = is_typed(source)
    kept = [thorn for thorn in roll.thorns if thorn.fixed]
    for thorn, face in zip(kept, source.roll(len(kept), THORN), strict=True):
        thorn.face = face
    for thorn in roll.hindering:
        thorn.left_out = not thorn.fixed


def _check_open(roll: Roll) -> None:
    if roll.locked:
        raise Refusal("That roll is locked, so its dice can’t change.")


def _die(roll: Roll, index: int | None) -> Die:
    if index is None or not 0 <= index < len(roll.dice) or not roll.dice[index].counts:
        raise Refusal("Choose one of the roll’s dice.")
    return roll.dice[index]


def _drop_pool_dice(roller: Roller, roll: Roll) -> None:
    """Bring each pool in line with the faces as they now stand."""
    for number, draw in enumerate(roll.draws):
        sheet = roller.sheet_of(draw.character)
        dropped = draw.paid_first + roll.drops_from(number)
        for place, _, pool in sheet.all_trackers() if sheet else ():
            if place == draw.place:
                rely_on(pool, "value")
                pool.value = min(MAX_DICE, max(0, pool.value + draw.dropped - dropped))
        draw.dropped = dropped
