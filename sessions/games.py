"""What each game adds to a session. A game's own package registers it when the app loads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from campaigns.acting import Act
from campaigns.games import Game
from campaigns.models import Campaign
from characters.models import Character
from rules.freedom.story import Question


@dataclass(frozen=True)
class Play:
    # The chance of each result, from what a roll stored as its `odds`.
    chances: Callable[[str], Mapping[Any, Fraction]]
    roll_route: str
    topics: tuple[str, ...]  # of the rules reference
    has_recap: bool = False
    top_level: int | None = None
    start: Callable[[Act, Character], None] = lambda act, character: None
    end: Callable[[Act, Character], None] = lambda act, character: None
    # Pays a recap that is still open at the end, and says so as a fact for the log.
    finish_recap: Callable[[Act], object] = lambda act: ""
    earns_xp: Callable[[Character], bool] = lambda character: True
    # What the GM may have forgotten, said as a session starts and as it ends.
    reminder_at_start: Callable[[Campaign], str] = lambda campaign: ""
    reminder_at_end: Callable[[Campaign], str] = lambda campaign: ""
    questions: Callable[[Campaign], Sequence[Question]] = lambda campaign: ()
    # The XP at which a character has reached `top_level`.
    top_xp: Callable[[Campaign], int] = lambda campaign: 0


PLAY: dict[Game, Play] = {}
