from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Talent


def sheet_with(*talents, level=1, **fields):
    return Sheet(talents=[Talent.printed(key, level) for key in talents], **fields)


def place(talent, tracker=None):
    return ("talents", talent, "trackers", tracker or talent)


def tracker(sheet, talent, key=None):
    return sheet.talent(talent).tracker(key or talent)
