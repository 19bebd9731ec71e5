"""A campaign as one page or one live update reads it, with each part loaded once."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from campaigns.models import Campaign, Entry, Logged, Seat
from campaigns.prepared import prepared
from campaigns.refusals import Missing
from campaigns.viewers import Viewer

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")
Row = TypeVar("Row", bound=Logged)

_seats = prepared(lambda campaign: Seat.objects.filter(campaign=campaign).order_by("pk"))
_standing = prepared(lambda model, campaign: model.of(campaign))


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # The newest entries, without a gap for whoever is looking, if something has loaded them.
        self.recent: list[Entry] = []
        self._memo: dict[Hashable, object] = {}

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

    def remember(
        self, load: "Loader[Arguments, Loaded]", *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Loaded:
        """`load(table, …)`, run once for these arguments. Its function is its key, and its type."""
        key = (load, args, *kwargs.items())
        if key not in self._memo:
            self._memo[key] = load(self, *args, **kwargs)
        return cast(Loaded, self._memo[key])

    def rows(self, model: type[Row], viewer: Viewer) -> list[Row]:
        """All standing rows of one kind that the viewer may see."""
        return [row for row in self.remember(_all_of, model) if row.is_visible(viewer)]

    def get(self, model: type[Row], pk: int, viewer: Viewer) -> Row:
        row = model.of(self.campaign).filter(pk=pk).first()
        if row is None or not row.is_visible(viewer):
            raise Missing
        return self.adopt([row])[0]

    def adopt(self, rows: list[Row]) -> list[Row]:
        for row in rows:
            row.campaign = self.campaign
        return rows


def _all_of(table: Table, model: type[Row]) -> list[Row]:
    return table.adopt(_standing(model, table.campaign.pk))


Loader = Callable[Concatenate[Table, Arguments], Loaded]


def once(load: Loader[Arguments, Loaded]) -> Loader[Arguments, Loaded]:
    """Load something once for each table that is drawn."""

    @wraps(load)
    def remembered(table: Table, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        return table.remember(load, *args, **kwargs)

    return remembered
