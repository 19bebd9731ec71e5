"""A PC's own moves: what their talents and arcana let them roll, by the names that they gave."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.grimwild.catalogue import WORDS
from rules.grimwild.effects import Timing
from rules.grimwild.options import Option, options
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind
from rules.grimwild.trackers import Talent


class OwnMove(NamedTuple):
    name: str
    option: Option

    @property
    def kind(self) -> Kind:
        effect = self.option.effect
        return Kind.ACTION if effect.suits(Kind.ACTION) else effect.kinds[0]


def own_moves(sheet: Sheet) -> list[OwnMove]:
    """One for each name. What only adds to another move waits in that one's tray."""
    starters = [
        option
        for option in options(sheet, None, Timing.BEFORE, Timing.ASSIST)
        if not (option.effect.always or option.effect.needs.effect or option.effect.needs.tags)
    ]
    moves: dict[str, OwnMove] = {}
    for option in starters:
        if not _is_potent_twin(option, starters):
            for name in _names(option):
                # In mid-scene there is seldom time, so of a feat's two ways the push is at hand.
                if name not in moves or option.effect.cost.push:
                    moves[name] = OwnMove(name, option)
    return list(moves.values())


def _is_potent_twin(option: Option, others: list[Option]) -> bool:
    return option.effect.potent and any(
        other.holder is option.holder and other.effect.named_by and not other.effect.potent
        for other in others
    )


def _names(option: Option) -> Iterator[str]:
    holder, effect = option.holder, option.effect
    written = [text.strip() for text in holder.written(effect.named_by) if text.strip()]
    if effect.named_by.endswith("-and-techniques"):
        techniques = [word for word in written if word.casefold() in WORDS.techniques]
        paths = [word for word in written if word not in techniques]
        written = [f"{path} {technique}" for path in paths for technique in techniques] or written
    is_core = isinstance(holder, Talent) and holder.core
    usual = (option.detail if is_core or "domain" in effect.tags else "") or option.label
    if effect.timing is Timing.ASSIST and not effect.label:
        usual = f"{usual} (assist)"
    yield from (name[:1].upper() + name[1:] for name in written or [usual])
