"""All that this layer needs of a game: how its sheet starts and levels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django_stubs_ext import StrOrPromise

from campaigns.games import Game
from campaigns.models import Campaign
from rules.schema import Document


@dataclass(frozen=True)
class Sheets:
    """Each function takes the game's own sheet."""

    schema: type[Document]
    urls: str  # the module of its routes
    builder: dict[str, StrOrPromise]  # its steps, with their titles
    blank: Callable[[Campaign], Document]
    starting_xp: Callable[[Campaign], int]
    level: Callable[[Any, int, Campaign], int]  # from the sheet and its XP
    calling: Callable[[Any], str]
    level_up_waits: Callable[[Any, int, Campaign], bool]
    follow_level: Callable[[Any, int, int], None] = lambda sheet, was, level: None
    # After a change of rules, keep the level that it had: takes the sheet, that level and its XP.
    hold_level: Callable[[Any, int, int, Campaign], None] = lambda sheet, level, xp, campaign: None
    # Whether each XP box takes 2 XP, by the campaign's own setting or by an optional rule.
    is_slow: Callable[[Campaign], bool] = lambda campaign: False
    counts_xp: Callable[[Campaign], bool] = lambda campaign: True
    # Of these other PCs, those toward whom it is asked for a bond; and the tray that ties one.
    unbonded: Callable[[Any, list[Any]], list[Any]] = lambda sheet, others: []
    bond_route: str = ""
    # What follows for the table when a PC, by id, is ready to play and has a player.
    enter_play: Callable[[Campaign, int], object] = lambda campaign, character: None

    def starting_level(self, campaign: Campaign) -> int:
        """The campaign's own, unless an optional rule raises it."""
        return self.level(self.blank(campaign), self.starting_xp(campaign), campaign)

    @property
    def first_step(self) -> str:
        return next(iter(self.builder))


def sheets_of(game: Game) -> Sheets:
    sheets: Sheets = game.record("sheets")
    return sheets
