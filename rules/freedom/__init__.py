"""Freedom Fantasies: d20 Checks, Resources, Stress, rests, Threats and Scenes.

Functions that take a sheet, a Check, a Threat or a Scene change it in place, or raise `Refusal`
and leave it as it was. "House rule" marks our own reading where the game's pages are silent.
"""

from rules.freedom.degrees import Degree, Kind, degree, odds

__all__ = ["Degree", "Kind", "degree", "odds"]
