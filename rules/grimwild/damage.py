"""Marks, harm and being dropped, and the pools that ward them off."""

from typing import NamedTuple

from rules.dice import Dice
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Stat
from rules.grimwild.trackers import Tracker
from rules.grimwild.uses import find_tracker, pool_works, roll_tracker
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.reliance import rely_on

# Talents whose pool, of the same key, may cancel a harm.
WARDS = {
    "bulwark": (Harm.BLOODIED,),
    "iron-will": (Harm.RATTLED,),
    "spelleater": (Harm.BLOODIED, Harm.RATTLED),
}


class Damage(NamedTuple):
    """What a blow came to. With a `stat` and a `harm`, the stat was marked already."""

    stat: Stat | None = None
    harm: Harm | None = None
    dropped: bool = False
    desperate: bool = False

    def __str__(self) -> str:
        parts = [f"{self.stat.label} marked{' again' if self.harm else ''}"] if self.stat else []
        parts += [self.harm.value] if self.harm else []
        if self.desperate:
            parts[-1:] = [f"{self.harm} again", "desperate"]
        return ", so ".join(parts) + (" and dropped" if self.dropped else "")


def mark(sheet: Sheet, stat: Stat) -> Damage:
    """Mark a stat. A second mark on it deals harm, and the first stays."""
    if sheet.marks[stat]:
        rely_on(sheet.marks, stat)
        return harm(sheet, stat.harm)._replace(stat=stat)
    sheet.marks[stat] = True
    return Damage(stat)


def harm(sheet: Sheet, kind: Harm, *, dire: bool = False) -> Damage:
    """Deal harm. One that the PC already has drops them, as does any that the GM calls `dire`.

    Where there is desperate, that comes before the drop. House rule: a desperate PC who takes
    the harm that they lack only gains it.
    """
    again = sheet.has(kind)
    if again:
        rely_on(sheet, kind)
    wounds = flesh_wounds(sheet, kind)
    if again and wounds and not dire:
        wounds.value = min(MAX_DICE, wounds.value + 1)
        return Damage(harm=kind)
    setattr(sheet, kind.value, True)
    if again and sheet.desperate:
        rely_on(sheet, "desperate")
    if despairs := again and sheet.book.has_desperate and not sheet.desperate:
        sheet.desperate = True
    if drops := dire or (again and not despairs):
        if sheet.dropped:
            rely_on(sheet, "dropped")
        sheet.dropped = True
    return Damage(harm=kind, dropped=drops, desperate=despairs)


def heal(sheet: Sheet, kind: Harm) -> None:
    """Heal one harm. House rule: desperate is the first to go."""
    if sheet.desperate:
        sheet.desperate = False
    else:
        clear(sheet, kind)


def clear(sheet: Sheet, kind: Harm) -> None:
    """Be rid of a harm and any stacks of it. Desperate goes with the last harm."""
    setattr(sheet, kind.value, False)
    if wounds := flesh_wounds(sheet, kind):
        wounds.value = 0
    if not any(map(sheet.has, Harm)):
        sheet.desperate = False


def healable(sheet: Sheet) -> list[Harm]:
    """The harms that a healing could be for."""
    held = [kind for kind in Harm if sheet.has(kind)]
    return held or [Harm.BLOODIED] * sheet.desperate


def next_healed(sheet: Sheet, kind: Harm) -> str:
    return "desperate" if sheet.desperate else kind.value


def treat(sheet: Sheet, kind: Harm) -> str:
    """A treatment without risk, which takes no roll. Returns what it cleared."""
    if not sheet.book.safe_treatment:
        raise Refusal("In {book}, every treatment is rolled.", book=sheet.book.name)
    if kind not in healable(sheet):
        raise Refusal("They are not {harm}.", harm=kind)
    cleared = next_healed(sheet, kind)
    heal(sheet, kind)
    return cleared


def get_up(sheet: Sheet) -> None:
    sheet.dropped = sheet.stays_down = sheet.rolled_for_drop = False


class Ward(NamedTuple):
    roll: PoolRoll
    damage: Damage | None  # None when the pool held


def ward_off(sheet: Sheet, talent: str, kind: Harm, level: int, dice: Dice) -> Ward:
    """Roll a talent's pool against a harm, which lands only if the pool fails."""
    place = ("talents", talent, "trackers", talent)
    holder, _ = find_tracker(sheet, place)
    if kind not in WARDS.get(talent, ()):
        raise Refusal("{name} is no defense against being {kind}.", name=holder.name, kind=kind)
    roll = roll_ward(sheet, talent, level, dice)
    return Ward(roll, None if pool_works(sheet, roll) else harm(sheet, kind))


def roll_ward(sheet: Sheet, talent: str, level: int, dice: Dice) -> PoolRoll:
    place = ("talents", talent, "trackers", talent)
    holder, _ = find_tracker(sheet, place)
    roll = roll_tracker(sheet, place, dice)
    if not roll.depleted and (essence := holder.tracker("essence")):
        essence.value = holder.bounds(essence, level).clamp(essence.value + 1)
    return roll


def flesh_wounds(sheet: Sheet, kind: Harm) -> Tracker | None:
    talent = sheet.talent("flesh-wounds")
    return talent.tracker("extra-bloodied") if talent and kind is Harm.BLOODIED else None
