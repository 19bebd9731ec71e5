"""The games that a campaign can be played in. `settings.GAMES` joins each to its other layers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.utils.module_loading import import_string

from rules.freedom.story import Story
from rules.grimwild.party import CommunityParty, Party
from rules.shared import Shared


@dataclass(frozen=True)
class Game:
    """One edition of a game. Editions of one game share its `key`, and so its actions."""

    key: str  # names its packages and its template folders
    edition: str  # what a campaign stores
    name: str
    shared: type[Shared]  # what the table keeps together, with its `options`
    always_momentum: bool = False
    has_slow_pace: bool = False
    top_starting_level: int = 7
    version: str = ""  # of an edition that a later one has succeeded
    is_suggested: bool = False  # to a new table

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.version}".strip()

    def is_edition_of(self, game: "Game") -> bool:
        return self.key == game.key

    def record(self, layer: str) -> Any:
        """What a higher layer keeps of it, if anything. Each layer wraps this in its own type."""
        path = _table()[self.edition][1].get(layer)
        return path and _imported(path)


GRIMWILD = Game("grimwild", "grimwild-1.4", "Grimwild", Party, has_slow_pace=True, version="1.4")
GRIMWILD_CE = Game(
    "grimwild",
    "grimwild-ce",
    "Grimwild Community Edition",
    CommunityParty,
    has_slow_pace=True,
    is_suggested=True,
)
FREEDOM = Game(
    "freedom",
    "freedom-fantasies",
    "Freedom Fantasies",
    Story,
    always_momentum=True,
    top_starting_level=20,
)


_imported = cache(import_string)


@cache
def _table() -> dict[str, tuple[Game, dict[str, str]]]:
    games = [(import_string(row["game"]), row) for row in settings.GAMES]
    return {game.edition: (game, row) for game, row in games}


@receiver(setting_changed)
def _read_again(**kwargs: Any) -> None:
    _table.cache_clear()


class _Games(Mapping[str, Game]):
    def __getitem__(self, edition: str) -> Game:
        return _table()[edition][0]

    def __iter__(self) -> Iterator[str]:
        return iter(_table())

    def __len__(self) -> int:
        return len(_table())


GAMES: Mapping[str, Game] = _Games()


def editions() -> list[tuple[str, str]]:
    games = sorted(GAMES.values(), key=lambda game: not game.is_suggested)
    return [(game.edition, game.full_name) for game in games]


def suggested_edition() -> str:
    return editions()[0][0]
