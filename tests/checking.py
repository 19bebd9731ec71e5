"""What must hold for every step of play. Any test can put it around any step:

    with checked(table):
        table.ada.rolls(4, 2)

For several steps in a row, keep one `Watch(table)` and use its `step()`, which loads fewer pages.
"""

from contextlib import contextmanager
from copy import deepcopy

from django.db import transaction
from django.test import Client, override_settings
from django.urls import reverse

from campaigns.log.differences import set_at, value_at
from campaigns.log.labels import logged_models
from campaigns.models import Change
from tests.hub import Hub
from tests.screens import Tab


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def rows(campaign):
    models = logged_models().values()
    return [campaign, *(row for model in models for row in model.objects.filter(campaign=campaign))]


def stored(campaign):
    """Every column of every row, with those that stay out of the log."""
    return {(row.label(), row.pk): row.row() for row in rows(campaign)}


def states(campaign):
    """Every row, as the log sees it."""
    return {(row.label(), row.pk): row.state(row.row()) for row in rows(campaign)}


def standing(states):
    return {key: state for key, state in states.items() if not state.get("removed")}


def replay(states, changes):
    states = deepcopy(states)
    for change in changes:
        key, path = (change.model, change.row), change.steps
        if not path:
            states[key] = change.after
        elif change.op == "add":
            value_at(states[key], path[:-1]).insert(change.position, change.after)
        else:
            assert value_at(states[key], path) == change.before
            if change.op == "remove":
                value_at(states[key], path[:-1]).remove(change.before)
            else:
                set_at(states[key], path, change.after)
    return states


class Watch:
    """An open screen for each audience. It seats a spectator and turns the display on."""

    def __init__(self, cast):
        self.cast, spectator = cast, cast.spectator
        self.tabs = [
            Tab("the GM's screen", cast.gm.client, cast.gm.url("gm-screen")),
            Tab("Ada's table", cast.ada.client, cast.ada.url("table")),
            Tab("Ben's table", cast.ben.client, cast.ben.url("table")),
            Tab("a spectator's view", spectator.client, spectator.url("character", cast.ada.pc)),
            Tab("the display", Client(), reverse("display", args=[cast.display_token])),
        ]
        assert self.tabs[0].screen or not cast.campaign.is_open
        self.hub = Hub(cast.campaign, self.tabs)

    @contextmanager
    def step(self):
        """Check the step inside. The list that it yields is filled with the step's entries.

        - The log explains every change.
        - Each screen, updated live from the hub's snapshot, equals a reload.
        - If the step can be undone, that restores the state. The undo is then rolled back.
        """
        campaign, entries = self.cast.campaign, []
        before = states(campaign)
        with self.hub.listening():
            yield entries
        entries += campaign.entries.filter(seq__gt=campaign.seq).order_by("seq")
        logged = replay(before, Change.objects.filter(entry__in=entries))
        assert logged == states(self.cast.campaign), "the log doesn't explain what changed"
        if not entries:
            return
        # By turns as this worker's hub hears of it, and as another's does.
        updates = self.hub.news(handed=campaign.seq % 3 != 0)
        # With DEBUG nothing is recalled from earlier drawings, which could be stale on both sides.
        with override_settings(DEBUG=True):
            for tab, update in zip(self.tabs, updates, strict=True):
                tab.compare(update)
        if all(entry.undoable for entry in entries):
            with rolled_back():
                self.undo(entries)
                after = states(self.cast.campaign)
                assert standing(after) == standing(before), "undo didn't restore the state"

    def undo(self, entries):
        """As the GM would: an entry that another of them caused must go with its cause."""
        seqs = {entry.seq for entry in entries}
        for entry in reversed(entries):
            if entry.cause not in seqs:
                self.cast.gm.does("undo", entry.seq)


def checked(cast):
    return Watch(cast).step()
