"""A live screen: its fragments, and what makes it fetch itself anew."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from django.utils.safestring import SafeString

from campaigns.live.fragments import Fragment, Watch
from campaigns.models import Entry
from campaigns.news import Touched
from campaigns.table import Table
from campaigns.viewers import Viewer


@dataclass(frozen=True)
class Screen:
    fragments: tuple[Fragment, ...]
    stale_on: Watch
    has_feed: bool = True
    gm_only: bool = False


class CardBody(NamedTuple):
    face: SafeString
    offers: str
    is_aside: bool  # on a beat it is a short row, such as the pool that a roll hit
    star: str = ""


class Cards(Protocol):
    """What the feed asks of the app that owns its cards."""

    def load(self, table: Table, entries: list[Entry]) -> None:
        """Fetch the cards of these entries together."""

    def body(self, table: Table, viewer: Viewer, entry: Entry) -> CardBody: ...

    def affected(self, table: Table, viewer: Viewer, touched: Touched) -> set[int]:
        """The cards whose offers to this viewer depend on what was touched."""


@dataclass(frozen=True)
class Screens:
    """One game's. A page that is none of these goes stale with every entry that its viewer sees."""

    named: Mapping[str, Screen]
    cards: Cards
    # What may reach a player's pages though the log tells only the GMs of it.
    pages_stale_on: Watch = field(default_factory=dict)
    # Kept current on those pages even by changes that don't make them stale.
    on_every_page: tuple[Fragment, ...] = ()

    @cached_property
    def fragments(self) -> dict[str, Fragment]:
        return {each.name: each for screen in self.named.values() for each in screen.fragments}


def screens_at(table: Table) -> Screens:
    screens: Screens = table.campaign.game.record("sessions").screens
    return screens
