"""What a screen must be sent to catch up, worked out from the log.

A screen holds a cursor. The changes past it say which fragments to draw again. Anything that
alters the shape of the page, such as a new role, makes it stale, and it fetches itself anew.
"""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.db import DatabaseError
from django.utils.safestring import SafeString

from campaigns.acting import UNSAID
from campaigns.live.fragments import Fragment
from campaigns.live.screens import screens_at
from campaigns.live.stamps import stamp_at, stamp_of
from campaigns.log import feed
from campaigns.models import Campaign, Entry, Kind
from campaigns.news import News
from campaigns.prepared import prepared
from campaigns.table import Table
from campaigns.viewers import DISPLAY, Viewer

log = logging.getLogger(__name__)

WATCHER_KEY = "tableside.watcher"
MAX_CATCH_UP = 200
MAX_REMEMBERED = 60  # fragments and entries, for each stream


@dataclass(frozen=True)
class Watcher:
    """One open screen. Without a seat it is the table display, and `key` is that link's token."""

    campaign_id: int
    screen: str
    after: int
    seat_id: int | None = None
    role: str = DISPLAY.role
    user_id: int | None = None
    looks_as: int | None = None  # the seat through which a GM looks
    focus: int | None = None  # the character whose sheet it shows
    key: str = ""  # of the sign-in session
    password: str = field(default="", repr=False)  # its hash when the stream began
    request_id: str = ""  # of the request that opened it, for the server's log
    stamp: str = ""  # of its cursor, if it gave one
    # By fragment or entry, a hash of what this stream last sent for it.
    has: Mapping[str | int, int] = field(default_factory=dict, repr=False)


class Update(NamedTuple):
    seq: int
    data: str = ""  # JSON
    ended: bool = False
    stamp: str = ""
    has: Mapping[str | int, int] = {}


_campaign = prepared(lambda pk: Campaign.objects.filter(pk=pk))


def updates(campaign_id: int, watchers: Sequence[Watcher]) -> list[Update]:
    """What each watcher lacks, read afresh. Access is checked again every time."""
    if (campaign := open_campaign(campaign_id)) is None:
        return ended(watchers)
    table, news = Table(campaign), news_for(campaign, min(each.after for each in watchers))
    table.recent = news.added
    catch_up = CatchUp(table, news)
    return [catch_up.update(watcher) for watcher in watchers]


def open_campaign(pk: int) -> Campaign | None:
    return next((campaign for campaign in _campaign(pk) if campaign.is_open), None)


def ended(watchers: Sequence[Watcher]) -> list[Update]:
    return [Update(0, ended=True) for _ in watchers]


def news_for(campaign: Campaign, after: int) -> News:
    return News.read(campaign, max(after, campaign.seq - MAX_CATCH_UP))


