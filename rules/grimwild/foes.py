"""Monsters of our own, so that a new campaign has something to fight. They are in `data/`."""

import tomllib
from importlib.resources import files

from rules.grimwild.books import Book
from rules.grimwild.challenges import Prepared

_WRITTEN = tomllib.loads((files("rules.grimwild") / "data/foes.toml").read_text("utf-8"))
FOES = {name: Prepared.model_validate(foe) for name, foe in _WRITTEN.items()}


def foes_of(book: Book) -> dict[str, Prepared]:
    """A foe goes without a role that the book doesn't have."""
    return {
        name: foe if foe.role in book.roles else foe.model_copy(update={"role": ""})
        for name, foe in FOES.items()
    }
