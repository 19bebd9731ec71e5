"""A paladin with two broken tenets swaps Oathsworn for another talent, and may be redeemed once."""

from rules.grimwild.catalogue import TalentRule
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.talents import beyond_level, drop_talent, is_caster, takeable
from rules.grimwild.trackers import TENET_STATES, Talent
from rules.refusal import Refusal

OATH, TALENTED = "oathsworn", "talented"


def replacements(sheet: Sheet, settings: Settings) -> list[TalentRule]:
    """The Adventurer's core if the book has one. Or else Pact, or any talent that isn't core."""
    printed = sheet.book.talents
    if TALENTED in printed:
        return [printed[TALENTED]]
    pact = [rule for rule in [printed["pact"]] if settings.rules.casters or not is_caster(rule)]
    return [rule for rule in (*pact, *takeable(sheet, settings)) if not sheet.talent(rule.key)]


def forswear(sheet: Sheet, key: str, level: int, settings: Settings) -> Talent:
    oath = sheet.talent(OATH)
    if oath is None or not oath.is_broken_oath:
        raise Refusal("Oathsworn is swapped only when two of its tenets are broken.")
    if TALENTED in sheet.book.talents and key != TALENTED:
        raise Refusal("Oathsworn gives way only to the Adventurer’s Talented.")
    if key not in (rule.key for rule in replacements(sheet, settings)):
        raise Refusal("Oathsworn gives way to Pact, or to a talent that is neither core nor held.")
    taken = Talent.printed(key, level, sheet.book)
    taken.replaces_oath = True
    sheet.talents = [taken if talent is oath else talent for talent in sheet.talents]
    sheet.forsworn = oath
    sheet.story += sheet.book.talents[key].extra_story
    return taken


def gained_meanwhile(sheet: Sheet, level: int) -> list[Talent]:
    """The latest picks, which only Talented made room for."""
    if not sheet.talent(TALENTED):
        return []
    others = [talent for talent in sheet.talents if talent.key != TALENTED]
    return beyond_level(sheet.model_copy(update={"talents": others}), level)


def redeem(sheet: Sheet, level: int, keep: str = "") -> None:
    """The replacement is kept, or of Talented's picks the one to `keep`.

    House rule: every tenet is whole again.
    """
    if not sheet.may_be_redeemed or sheet.forsworn is None:
        raise Refusal("Only a paladin who has lost Oathsworn can be redeemed, and only once.")
    gained = gained_meanwhile(sheet, level)
    kept = next((talent for talent in gained if talent.id == keep), None)
    if gained and not kept:
        raise Refusal("Choose which of the talents gained meanwhile is kept.")
    if kept:
        gained.remove(kept)
        kept.replaces_oath = True
    for talent in filter(None, (*gained, sheet.talent(TALENTED))):
        if talent.times > 1:
            talent.times -= 1
        else:
            drop_talent(sheet, talent)
    oath = sheet.forsworn
    for key in (*TENET_STATES, "smite"):
        if tracker := oath.tracker(key):
            oath.restore(tracker, level)
    sheet.talents = [oath, *sheet.talents]
    sheet.forsworn, sheet.redeemed = None, True
