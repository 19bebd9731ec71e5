"""Monsters of our own, so that a new campaign has something to fight. They are in `data/`."""

import tomllib
from importlib.resources import files

from rules.grimwild.challenges import Prepared

_WRITTEN = tomllib.loads((files("rules.grimwild") / "data/foes.toml").read_text("utf-8"))
FOES = {name: Prepared.model_validate(foe) for name, foe in _WRITTEN.items()}
