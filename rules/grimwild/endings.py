"""The player's last word on their PC's death."""

from enum import StrEnum

from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Severity
from rules.grimwild.wards import owes_dropped_roll
from rules.refusal import Refusal


class Ending(StrEnum):
    SACRIFICE = "sacrifice"  # one last success, unrolled, and then death
    RETIREMENT = "retirement"  # they play on for a little
    DEPARTURE = "departure"  # which that leads to
    DEATH = "death"
    OTHER = "other"


def faces_death(sheet: Sheet) -> bool:
    """Whether to put the choice before the player unasked."""
    dying = any(each.severity is Severity.URGENT and each.pool == 0 for each in sheet.conditions)
    undecided = not (sheet.retiring or owes_dropped_roll(sheet))
    return sheet.book.has_endings and undecided and (sheet.stays_down or dying)


def choose(sheet: Sheet, ending: Ending) -> None:
    if not sheet.book.has_endings:
        raise Refusal("In {book}, the GM marks a PC as dead or retired.", book=sheet.book.name)
    if ending is Ending.RETIREMENT and sheet.retiring:
        raise Refusal("They are about to retire already.")
    sheet.retiring = ending is Ending.RETIREMENT
    # This drop is settled. Only the next is fatal.
    sheet.rolled_for_drop = sheet.dropped
