"""Actions that hurt a PC or spend their talents, without a roll."""

from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.arguments import DiceCount, FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from characters.grimwild.sheets import own_sheet, settings_of
from characters.grimwild.story import pay_with_momentum
from rules.grimwild import pushing, uses, wards
from rules.grimwild.creation import draw
from rules.grimwild.sheet import Condition
from rules.grimwild.terms import Harm, Severity, Stat, Vex
from rules.schema import Path, find


@action(game=GRIMWILD)
def mark_stat(act: Act, character: int, stat: Stat) -> None:
    pc, sheet = own_sheet(act, character)
    act.log(Kind.SHEET, "{name}: {damage}.", about=pc, damage=wards.strike(sheet, stat))


@action(game=GRIMWILD)
def deal_harm(act: Act, character: int, harm: Harm, dire: bool = False) -> None:
    pc, sheet = own_sheet(act, character)
    act.log(
        Kind.SHEET, "{name} is {damage}.", about=pc, damage=wards.strike(sheet, harm, dire=dire)
    )


@action(game=GRIMWILD)
def add_condition(
    act: Act, character: int, name: FilledName, severity: Severity, pool: DiceCount = 0
) -> None:
    pc, sheet = own_sheet(act, character)
    sheet.conditions += [Condition(name=name, severity=severity, pool=pool or None)]
    act.log(
        Kind.SHEET,
        "{name} has a condition: {condition} ({severity}).",
        about=pc,
        condition=name,
        severity=severity,
    )


@action(game=GRIMWILD)
def vex(act: Act, character: int, response: Vex | None = None) -> None:
    """Without a response, the player is asked for one."""
    pc, sheet = own_sheet(act, character)
    if settings_of(act.campaign).rules.random_feelings:
        [response] = draw(act.throw(), list(Vex))
    if response is None:
        wards.strike(sheet, "vex")
    sheet.vexed = response is None
    act.log(
        Kind.SHEET,
        gettext_noop("{name} is vexed: {response}!")
        if response
        else gettext_noop("{name} is vexed."),
        about=pc,
        response=response,
    )


@action(game=GRIMWILD)
def push_yourself(act: Act, character: int, talent: str, stat: Stat | None = None) -> None:
    pc, sheet = own_sheet(act, character)
    pushed = find(sheet.talents, talent)
    cost = pushing.push(sheet, pushed, stat)
    wording = (
        gettext_noop("{name} pushed for {talent}: {damage}.")
        if cost
        else gettext_noop("{name} used {talent}.")
        if pushed.push_buys_use
        else gettext_noop("{name} used the free push of {talent}.")
    )
    act.log(Kind.SHEET, wording, about=pc, talent=pushed.name, damage=cost)


@action(game=GRIMWILD)
def start_frenzy(act: Act, character: int, provoked: bool = False) -> None:
    pc, sheet = own_sheet(act, character)
    uses.start_frenzy(sheet, provoked=provoked)
    act.log(Kind.SHEET, "{name} flies into a frenzy.", about=pc)


@action(game=GRIMWILD)
def declare_weakness(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    uses.declare_weakness(sheet, pc.level)
    act.log(Kind.SHEET, "{name} names a weakness.", about=pc)


@action(game=GRIMWILD)
def use_talent(act: Act, character: int, place: Path) -> None:
    pc, sheet = own_sheet(act, character)
    uses.use_tracker(sheet, place)
    talent = uses.find_tracker(sheet, place)[0].name
    act.log(Kind.SHEET, "{name} used {talent}.", about=pc, talent=talent)


@action(game=GRIMWILD)
def use_with_momentum(act: Act, character: int, place: Path) -> None:
    pc, sheet = own_sheet(act, character)
    holder, tracker = uses.find_tracker(sheet, place)
    pay_with_momentum(act, pc)
    wording = gettext_noop("{name} spent Momentum for a use of {holder}: {tracker}.")
    act.log(Kind.MOMENTUM, wording, about=pc, holder=holder.name, tracker=tracker.label)


@action(game=GRIMWILD)
def refill(act: Act, character: int, place: Path) -> None:
    pc, sheet = own_sheet(act, character)
    uses.refill_tracker(sheet, place, pc.level)
    tracker = uses.find_tracker(sheet, place)[1]
    act.log(
        Kind.SHEET,
        "{name} has {tracker} at {count}.",
        about=pc,
        tracker=tracker.label,
        count=tracker.value,
        quiet=True,
    )
