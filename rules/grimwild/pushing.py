"""Pushing yourself: the price of some talents."""

from rules.grimwild.damage import Damage
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Talent
from rules.grimwild.wards import strike
from rules.refusal import Refusal


def needs_a_stat(sheet: Sheet, name: str) -> Refusal:
    if sheet.book.free_pushes:
        return Refusal("{name} has no free push left. Choose a stat to mark.", name=name)
    return Refusal("{name} takes a push. Choose a stat to mark.", name=name)


def push(sheet: Sheet, talent: Talent, stat: Stat | None = None) -> Damage | None:
    """Spend the talent's free push, or a use that spares one, and return None; or mark `stat`.

    House rule: each talent has a free push of its own.
    """
    if not talent.pushes:
        raise Refusal("{name} takes no push.", name=talent.name)
    free = talent.spares_a_push
    if free and free.value:
        free.value -= 1
        return None
    if stat is None and not sheet.book.free_pushes:
        raise Refusal("That takes a push for {name}. Choose a stat to mark.", name=talent.name)
    if stat is None:
        raise needs_a_stat(sheet, talent.name)
    # The only push that Frenzy takes is the one that ends it.
    if frenzy := talent.tracker("in-frenzy"):
        if not frenzy.value:
            raise Refusal("There is no frenzy to end.")
        frenzy.value = 0
    return strike(sheet, stat, chosen=True)
