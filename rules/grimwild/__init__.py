"""Grimwild, first edition, version 1.4."""

from rules.grimwild.advancement import level
from rules.grimwild.chances import odds
from rules.grimwild.outcomes import Outcome, outcome

__all__ = ["Outcome", "level", "odds", "outcome"]