class CatchUp:
    """All that happened at one table since a cursor."""

    def __init__(self, table: Table, news: News) -> None:
        self.table, self.seq, self.news = table, table.campaign.seq, news
        self._since = cache(news.since)
        self._stamps: dict[int, str] = {}

    def _stamp(self, seq: int) -> str:
        if seq not in self._stamps:
            known = (*self.news.entries, *self.table.recent)
            entry = next((each for each in known if each.seq == seq), None)
            self._stamps[seq] = stamp_of(entry) if entry else stamp_at(self.table.campaign.pk, seq)
        return self._stamps[seq]

    def update(self, watcher: Watcher) -> Update:
        viewer = self._viewer(watcher)
        if viewer is None:
            return Update(self.seq, ended=True)
        if watcher.stamp and watcher.stamp != self._stamp(watcher.after):
            return Update(self.seq, json.dumps({"seq": self.seq, "restored": True}))
        if watcher.after == self.seq:
            return Update(self.seq)
        try:
            data = {"seq": self.seq, **self._catch_up(viewer, watcher)}
        except DatabaseError:
            raise
        except Exception:
            # Its cursor still moves on, or it would fail again every second.
            log.exception("A screen can’t be drawn", extra={"request_id": watcher.request_id})
            data = {"seq": self.seq, "stale": True}
        if stamp := watcher.stamp and self._stamp(self.seq):
            data["stamp"] = stamp
        has = _leave_out_the_same(data, watcher.has)
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        return Update(self.seq, text, stamp=stamp, has=has)

    def _viewer(self, watcher: Watcher) -> Viewer | None:
        if watcher.seat_id is None:
            return DISPLAY if watcher.key == self.table.campaign.display_token else None
        seat = self.table.seats[watcher.seat_id]
        same = (seat.user_id, seat.role) == (watcher.user_id, watcher.role)
        seen = self.table.seats[watcher.looks_as] if watcher.looks_as else seat
        return Viewer.at(seen) if same and not (seat.removed or seen.removed) else None

    def _catch_up(self, viewer: Viewer, watcher: Watcher) -> dict[str, Any]:
        news = self._since(watcher.after)
        entries, changed = news.entries, news.changed
        screen = screens_at(self.table).named.get(watcher.screen)
        if not 0 < self.seq - watcher.after <= MAX_CATCH_UP:
            return {"stale": True}
        if screen is None or (screen.gm_only and not viewer.is_gm):
            told = any(viewer.sees(entry) or entry.seq < entry.revised for entry in entries)
            stale = told or bool(news.among(screens_at(self.table).pages_stale_on))
            data = {"stale": stale, **self._own(viewer, entries, has_feed=False)}
            parts = () if stale else screens_at(self.table).on_every_page
            drawn = dict(self._fragments(parts, viewer, None, news))
            return {**data, "fragments": drawn} if drawn else data
        kinds = {entry.kind for entry in entries}
        reshaped = kinds & {Kind.PEOPLE, Kind.CAMPAIGN}
        # Updates only add to a feed, so to hide a beat or gather a revealed one takes a new page.
        withdrawn = any(change.step in ("hidden", "readers") for change in changed) and any(
            entry.seq <= watcher.after and (entry.has_card or not viewer.sees(entry))
            for entry in entries
        )
        if reshaped or withdrawn or news.among(screen.stale_on):
            return {"stale": True}
        fragments = self._fragments(screen.fragments, viewer, watcher.focus, news)
        return {
            "fragments": dict(fragments),
            "entries": self._entries(viewer, news) if screen.has_feed else {},
            **self._own(viewer, entries),
        }

    def _fragments(
        self,
        fragments: Iterable[Fragment],
        viewer: Viewer,
        focus: int | None,
        news: News,
    ) -> Iterable[tuple[str, str]]:
        for fragment in fragments:
            watched, of_others = news.among(fragment.watch), news.among(fragment.watch_others)
            told = [entry for entry in news.entries if entry.kind in fragment.kinds]
            if not (watched or told or of_others):
                continue
            if fragment.rows is None:
                yield fragment.name, fragment.render(self.table, viewer)
                continue
            for row in fragment.rows(self.table, viewer, focus):
                if (
                    of_others
                    or any(change.concerns(row) for change in watched)
                    or any(entry.character_id == row.about()[0] for entry in told)
                ):
                    yield fragment.element(row), fragment.render(self.table, viewer, row)

    def _entries(self, viewer: Viewer, news: News) -> dict[int, SafeString]:
        table, entries = self.table, news.entries
        affected = screens_at(table).cards.affected(table, viewer, news.touched)
        if seqs := affected - {entry.seq for entry in entries}:
            entries = entries + feed.numbered(table, *sorted(seqs))
        return feed.beats(table, viewer, feed.places(table, viewer, entries)[-feed.FEED_LENGTH :])

    def _own(
        self, viewer: Viewer, entries: list[Entry], *, has_feed: bool = True
    ) -> dict[str, SafeString]:
        """What the viewer just did, so that they can undo it where no feed shows it.

        That is bookkeeping beside a feed. On a page it is the rest, as fields say “Saved”.
        """
        last = max(entries, key=lambda entry: entry.seq)
        if last.seat_id != viewer.seat_id or last.quiet != has_feed or last.cause or last.has_card:
            return {}
        if last.payload["wording"] == UNSAID or not viewer.may_undo(last):
            return {}
        return {"own": feed.articles(self.table, viewer, [last])[last.seq]}


def _leave_out_the_same(data: dict[str, Any], had: Mapping[str | int, int]) -> dict[str | int, int]:
    """Only name what a stream has sent before. Returns what it will have sent.

    A page that has fetched itself in between puts its own copy back, which is why they are named.
    """
    has = dict(had)
    for parts in (data.get("fragments", {}), data.get("entries", {})):
        for name, html in list(parts.items()):
            if has.pop(name, None) == hash(html):
                del parts[name]
                data.setdefault("same", []).append(name)
            has[name] = hash(html)
    return dict(list(has.items())[-MAX_REMEMBERED:])
