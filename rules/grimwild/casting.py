"""What a spell asks of its caster, beyond any other roll."""

from rules.grimwild.options import Option
from rules.grimwild.rolls import WILD_SURGE, Roll, Roller, Use
from rules.grimwild.sheet import Sheet
from rules.grimwild.thorns import UNSTABLE_THORNS, unstable_thorns
from rules.grimwild.trackers import Talent
from rules.grimwild.words_of_power import WORDS_A_SPELL, unburned
from rules.refusal import Refusal


def may_be_riskless(sheet: Sheet, picked: list[Option]) -> bool:
    tags = {tag for option in picked for tag in option.effect.tags}
    return sheet.book.riskless_spells and "spell" in tags and "always-rolls" not in tags


def check_casting(roller: Roller, roll: Roll, chosen: list[Option]) -> None:
    if roll.potent and "never-potent" in roll.tags:
        raise Refusal("This talent’s spells can’t be potent.")
    if "spell" in roll.tags and roll.potent and not roller.settings.rules.potent_spells:
        raise Refusal("This campaign’s flavour bars PCs from potent spells.")
    if roll.request.riskless and roll.potent:
        raise Refusal("A potent spell is rolled, even without risk.")
    if roll.request.riskless and not may_be_riskless(roller.sheet, chosen):
        raise Refusal("This takes a roll, even without risk.")
    for option in chosen:
        mind = option.holder
        if option.effect.unstable and roll.potent and isinstance(mind, Talent):
            _check_stable(mind, roller.level)
        if "words" in option.effect.tags and not roll.request.riskless:
            _check_words(option, chosen)


def _check_stable(mind: Talent, level: int) -> None:
    if unstable_thorns(mind, level) == UNSTABLE_THORNS[-1]:
        raise Refusal("At 2 thorns of instability, no spell is potent until the next session.")


def _check_words(cast: Option, chosen: list[Option]) -> None:
    if len(unburned(cast.holder)) < WORDS_A_SPELL:
        raise Refusal("A spell takes 2 words of power that are on your sheet and not yet burned.")
    if sum(option.effect.cost.word for option in chosen) != WORDS_A_SPELL:
        raise Refusal("Choose the 2 words of power that this spell burns.")


def twist_of(sheet: Sheet, option: Option) -> str:
    """House rule: until a sorcerer has chosen their twist, it is a wild surge."""
    chosen = sheet.tracker("magical-twist") if option.effect.twists else None
    twist = next(iter(chosen.written), "").strip().casefold() if chosen else ""
    return twist or WILD_SURGE


def dangerous_magic(roll: Roll) -> list[Use]:
    """Two 1s twist any spell. One that has a twist of its own gets no second."""
    danger = Use(key="dangerous-magic", label="Dangerous magic", surges="two-ones", shown=False)
    return [] if any(use.surges for use in roll.uses) else [danger]
