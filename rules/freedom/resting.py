"""Rests, Downtime and buying a Level."""

from rules.freedom.parts import Resource
from rules.freedom.settings import Settings
from rules.freedom.sheet import MAX_LEVEL, Sheet
from rules.freedom.stress import check_able
from rules.refusal import Refusal
from rules.reliance import rely_on

ACTIVITIES = ("Bonding", "Investigating", "Project", "Relaxing", "Rest", "Training", "Working")
# House rule from the third on: the game only says that they get harder.
DOWNTIME_DCS = (5, 10, 15, 20, 25, 30)


def needs_rest(sheet: Sheet) -> bool:
    reserves = (sheet.resources[resource] for resource in Resource)
    return bool(sheet.damage) or any(each.current < each.limit for each in reserves)


def short_rest(sheet: Sheet) -> None:
    check_able(sheet)
    if sheet.short_rest_claimed:
        raise Refusal("A Short Rest can be claimed only once between Long Rests.")
    if not needs_rest(sheet):
        raise Refusal("There is no Damage to heal and no Resource to refill, so keep it for later.")
    _recover(sheet)
    sheet.short_rest_claimed = True


def long_rest(sheet: Sheet) -> None:
    """Stress stays: only a Benefit or Downtime lowers it."""
    check_able(sheet)
    _recover(sheet)
    sheet.short_rest_claimed = False


def next_activity(sheet: Sheet) -> int:
    """Count one more Downtime Activity, and return its DC."""
    if sheet.activities >= len(DOWNTIME_DCS):
        raise Refusal("A Character attempts at most six Activities in one Downtime.")
    sheet.activities += 1
    return DOWNTIME_DCS[sheet.activities - 1]


def drop_activity(sheet: Sheet, dc: object) -> None:
    """Stop counting the Activity at this DC, unless a later one has been set up after it."""
    if sheet.activities and DOWNTIME_DCS[sheet.activities - 1] == dc:
        sheet.activities -= 1


def buy_level(sheet: Sheet, xp: int, settings: Settings) -> int:
    """Raise the Level, and return its price in XP."""
    check_able(sheet)
    if xp < settings.xp_per_level:
        raise Refusal(
            "A Level costs {price} XP, and this Character has {xp}.",
            price=settings.xp_per_level,
            xp=xp,
        )
    if sheet.level == MAX_LEVEL:
        raise Refusal("Level {most} is the highest.", most=MAX_LEVEL)
    sheet.level += 1
    return settings.xp_per_level


def _recover(sheet: Sheet) -> None:
    if sheet.damage:
        rely_on(sheet, "damage")
    sheet.damage = 0
    sheet.resources.refill()
