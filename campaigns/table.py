"""A campaign as one page or one live update reads it, with each part loaded once."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db.models import ForeignKey

from campaigns.models import Campaign, Entry, Logged, Seat, Tracked
from campaigns.news import News
from campaigns.prepared import prepared
from campaigns.refusals import Missing
from campaigns.viewers import Viewer

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")
Row = TypeVar("Row", bound=Logged)

_seats = prepared(lambda campaign: Seat.objects.filter(campaign=campaign).order_by("pk"))
_standing = prepared(lambda model, campaign: model.of(campaign))

# How many of the newest entries a table holds on to while it follows play.
KEPT_ENTRIES = 40

# Brings what was loaded up to date in place, or returns False to have it loaded again. It is given
# the table, the news, the value, and the loader's own arguments.
Follower = Callable[..., bool]
# In the order of their definitions, so that each follows after those that it is built on.
_followers: dict[Hashable, Follower] = {}


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # The newest entries, without a gap for whoever is looking, if something has loaded them.
        self.recent: list[Entry] = []
        self._memo: dict[tuple[Any, ...], object] = {}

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

    def follow(self, news: News) -> None:
        """Move past plain news. Only what is `kept` outlives it."""
        self.recent = [*self.recent, *news.added][-KEPT_ENTRIES:]
        self.reseat(news.rows(Seat) if news.written is not None else _seats(self.campaign.pk))
        earlier: dict[Hashable, list[tuple[tuple[Any, ...], object]]] = {}
        for key, value in self._memo.items():
            earlier.setdefault(key[0], []).append((key, value))
        self._memo = {}
        for load, follows in _followers.items():
            for key, value in earlier.get(load, ()):
                if follows(self, news, value, *key[1]):
                    self._memo[key] = value

    def reseat(self, seats: list[Seat]) -> None:
        self.seats |= {seat.pk: seat for seat in seats}
        for derived in ("players", "names"):
            vars(self).pop(derived, None)

    def rows(self, model: type[Row], viewer: Viewer) -> list[Row]:
        """All standing rows of one kind that the viewer may see."""
        return [row for row in _all_of(self, model) if row.is_visible(viewer)]

    def get(self, model: type[Row], pk: int, viewer: Viewer) -> Row:
        row = model.of(self.campaign).filter(pk=pk).first()
        if row is None or not row.is_visible(viewer):
            raise Missing
        return self.adopt([row])[0]

    def adopt(self, rows: list[Row]) -> list[Row]:
        for row in rows:
            row.campaign = self.campaign
        return rows


Loader = Callable[Concatenate[Table, Arguments], Loaded]


def once(load: Loader[Arguments, Loaded]) -> Loader[Arguments, Loaded]:
    """Load something once for each table that is drawn."""

    @wraps(load)
    def remembered(table: Table, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        return table.remember(load, *args, **kwargs)

    return remembered


def kept(follows: Follower) -> Callable[[Loader[Arguments, Loaded]], Loader[Arguments, Loaded]]:
    """Load something once, and have the hub's snapshot keep it from one update to the next."""

    def decorate(load: Loader[Arguments, Loaded]) -> Loader[Arguments, Loaded]:
        _followers[load] = follows
        return once(load)

    return decorate


def until(*models: type[Tracked]) -> Follower:
    """For what is read from the rows of these models alone."""
    watch = dict.fromkeys(models, ())
    return lambda table, news, *_: not news.among(watch)


def forget_relations(rows: Iterable[Logged]) -> None:
    """A kept row mustn't hold on to another that it once fetched, which may have changed."""
    for row in rows:
        for field in row._meta.concrete_fields:
            if isinstance(field, ForeignKey) and field.name != "campaign" and field.is_cached(row):
                field.delete_cached_value(row)


def _follow_all(table: Table, news: News, rows: list[Logged], model: type[Logged]) -> bool:
    forget_relations(rows)
    return not news.among({model: ()})


@kept(_follow_all)
def _all_of(table: Table, model: type[Row]) -> list[Row]:
    return table.adopt(_standing(model, table.campaign.pk))
