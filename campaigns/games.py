"""The games that a campaign can be played in. Higher apps keep their own part under `key`."""

from dataclasses import dataclass

from rules.freedom.story import Story
from rules.grimwild.party import Party


@dataclass(frozen=True)
class Game:
    key: str  # names its packages and its template folders
    edition: str  # what a campaign stores
    name: str
    shared: type[Party | Story]  # what the table keeps together, with its `options`
    always_momentum: bool = False
    has_slow_pace: bool = False
    top_starting_level: int = 7


GRIMWILD = Game("grimwild", "grimwild-1.4", "Grimwild", Party, has_slow_pace=True)
FREEDOM = Game(
    "freedom",
    "freedom-fantasies",
    "Freedom Fantasies",
    Story,
    always_momentum=True,
    top_starting_level=20,
)
GAMES = {game.edition: game for game in (GRIMWILD, FREEDOM)}
