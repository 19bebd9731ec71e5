"""Herbalism: a session's two herbs. In 1.4 the first is the minor potion, the second the major."""

from rules.dice import Dice
from rules.grimwild.ideas import herb
from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Line
from rules.refusal import Refusal


def name_herbs(sheet: Sheet, dice: Dice, minor: str = "", major: str = "") -> tuple[str, str]:
    """A name that isn't given is rolled. A potion that has been used stays used."""
    talent = sheet.talent("herbalism")
    names = talent and talent.tracker("herb-names")
    if not names:
        raise Refusal("That takes the Herbalism talent.")
    minor = minor or herb(dice, unlike=major)
    major = major or herb(dice, unlike=minor)
    names.lines = [Line(id="line-1", text=minor), Line(id="line-2", text=major)]
    return minor, major


def gather_herbs(sheet: Sheet, dice: Dice) -> None:
    if sheet.talent("herbalism"):
        name_herbs(sheet, dice)
