"""The flavours in which one PC at most casts spells."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.acting import Act
from characters.grimwild.sheets import settings_of
from characters.models import Character
from characters.party import whole_party
from rules.grimwild.sheet import Sheet
from rules.grimwild.talents import is_caster
from rules.refusal import Refusal


def _casts(pc: Character) -> bool:
    return any(talent.rule and is_caster(talent.rule) for talent in pc.typed(Sheet).talents)


@contextmanager
def one_caster_at_most(act: Act, pc: Character) -> Iterator[None]:
    """Refuse a change that makes `pc` a second caster. One who casts already goes on."""
    did_cast = _casts(pc)
    yield
    if settings_of(act.campaign).rules.one_caster and _casts(pc) and not did_cast:
        for other in whole_party(act):
            if other is not pc and _casts(other):
                raise Refusal(
                    "In this campaign’s flavour one PC at most casts spells, and {name} does.",
                    name=other.name,
                )
