"""Marks, harm and being dropped, and the pools that ward them off."""

from typing import NamedTuple

from rules.dice import Dice
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Stat
from rules.grimwild.trackers import Tracker
from rules.grimwild.uses import find_tracker, roll_tracker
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

    def __str__(self) -> str:
        parts = [f"{self.stat.label} marked{' again' if self.harm else ''}"] if self.stat else []
        parts += [self.harm.value] if self.harm else []
        return ", so ".join(parts) + (" and dropped" if self.dropped else "")


def mark(sheet: Sheet, stat: Stat) -> Damage:
    """Mark a stat. A second mark on it deals harm, and the first stays."""
    if sheet.marks[stat]:
        rely_on(sheet.marks, stat)
        return harm(sheet, stat.harm)._replace(stat=stat)
    sheet.marks[stat] = True
    return Damage(stat)


def harm(sheet: Sheet, kind: Harm, *, dire: bool = False) -> Damage:
    """Deal harm. One that the PC already has drops them, as does any that the GM calls `dire`."""
    again = sheet.has(kind)
    if again:
        rely_on(sheet, kind)
    wounds = flesh_wounds(sheet, kind)
    if again and wounds and not dire:
        wounds.value = min(MAX_DICE, wounds.value + 1)
        return Damage(harm=kind)
    setattr(sheet, kind.value, True)
    if again or dire:
        if sheet.dropped:
            rely_on(sheet, "dropped")
        sheet.dropped = True
    return Damage(harm=kind, dropped=again or dire)


def heal(sheet: Sheet, kind: Harm) -> None:
    """Clear one harm, with any stacks of it."""
    setattr(sheet, kind.value, False)
    if wounds := flesh_wounds(sheet, kind):
        wounds.value = 0


def get_up(sheet: Sheet) -> None:
    sheet.dropped = sheet.stays_down = sheet.rolled_for_drop = False


class Ward(NamedTuple):
    roll: PoolRoll
    damage: Damage | None  # None when the pool held


def ward_off(sheet: Sheet, talent: str, kind: Harm, level: int, dice: Dice) -> Ward:
    """Roll a talent's pool against a harm, which lands only if no die is left."""
    place = ("talents", talent, "trackers", talent)
    holder, _ = find_tracker(sheet, place)
    if kind not in WARDS.get(talent, ()):
        raise Refusal("{name} is no defense against being {kind}.", name=holder.name, kind=kind)
    roll = roll_ward(sheet, talent, level, dice)
    return Ward(roll, harm(sheet, kind) if roll.depleted else None)


def roll_ward(sheet: Sheet, talent: str, level: int, dice: Dice) -> PoolRoll:
    """It holds if a die is left."""
    place = ("talents", talent, "trackers", talent)
    holder, _ = find_tracker(sheet, place)
    roll = roll_tracker(sheet, place, dice)
    if not roll.depleted and (essence := holder.tracker("essence")):
        essence.value = holder.bounds(essence, level).clamp(essence.value + 1)
    return roll


def flesh_wounds(sheet: Sheet, kind: Harm) -> Tracker | None:
    talent = sheet.talent("flesh-wounds")
    return talent.tracker("extra-bloodied") if talent and kind is Harm.BLOODIED else None
