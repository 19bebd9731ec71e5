"""Damage lands at once. A ward that then holds takes it back, with all that it set off."""

from typing import Literal

from rules.dice import Dice
from rules.grimwild import damage
from rules.grimwild.damage import WARDS, Damage, flesh_wounds
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import Blow, Sheet
from rules.grimwild.terms import Harm, Stat
from rules.grimwild.trackers import Talent
from rules.grimwild.uses import pool_works
from rules.refusal import Refusal
from rules.reliance import rely_on

Hit = Stat | Harm | Literal["vex"]
# Beside their harms. Only the table can say if it was magic, so Spelleater is always asked.
WARD_OFF_VEX = ("iron-will", "spelleater")
WARD_OFF_MARKS = ("spelleater",)


def strike(
    sheet: Sheet, hit: Hit, *, dire: bool = False, chosen: bool = False, disaster: bool = False
) -> Damage:
    """Deal damage. No ward answers what is `chosen`, such as the price of a push."""
    _forget_settled(sheet)
    blow = Blow(hit=hit, dire=dire, disaster=disaster)
    dealt = _land(sheet, blow, hit)
    blow.waits = not chosen and _has_answer(sheet, blow)
    # Those after a waiting one are kept too, as they would have landed otherwise without it.
    if blow.waits or sheet.blows:
        sheet.blows += [blow]
    return dealt


def wards_against(sheet: Sheet, blow: Blow) -> list[Talent]:
    keys = (
        [key for key, harms in WARDS.items() if blow.harm in harms]
        if blow.harm
        else WARD_OFF_VEX
        if blow.hit == "vex"
        else WARD_OFF_MARKS
    )
    held = filter(None, map(sheet.talent, keys))
    return [talent for talent in held if (pool := talent.tracker(talent.key)) and pool.value]


def swaps_for(sheet: Sheet, blow: Blow) -> list[tuple[Talent, str]]:
    """The talents that could turn it into something else, each with that deed's key."""
    incoming = {blow.hit, blow.harm}
    return [
        (talent, key)
        for talent in sheet.talents
        for key, deed in sheet.book.deeds.get(talent.key, {}).items()
        if incoming.intersection(deed.answers) and not (blow.disaster and deed.not_on_disaster)
        if not (price := talent.tracker(deed.pays)) or price.value
    ]


def _has_answer(sheet: Sheet, blow: Blow) -> bool:
    return bool(wards_against(sheet, blow) or swaps_for(sheet, blow))


def waiting(sheet: Sheet) -> list[Blow]:
    """The blows that the player has yet to take or ward off, oldest first."""
    return [
        blow
        for blow in sheet.blows
        if blow.waits and _is_felt(sheet, blow) and _has_answer(sheet, blow)
    ]


def ward(sheet: Sheet, blow: Blow, talent: str, level: int, dice: Dice) -> PoolRoll:
    _check_waits(sheet, blow)
    if talent not in (each.key for each in wards_against(sheet, blow)):
        raise Refusal("That is no defense against this damage, or its pool is empty.")
    roll = damage.roll_ward(sheet, talent, level, dice)
    if pool_works(sheet, roll):
        _take_back(sheet, blow)
    _forget_settled(sheet)
    return roll


def turn_aside(sheet: Sheet, blow: Blow) -> None:
    """Take it back with no roll. The caller deals whatever comes in its place."""
    _take_back(sheet, blow)
    _forget_settled(sheet)


def take(sheet: Sheet, blow: Blow) -> None:
    _check_waits(sheet, blow)
    blow.waits = False
    _forget_settled(sheet)


def owes_dropped_roll(sheet: Sheet) -> bool:
    return sheet.dropped and not (sheet.rolled_for_drop or sheet.stays_down or waiting(sheet))


def check_dropped_roll(sheet: Sheet) -> None:
    if waiting(sheet):
        raise Refusal("Ward the damage off, or take it, before the dropped roll.")
    if not owes_dropped_roll(sheet):
        raise Refusal("The dropped roll is made once each time that a PC is dropped.")
    rely_on(sheet, "dropped")


def _check_waits(sheet: Sheet, blow: Blow) -> None:
    if blow not in waiting(sheet):
        raise Refusal("That damage has been answered already, or has cleared.")


def _is_felt(sheet: Sheet, blow: Blow) -> bool:
    if blow.did == ["desperate"]:
        return sheet.desperate
    if blow.harm:
        return sheet.has(blow.harm)
    return sheet.marks[blow.hit] if isinstance(blow.hit, Stat) else sheet.vexed


def _forget_settled(sheet: Sheet) -> None:
    still = waiting(sheet)
    for blow in sheet.blows:
        blow.waits = blow in still
    sheet.blows = sheet.blows[sheet.blows.index(still[0]) :] if still else []


def _condition(sheet: Sheet) -> dict[str, object]:
    stacks = flesh_wounds(sheet, Harm.BLOODIED)
    return {
        "marked": sheet.marks.model_dump(),
        "harmed": (sheet.bloodied, sheet.rattled),
        "stacked": stacks and stacks.value,
        "desperate": sheet.desperate,
        "dropped": sheet.dropped,
        "vexed": sheet.vexed,
    }


def _land(sheet: Sheet, blow: Blow, hit: Hit) -> Damage:
    before, dealt = _condition(sheet), Damage()
    if isinstance(hit, Stat):
        dealt = damage.mark(sheet, hit)
    elif isinstance(hit, Harm):
        dealt = damage.harm(sheet, hit, dire=blow.dire)
    else:
        sheet.vexed = True
    blow.harm = dealt.harm
    blow.did = [did for did, now in _condition(sheet).items() if now != before[did]]  # type: ignore[misc]
    return dealt


def _lift(sheet: Sheet, blow: Blow) -> None:
    if "marked" in blow.did:
        sheet.marks[Stat(blow.hit)] = False
    if blow.harm and "harmed" in blow.did:
        setattr(sheet, blow.harm, False)
    if "stacked" in blow.did and (stacks := flesh_wounds(sheet, Harm.BLOODIED)):
        stacks.value = max(0, stacks.value - 1)
    if "desperate" in blow.did:
        sheet.desperate = False
    if "dropped" in blow.did:
        damage.get_up(sheet)
    if "vexed" in blow.did:
        sheet.vexed = False


def _take_back(sheet: Sheet, blow: Blow) -> None:
    """Later blows that built on it land again, as if it had never come."""
    since = sheet.blows[sheet.blows.index(blow) + 1 :]
    repeats = [] if blow.harm else [each for each in since if each.hit == blow.hit]
    harms_shift = any(each.harm for each in (blow, *repeats))
    later = [each for each in since if each in repeats or (harms_shift and each.harm)]
    healed = [each for each in later if each.did == ["desperate"] and not sheet.desperate]
    for each in reversed([blow, *later]):
        _lift(sheet, each)
    for each in (each for each in later if each not in healed):
        _land(sheet, each, each.hit if each in repeats else each.harm or each.hit)
    sheet.blows = [each for each in sheet.blows if each is not blow and each not in healed]
