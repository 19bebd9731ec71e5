"""One hub in each process keeps every open screen up to date.

A stream holds a cursor and at most one unsent update. A reader that stalls is skipped, and
catches up from its cursor when it drains, so it costs no memory and delays nobody.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error, close_old_connections

from campaigns.live import presence, wakeups
from campaigns.live.snapshot import Snapshot
from campaigns.live.updates import Update, Watcher
from campaigns.models import Campaign
from campaigns.news import Commit
from tableside.live.listener import listen
from tableside.live.sign_ins import signed_out

Result = TypeVar("Result")
log = logging.getLogger(__name__)

RECHECK_SECONDS = 5
HEARTBEAT_SECONDS = 15
SNAPSHOT_SECONDS = 600  # one that has gone unused for so long is dropped


class Stream:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.update = b""
        self.presence = b""
        self.last_presence: list[int] | None = None
        self.ended = False
        self.ready = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


class Hub:
    def __init__(self) -> None:
        self.streams: dict[int, set[Stream]] = defaultdict(set)
        self.closing = False
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(settings.HUB_THREADS, "hub")
        self._tasks: set[asyncio.Task[None]] = set()
        # By campaign, the commits that wait to be drawn. None stands for "look in the database".
        self._woken: dict[int, list[Commit | None]] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._used: set[int] = set()
        self._pumping: set[int] = set()
        self._latest: dict[int, int] = {}
        self._came_or_went: set[int] = set()
        wakeups.woken.connect(self._on_commit)
        self._start(self._tick())
        if "postgresql" in str(settings.DATABASES["default"]["ENGINE"]):
            self._start(listen(self.wake))

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closing = True
        wakeups.woken.disconnect(self._on_commit)
        for task in self._tasks:
            task.cancel()
        for stream in self._all():
            stream.ready.set()

    def subscribe(self, watcher: Watcher) -> Stream:
        stream = Stream(watcher)
        self.streams[watcher.campaign_id].add(stream)
        self._came_or_went.add(watcher.seat_id or 0)
        self.wake(watcher.campaign_id)
        return stream

    def unsubscribe(self, stream: Stream) -> None:
        campaign_id = stream.watcher.campaign_id
        self.streams[campaign_id].discard(stream)
        self._came_or_went.add(stream.watcher.seat_id or 0)
        if not self.streams[campaign_id]:
            del self.streams[campaign_id]
            self._latest.pop(campaign_id, None)
            self._snapshots.pop(campaign_id, None)

    def drained(self, stream: Stream) -> None:
        stream.update = b""
        if stream.watcher.after < self._latest.get(stream.watcher.campaign_id, 0):
            self.wake(stream.watcher.campaign_id)

    def wake(self, campaign_id: int, seq: int = 0, commit: Commit | None = None) -> None:
        """`seq` is how far the campaign has got, if known. News of what was sent is ignored."""
        if self.closing:
            return
        if campaign_id == wakeups.SIGN_INS:
            self._start(self._guarded(self._recheck_sign_ins))
        elif campaign_id in self.streams and not 0 < seq <= self._latest.get(campaign_id, 0):
            self._latest[campaign_id] = max(seq, self._latest.get(campaign_id, 0))
            self._woken.setdefault(campaign_id, []).append(commit)
            if campaign_id not in self._pumping:
                self._pumping.add(campaign_id)
                self._start(self._guarded(self._pump, campaign_id))

    def _on_commit(self, campaign_id: int, seq: int, commit: Commit | None, **kwargs: Any) -> None:
        self._loop.call_soon_threadsafe(self.wake, campaign_id, seq, commit)

    async def _pump(self, campaign_id: int) -> None:
        try:
            while campaign_id in self._woken:
                woken = self._woken.pop(campaign_id)
                commits = list(filter(None, woken)) if all(woken) else []
                streams = [
                    each
                    for each in self.streams.get(campaign_id, ())
                    if not each.update and not each.ended
                ]
                if streams:
                    snapshot = self._snapshots.setdefault(campaign_id, Snapshot(campaign_id))
                    self._used.add(campaign_id)
                    watchers = [each.watcher for each in streams]
                    lacking = await self._read(snapshot.updates, watchers, commits)
                    for stream, update in zip(streams, lacking, strict=True):
                        self._deliver(stream, update)
        finally:
            self._pumping.discard(campaign_id)

    def _deliver(self, stream: Stream, update: Update) -> None:
        if update.ended:
            stream.end()
        elif update.data:
            stream.watcher = replace(
                stream.watcher, after=update.seq, stamp=update.stamp, has=update.has
            )
            stream.update = f"id: {update.seq}\nevent: update\ndata: {update.data}\n\n".encode()
            stream.ready.set()

    async def _tick(self) -> None:
        for second in count():
            await asyncio.sleep(1)
            await self._guarded(self._look_around, second)

    async def _look_around(self, second: int) -> None:
        """A safety net for wake-ups that were missed, and the slow chores."""
        if self.streams:
            seqs = Campaign.objects.filter(pk__in=list(self.streams)).values_list("pk", "seq")
            found = await self._read(lambda: dict(seqs))
            for campaign_id, streams in list(self.streams.items()):
                if any(stream.watcher.after != found.get(campaign_id) for stream in streams):
                    self.wake(campaign_id)
        if self._came_or_went or (self.streams and second % RECHECK_SECONDS == 0):
            await self._share_presence(beat=second % HEARTBEAT_SECONDS == 0)
        if second % RECHECK_SECONDS == 0:
            await self._recheck_sign_ins()
        if second % SNAPSHOT_SECONDS == 0:
            self._snapshots = {pk: each for pk, each in self._snapshots.items() if pk in self._used}
            self._used = set()

    async def _share_presence(self, *, beat: bool) -> None:
        here = {stream.watcher.seat_id or 0 for stream in self._all()}
        moved, self._came_or_went = self._came_or_went, set()
        await self._read(lambda: presence.note_seen(here if beat else here & moved, online=True))
        await self._read(lambda: presence.note_seen(moved - here, online=False))
        online = await self._read(presence.online, list(self.streams))
        for stream in self._all():
            seats = online.get(stream.watcher.campaign_id, [])
            if seats != stream.last_presence:
                stream.last_presence = seats
                stream.presence = f"event: presence\ndata: {json.dumps(seats)}\n\n".encode()
                stream.ready.set()

    async def _recheck_sign_ins(self) -> None:
        streams = [stream for stream in self._all() if stream.watcher.user_id]
        if streams:
            gone = await self._read(signed_out, [stream.watcher for stream in streams])
            for stream in streams:
                if stream.watcher.key in gone:
                    stream.end()

    def _all(self) -> list[Stream]:
        return [stream for streams in self.streams.values() for stream in streams]

    async def _read(self, query: Callable[..., Result], *args: Any) -> Result:
        def run() -> Result:
            try:
                return query(*args)
            finally:
                close_old_connections()

        return await self._loop.run_in_executor(self._threads, run)

    async def _guarded(self, work: Callable[..., Awaitable[None]], *args: Any) -> None:
        """Whatever fails here, the next tick tries again."""
        try:
            await work(*args)
        except Error as error:
            log.warning("Live updates wait for the database: %s", error)
        except Exception:
            log.exception("A live update failed")

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
