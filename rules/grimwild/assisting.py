"""Lending a die. It waits on the leader's sheet, and joins their next roll."""

from rules.grimwild.costs import bill_for
from rules.grimwild.effects import Timing
from rules.grimwild.options import options, pick
from rules.grimwild.rolls import Roller
from rules.grimwild.sheet import Setup, Sheet
from rules.grimwild.terms import Stat
from rules.refusal import Refusal
from rules.schema import Remark


def buffed_by(leader: Sheet, helper: int | None) -> bool:
    """A lasting buff lets its giver assist from afar, without risk."""
    return helper is not None and any(buff.character == helper for buff in leader.buffs)


def lent_by(leader: Sheet, helper: int | None) -> Setup | None:
    """The helper's assist, while it waits for the leader's next roll."""
    return next((each for each in leader.setups if each.assist and each.character == helper), None)


def assist(
    helper: Roller,
    leader: Sheet,
    text: str = "",
    *,
    option: str = "",
    through_buff: bool = False,
    push_stat: Stat | None = None,
    remarks: list[Remark] | None = None,
) -> Setup:
    """What a push cost the helper is added to `remarks`."""
    if helper.sheet is leader:
        raise Refusal("You can’t assist yourself. Set yourself up instead.")
    if lent_by(leader, helper.character):
        raise Refusal("You are assisting their next roll already.")
    if through_buff and not buffed_by(leader, helper.character):
        raise Refusal("They carry no buff of yours.")
    chosen = [pick(options(helper.sheet, None, Timing.ASSIST), option)] if option else []
    for each in chosen:
        if each.pool and not each.pool.value:
            raise Refusal("{pool} is empty, so it can’t be rolled.", pool=each.pool.label)
    due = bill_for(chosen, push_stat)
    due.check(helper.sheet, None)
    due.pay(helper.sheet, None)
    pushes = due.pay_pushes(helper.sheet)
    if remarks is not None:
        remarks += pushes
    setup = Setup(
        text=text,
        giver=helper.name,
        character=helper.character,
        assist=True,
        at_risk=not through_buff and not any(each.effect.riskless for each in chosen),
        options=[each.key for each in chosen],
    )
    leader.setups += [setup]
    return setup


def set_up(helper: Roller, leader: Sheet, text: str = "", *, lasts: bool = False) -> Setup:
    """A setup carries no risk. For yourself it is a plain +1d."""
    if lasts and not leader.book.lasting_setups:
        raise Refusal("In {book}, a setup is for one roll.", book=leader.book.name)
    own = helper.sheet is leader
    setup = (
        Setup(text=text) if own else Setup(text=text, giver=helper.name, character=helper.character)
    )
    setup.lasts = lasts
    leader.setups += [setup]
    return setup
