"""What a screen must be sent to catch up, worked out from the log.

A screen holds a cursor. The changes past it say which fragments to draw again. Anything that
alters the shape of the page, such as a new role, makes it stale, and it fetches itself anew.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns import feed
from campaigns.drawings import drawn
from campaigns.models import Campaign, Change, Entry, Kind, Tracked
from campaigns.prepared import prepared
from campaigns.table import Table
from campaigns.viewers import DISPLAY, Viewer

WATCHER_KEY = "tableside.watcher"
MAX_CATCH_UP = 200

# By model, the first steps of the paths that matter: "" is a creation, and none means any.
Watch = Mapping[type[Tracked], tuple[str, ...]]


@dataclass(frozen=True)
class Watcher:
    """One open screen. Without a seat it is the table display, and `key` is that link's token."""

    campaign_id: int
    screen: str
    after: int
    seat_id: int | None = None
    role: str = DISPLAY.role
    user_id: int | None = None
    focus: int | None = None  # the character whose sheet it shows
    key: str = ""  # of the sign-in session
    password: str = field(default="", repr=False)  # its hash when the stream began


class Touch(NamedTuple):
    seq: int
    model: str
    row: int
    step: str

    def is_in(self, watch: Watch) -> bool:
        return any(
            model.label() == self.model and (not steps or self.step in steps)
            for model, steps in watch.items()
        )

    def concerns(self, row: Tracked) -> bool:
        if self.model == row.label():
            return bool(self.row == row.pk)
        return self.model != "seat" or self.row == row.about()[1]


@dataclass(frozen=True, eq=False)
class Fragment:
    """A part of a page with one template, for the page and the stream alike.

    With `rows` there is one for each row. Its element's id is its name and that row's id.
    """

    name: str
    template: str
    watch: Watch
    context: Callable[[Table, Viewer, Any], Mapping[str, Any]] = lambda table, viewer, row: {}
    rows: Callable[[Table, Viewer, int | None], Sequence[Tracked]] | None = None
    kinds: tuple[Kind, ...] = ()  # of entries that matter though they change nothing
    # All that its look depends on, beside the viewer. With this it is kept between requests.
    inputs: Callable[[Table, Any], object] | None = None
    personal: bool = False  # otherwise all who share a role share one rendering

    def element(self, row: Tracked | None) -> str:
        return f"{self.name}-{row.pk}" if row else self.name

    def render(self, table: Table, viewer: Viewer, row: Tracked | None = None) -> SafeString:
        mine = row is not None and row.is_played_by(viewer)

        def draw() -> SafeString:
            context = {"id": self.element(row), "table": table, "campaign": table.campaign}
            context |= {"viewer": viewer, "mine": mine, **({row.label(): row} if row else {})}
            template = self.template.format(game=table.campaign.game.key)
            return mark_safe(
                render_to_string(template, context | dict(self.context(table, viewer, row))).strip()
            )

        def recall() -> SafeString:
            if self.inputs is None:
                return draw()
            return drawn((self.element(row), mine, viewer.role, self.inputs(table, row)), draw)

        return table.remember((self, row, mine, viewer if self.personal else viewer.role), recall)


@dataclass(frozen=True)
class Screen:
    fragments: tuple[Fragment, ...]
    stale_on: Watch
    has_feed: bool = True
    gm_only: bool = False


# By game and name. A page that is none of these goes stale with every entry that its viewer sees.
SCREENS: dict[tuple[str, str], Screen] = {}
FRAGMENTS: dict[tuple[str, str], Fragment] = {}


def register(game: str, name: str, screen: Screen) -> None:
    SCREENS[game, name] = screen
    FRAGMENTS.update({(game, fragment.name): fragment for fragment in screen.fragments})


class Update(NamedTuple):
    seq: int
    data: str = ""  # JSON
    ended: bool = False


_campaign = prepared(lambda pk: Campaign.objects.filter(pk=pk))
_revised = prepared(
    lambda campaign, after: Entry.objects.filter(campaign=campaign, revised__gt=after)
)


def updates(campaign_id: int, watchers: Sequence[Watcher]) -> list[Update]:
    """What each watcher lacks. Access is checked again every time."""
    campaign = next(iter(_campaign(campaign_id)), None)
    if campaign is None or not campaign.is_open:
        return [Update(0, ended=True) for _ in watchers]
    news = News(Table(campaign), min(watcher.after for watcher in watchers))
    return [news.update(watcher) for watcher in watchers]


