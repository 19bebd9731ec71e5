"""A paladin with two broken tenets swaps Oathsworn for another talent, and may be redeemed once."""

from rules.grimwild.catalogue import TALENTS, TalentRule
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.talents import is_caster, takeable
from rules.grimwild.trackers import TENET_STATES, Talent
from rules.refusal import Refusal

OATH = "oathsworn"


def replacements(sheet: Sheet, settings: Settings) -> list[TalentRule]:
    """Pact, or any talent that isn't core."""
    pact = [rule for rule in [TALENTS["pact"]] if settings.rules.casters or not is_caster(rule)]
    return [rule for rule in (*pact, *takeable(sheet, settings)) if not sheet.talent(rule.key)]


def forswear(sheet: Sheet, key: str, level: int, settings: Settings) -> Talent:
    oath = sheet.talent(OATH)
    if oath is None or not oath.is_broken_oath:
        raise Refusal("Oathsworn is swapped only when two of its tenets are broken.")
    if key not in (rule.key for rule in replacements(sheet, settings)):
        raise Refusal("Oathsworn gives way to Pact, or to a talent that is neither core nor held.")
    taken = Talent.printed(key, level)
    taken.replaces_oath = True
    sheet.talents = [taken if talent is oath else talent for talent in sheet.talents]
    sheet.forsworn = oath
    sheet.story += TALENTS[key].extra_story
    return taken


def redeem(sheet: Sheet, level: int) -> None:
    """The replacement is kept. House rule: every tenet is whole again."""
    if not sheet.may_be_redeemed or sheet.forsworn is None:
        raise Refusal("Only a paladin who has lost Oathsworn can be redeemed, and only once.")
    oath = sheet.forsworn
    for key in (*TENET_STATES, "smite"):
        if tracker := oath.tracker(key):
            oath.restore(tracker, level)
    sheet.talents = [oath, *sheet.talents]
    sheet.forsworn, sheet.redeemed = None, True
