"""The hub's snapshot. The shared check around every action holds it equal to a reload."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acting import Act, Actor, Seen
from campaigns.models import Seat
from characters.grimwild.story import take_spark
from tests.checking import Watch


def asked_by(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


def roll(watch, player, *faces):
    """The queries of a one-tap roll and of the hub, and then each tab's update."""
    key, updates = f"key-{player.pc}-{watch.cast.campaign.seq}", []
    with watch.hub.listening():
        asked = asked_by(
            lambda: player.post("roll-stat", player.pc, "brawn", rolls=faces, request_key=key)
        )
    return asked + asked_by(lambda: updates.extend(watch.hub.news(handed=True))), updates


def test_a_roll_asks_twelve_queries_at_most_with_the_hubs(table):
    table.gm.does("add-pool", text="8d | Troll")
    watch = Watch(table)
    for player in (table.ada, table.ben):
        roll(watch, player, 4, 2)
    for player, faces in [(table.ada, (1, 2)), (table.ben, (6, 6)), (table.ada, (4, 4))]:
        asked, updates = roll(watch, player, *faces)
        assert all("stale" not in update for update in updates)
        assert 0 < len(asked) <= 12, "\n".join(asked)


def test_a_stream_only_names_what_it_has_sent_before(plain):
    watch = Watch(plain)
    _, first = roll(watch, plain.ada, 4, 2)
    _, second = roll(watch, plain.ben, 4, 2)
    assert "you-are-asked" in first[1]["fragments"]
    assert "you-are-asked" in set(second[1]["same"]) - set(second[1]["fragments"])


@pytest.mark.parametrize("handed", [True, False])
def test_access_ends_with_the_next_update(plain, handed):
    watch = Watch(plain)
    roll(watch, plain.ada, 4, 2)
    with watch.hub.listening():
        plain.gm.does("remove-seat", plain.ben.seat.pk)
        plain.ada.rolls(5, 2)
    watch.hub.news(handed=handed)
    assert [tab.name for tab in watch.tabs if tab not in watch.hub.watchers] == ["Ben's table"]


def test_a_commit_that_follows_another_workers_is_read_with_it(table):
    watch = Watch(table)
    with watch.step():
        table.ada.rolls(4, 2)
    with watch.hub.listening():
        table.ada.edits("spark", 2)
        table.ben.rolls(1, 2)
    del watch.hub.commits[0]
    for tab, update in zip(watch.tabs, watch.hub.news(handed=True), strict=True):
        assert "stale" not in update
        tab.compare(update)


def test_what_a_request_read_is_read_again_if_play_went_on_before_the_lock(table):
    seat, seq = table.ada.seat, table.campaign.seq
    late = Actor(seat.campaign_id, seat.pk, request_key="once", seen=Seen(seq, seat, "once"))
    assert take_spark(late, table.ada.pc) == take_spark(late, table.ada.pc)
    assert table.ada.sheet.spark == 1
    Seat.objects.filter(pk=seat.pk).update(momentum=seat.momentum + 1)
    assert Act(late, ()).seat.momentum == seat.momentum + 1
