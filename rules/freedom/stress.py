"""Damage, the Stress that it overflows into, and being Overcome."""

from rules.freedom.settings import Settings
from rules.freedom.sheet import Ability, Sheet
from rules.refusal import Refusal
from rules.reliance import rely_on


def check_able(sheet: Sheet) -> None:
    if sheet.overcome:
        raise Refusal("This Character is Overcome. Only the GM can bring them back.")


def take_damage(sheet: Sheet, amount: int, settings: Settings) -> int:
    """Damage stops at HP. Returns the Stress that the rest of the hit became, as far as it fits."""
    if amount < 0:
        raise Refusal("Damage is 0 or more.")
    excess = max(0, sheet.damage + amount - sheet.hp)
    if excess:
        rely_on(sheet, "damage")
        rely_on(sheet, "hp")
    sheet.damage += amount - excess
    points = excess if settings.overflow_stress == "per_point" else min(excess, 1)
    waiting = sheet.unplaced_stress
    take(sheet, points)
    return max(0, sheet.unplaced_stress - waiting)


def heal(sheet: Sheet, amount: int) -> None:
    if amount > sheet.damage:
        rely_on(sheet, "damage")
    sheet.damage = max(0, sheet.damage - amount)


def take(sheet: Sheet, points: int, ability: Ability | None = None) -> None:
    """Take Stress, to be placed later unless `ability` is given. What can't fit is dropped."""
    if ability:
        _check_room(sheet, ability)
    sheet.unplaced_stress = min(sheet.unplaced_stress + points, sheet.room_for_stress)
    if points and sheet.unplaced_stress == sheet.room_for_stress:
        rely_on(sheet, "unplaced_stress")
        for each in Ability:
            rely_on(sheet.abilities[each], "stress")
    if ability:
        place(sheet, ability)


def place(sheet: Sheet, ability: Ability) -> None:
    if not sheet.unplaced_stress:
        raise Refusal("There is no Stress to place.")
    _check_room(sheet, ability)
    sheet.abilities[ability].stress += 1
    sheet.unplaced_stress = min(sheet.unplaced_stress - 1, sheet.room_for_stress)


def shed(sheet: Sheet, ability: Ability | None = None) -> None:
    """Remove 1 Stress. The Ability need only be named when several carry some."""
    stressed = [each for each in Ability if sheet.abilities[each].stress]
    if ability is None and len(stressed) == 1:
        [ability] = stressed
    if ability is None or ability not in stressed:
        raise Refusal("Choose an Ability that carries Stress.")
    sheet.abilities[ability].stress -= 1


def _check_room(sheet: Sheet, ability: Ability) -> None:
    if not sheet.abilities[ability].bonus:
        raise Refusal("{ability} is at 0, so it can’t take Stress.", ability=ability.title())
