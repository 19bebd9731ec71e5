"""The games' rules as plain Python: no Django, no clock, and dice only from a source passed in."""

from rules.refusal import Refusal

__all__ = ["Refusal"]
