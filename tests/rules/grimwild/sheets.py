from rules.grimwild import aftermath, throwing
from rules.grimwild.books import COMMUNITY, FIRST
from rules.grimwild.rolls import Request, Roller
from rules.grimwild.settings import CommunitySettings, Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Talent
from rules.momentum import Currency, Points
from tests.dice import ScriptedDice


def sheet_with(*talents, level=1, book=FIRST, **fields):
    printed = [Talent.printed(key, level, book) for key in talents]
    return Sheet(edition=book.edition, talents=printed, **fields)


def place(talent, tracker=None):
    return ("talents", talent, "trackers", tracker or talent)


def tracker(sheet, talent, key=None):
    return sheet.talent(talent).tracker(key or talent)


def roller(*talents, momentum=None, **fields):
    purse = None if momentum is None else Points(momentum)
    return Roller(
        sheet_with(*talents, **fields),
        name="Wren",
        character=1,
        level=fields.get("level", 1),
        settings=CommunitySettings() if fields.get("book") is COMMUNITY else Settings(),
        purse=purse,
        tension=Points(0, Currency.TENSION),
    )


def throw(pc, *faces, **asked):
    """Roll Brawn, unless asked otherwise, with exactly these faces: the d6 first, then thorns."""
    pc.dice = ScriptedDice(*faces)
    roll = throwing.throw(pc, Request.model_validate({"stat": "brawn", **asked}))
    assert not pc.dice.faces, "fewer dice were rolled than expected"
    return roll


def play(pc, *faces, **asked):
    roll = throw(pc, *faces, **asked)
    aftermath.lock(pc, roll)
    return roll