class News:
    """All that happened at one table since a cursor."""

    def __init__(self, table: Table, after: int) -> None:
        self.table, self.seq = table, table.campaign.seq
        self.entries: list[Entry] = []
        self.touches: list[Touch] = []
        if after < self.seq:
            after = max(after, self.seq - MAX_CATCH_UP)
            self.entries = _revised(table.campaign.pk, after)
            table.recent = [entry for entry in self.entries if entry.seq > after]
            seqs = {entry.pk: entry.seq for entry in table.recent}
            changes = Change.objects.filter(entry_id__in=seqs).values_list(
                "entry_id", "model", "row", "path"
            )
            self.touches = [
                Touch(seqs[pk], model, row, path.partition("/")[0])
                for pk, model, row, path in changes
            ]

    def update(self, watcher: Watcher) -> Update:
        viewer = self._viewer(watcher)
        if viewer is None:
            return Update(self.seq, ended=True)
        if watcher.after == self.seq:
            return Update(self.seq)
        data = {"seq": self.seq, **self._catch_up(viewer, watcher)}
        return Update(self.seq, json.dumps(data, ensure_ascii=False, separators=(",", ":")))

    def _viewer(self, watcher: Watcher) -> Viewer | None:
        if watcher.seat_id is None:
            return DISPLAY if watcher.key == self.table.campaign.display_token else None
        seat = self.table.seats[watcher.seat_id]
        same = (seat.user_id, seat.role) == (watcher.user_id, watcher.role)
        return Viewer.at(seat) if same and not seat.removed else None

    def _catch_up(self, viewer: Viewer, watcher: Watcher) -> dict[str, Any]:
        entries = [entry for entry in self.entries if entry.revised > watcher.after]
        touches = [touch for touch in self.touches if touch.seq > watcher.after]
        screen = SCREENS.get((self.table.campaign.game.key, watcher.screen))
        if not 0 < self.seq - watcher.after <= MAX_CATCH_UP:
            return {"stale": True}
        if screen is None or (screen.gm_only and not viewer.is_gm):
            return {
                "stale": any(viewer.sees(entry) or entry.seq < entry.revised for entry in entries)
            }
        kinds = {entry.kind for entry in entries}
        reshaped = kinds & {Kind.PEOPLE, Kind.CAMPAIGN}
        # Updates only add to a feed, so what was hidden goes by fetching the page again.
        withdrawn = any(touch.step == "hidden" for touch in touches) and any(
            entry.seq <= watcher.after and not viewer.sees(entry) for entry in entries
        )
        if reshaped or withdrawn or any(touch.is_in(screen.stale_on) for touch in touches):
            return {"stale": True}
        return {
            "fragments": dict(self._fragments(screen, viewer, watcher.focus, touches, kinds)),
            "entries": self._entries(viewer, entries, touches) if screen.has_feed else {},
        }

    def _fragments(
        self,
        screen: Screen,
        viewer: Viewer,
        focus: int | None,
        touches: list[Touch],
        kinds: set[str],
    ) -> Iterable[tuple[str, str]]:
        for fragment in screen.fragments:
            watched = [touch for touch in touches if touch.is_in(fragment.watch)]
            if (watched or kinds.intersection(fragment.kinds)) and fragment.rows is None:
                yield fragment.name, fragment.render(self.table, viewer)
            elif watched and fragment.rows:
                for row in fragment.rows(self.table, viewer, focus):
                    if any(touch.concerns(row) for touch in watched):
                        yield fragment.element(row), fragment.render(self.table, viewer, row)

    def _entries(
        self, viewer: Viewer, entries: list[Entry], touches: list[Touch]
    ) -> dict[int, SafeString]:
        table = self.table
        affected = feed.cards.affected(table, {touch[1:] for touch in touches})
        if seqs := affected - {entry.seq for entry in entries}:
            more = table.remember(frozenset(seqs), lambda: feed.numbered(table.campaign.pk, *seqs))
            entries = entries + more
        shown = [entry for entry in entries if viewer.sees(entry) and not entry.quiet]
        return feed.articles(
            table, viewer, sorted(shown, key=lambda entry: entry.seq)[-feed.FEED_LENGTH :]
        )
