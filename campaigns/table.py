"""A campaign as one page or one live update reads it, with each part loaded once."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, TypeVar

from campaigns.models import Campaign, Entry, Logged, Seat
from campaigns.prepared import prepared
from campaigns.refusals import Missing
from campaigns.viewers import Viewer

Loaded = TypeVar("Loaded")
Row = TypeVar("Row", bound=Logged)

_seats = prepared(lambda campaign: Seat.objects.filter(campaign=campaign).order_by("pk"))
_standing = prepared(lambda model, campaign: model.of(campaign))


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # The newest entries, without a gap for whoever is looking, if something has loaded them.
        self.recent: list[Entry] = []
        self._memo: dict[Hashable, Any] = {}

    @cached_property
    def seats(self) -> dict[int, Seat]:
        """Everyone who ever sat here."""
        return {seat.pk: seat for seat in _seats(self.campaign.pk)}

    @cached_property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.is_player]

    @cached_property
    def names(self) -> str:
        """What everyone is called, as an input of drawings."""
        return repr([(pk, seat.name) for pk, seat in self.seats.items()])

    def remember(self, key: Hashable, make: Callable[[], Loaded]) -> Loaded:
        if key not in self._memo:
            self._memo[key] = make()
        found: Loaded = self._memo[key]
        return found

    def rows(self, model: type[Row], viewer: Viewer) -> list[Row]:
        """All standing rows of one kind that the viewer may see."""
        rows = self.remember(model, lambda: self.adopt(_standing(model, self.campaign.pk)))
        return [row for row in rows if row.is_visible(viewer)]

    def get(self, model: type[Row], pk: int, viewer: Viewer) -> Row:
        row = model.of(self.campaign).filter(pk=pk).first()
        if row is None or not row.is_visible(viewer):
            raise Missing
        return self.adopt([row])[0]

    def adopt(self, rows: list[Row]) -> list[Row]:
        for row in rows:
            row.campaign = self.campaign
        return rows


def once(load: Callable[[Table], Loaded]) -> Callable[[Table], Loaded]:
    """Load something once for each table that is drawn."""
    return wraps(load)(lambda table: table.remember(load, lambda: load(table)))
