"""Magnum Opus: the touchstones that aren't fixed yet are rolled anew for each session."""

from rules.dice import Dice
from rules.grimwild.ideas import SPELL_ENDS, SPELL_STARTS, draw
from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Talent

FIXED, ROLLED = "fixed-touchstones", "rolled-touchstones"


def roll_touchstones(sheet: Sheet, dice: Dice) -> None:
    """House rule: one of the three is a function, and the others come from our own words."""
    talent = sheet.talent("magnum-opus")
    if not talent or not (rolled := talent.tracker(ROLLED)):
        return
    fixed = {word.casefold() for word in talent.written(FIXED)}
    lists = (sheet.book.words.arcana_functions, SPELL_STARTS, SPELL_ENDS)
    unfixed = [words for words in lists if fixed.isdisjoint(map(str.casefold, words))]
    for line, words in zip(rolled.lines[len(fixed) :], unfixed, strict=False):
        line.text = draw(dice, words)[0].capitalize()


def fixable(talent: Talent) -> list[str]:
    """One a session: a touchstone that was just fixed is still among those rolled."""
    rolled = talent.written(ROLLED)
    return rolled if set(rolled).isdisjoint(talent.written(FIXED)) else []
