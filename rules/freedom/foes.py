"""Threats of our own, so that a new campaign has something to face. They are in `data/`."""

import tomllib
from importlib.resources import files

from rules.freedom.threats import PreparedThreat

_WRITTEN = tomllib.loads((files("rules.freedom") / "data/foes.toml").read_text("utf-8"))
FOES = {name: PreparedThreat.model_validate(foe) for name, foe in _WRITTEN.items()}
