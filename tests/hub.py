"""The hub without its threads: one snapshot, which follows play for some open tabs."""

import json
from contextlib import contextmanager
from dataclasses import replace

from django.test import TestCase

from campaigns.live.screens import screens_at
from campaigns.live.snapshot import Snapshot
from campaigns.live.wakeups import woken
from campaigns.log import feed
from campaigns.viewers import DISPLAY, Viewer


class Hub:
    def __init__(self, campaign, tabs):
        self.snapshot, self.tabs = Snapshot(campaign.pk), tabs
        self.watchers, self.commits = {}, []

    @contextmanager
    def listening(self):
        """Around play. By then the snapshot holds all that it could, for play to outdate."""
        for tab in self.tabs:
            stream = tab.screen and tab.screen.stream
            if tab not in self.watchers or self.watchers[tab][0] != stream:
                self.watchers[tab] = stream, tab.watcher()
        if self.snapshot.table is None:
            self.news(handed=False)
        self._fill()

        def hear(commit, **kwargs):
            self.commits.append(commit)

        woken.connect(hear)
        try:
            with TestCase.captureOnCommitCallbacks(execute=True):
                yield
        finally:
            woken.disconnect(hear)

    def news(self, *, handed):
        """For each tab, its update. Unless `handed`, the actions ran in another worker."""
        watching = {tab: watcher for tab, (_, watcher) in self.watchers.items() if watcher}
        commits, self.commits = self.commits if handed and all(self.commits) else [], []
        updates = self.snapshot.updates(list(watching.values()), commits) if watching else []
        found = {tab: {"stale": True} for tab in self.tabs}
        for (tab, watcher), update in zip(watching.items(), updates, strict=True):
            if update.ended:
                del self.watchers[tab]
            elif update.data:
                moved = replace(watcher, after=update.seq, has=update.has)
                self.watchers[tab] = self.watchers[tab][0], moved
                found[tab] = json.loads(update.data)
        return list(found.values())

    def _fill(self):
        if (table := self.snapshot.table) is None:
            return
        for _, watcher in self.watchers.values():
            if watcher and watcher.screen in screens_at(table).named:
                viewer = Viewer(watcher.role, watcher.seat_id) if watcher.seat_id else DISPLAY
                feed.beats(table, viewer, feed.latest(table, viewer)[:6])
                for fragment in screens_at(table).named[watcher.screen].fragments:
                    if fragment.rows is None:
                        fragment.context(table, viewer, None)
