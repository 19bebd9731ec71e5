"""A page without a stream asks instead."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.live import assets, presence
from campaigns.models import Change, Entry
from campaigns.views import stream


def cursor(person):
    screen = person.sees().select_one("#screen")
    return {"after": screen["data-seq"], "stamp": screen["data-stamp"]}


def poll(person, how, at, **more):
    return person.get("stream", once=1, screen="table", poll=how, **at, **more)


def connected(cast):
    return presence.online([cast.campaign.pk])[cast.campaign.pk]


def go_back_to(cast, seq):
    """Leave the log as a backup from then has it."""
    Change.objects.filter(entry__seq__gt=seq).delete()
    Entry.objects.filter(seq__gt=seq).delete()
    cast.given(seq=seq)


def test_a_hidden_tab_hears_that_nothing_is_new_in_one_query(plain, django_assert_num_queries):
    at = cursor(plain.ada)
    ticket = poll(plain.ada, "hidden", at).json()["ticket"]
    with django_assert_num_queries(1):
        assert poll(plain.ada, "hidden", at, ticket=ticket).status_code == 204
    plain.gm.does("call-roll", plain.ada.pc, stat="wits")
    update = poll(plain.ada, "hidden", at, ticket=ticket).json()
    assert "Your roll" in update["fragments"]["you-are-called"]


def test_a_ticket_earns_no_news_without_a_seat(plain):
    at = cursor(plain.ada)
    ticket = poll(plain.ada, "hidden", at).json()["ticket"]
    plain.gm.does("remove-seat", plain.ada.seat.pk)
    assert poll(plain.ada, "hidden", at, ticket=ticket).status_code in (403, 404)


def test_an_old_ticket_has_its_sign_in_checked_again(plain, monkeypatch):
    at = cursor(plain.ada)
    ticket = poll(plain.ada, "hidden", at).json()["ticket"]
    plain.ada.client.logout()
    monkeypatch.setattr(stream, "TICKET_LASTS", timedelta(0))
    assert poll(plain.ada, "hidden", at, ticket=ticket).redirect_chain


def test_a_hidden_tab_is_connected_but_has_seen_nothing(plain):
    at = cursor(plain.ada)
    seen = plain.ada.seat.seen_seq
    plain.ben.rolls(4, 2)
    poll(plain.ada, "hidden", at)
    assert plain.ada.seat.pk in poll(plain.gm, "visible", at).json()["online"]
    assert plain.ada.seat.seen_seq == seen


@pytest.mark.parametrize(("last", "lasts"), [("hidden", 100), ("closed", 30)])
def test_being_connected_by_polls_wears_off(plain, monkeypatch, last, lasts):
    at = cursor(plain.ada)
    for how in ("hidden", last):
        poll(plain.ada, how, at)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(seconds=lasts - 10))
    assert connected(plain) == [plain.ada.seat.pk]
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(seconds=lasts))
    assert connected(plain) == []


@pytest.mark.parametrize("played_since", [0, 1, 2])
def test_a_cursor_into_a_lost_log_is_told_so_however_far_play_has_got(plain, played_since):
    backup = plain.campaign.seq
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    at = cursor(plain.ben)
    ticket = poll(plain.ben, "hidden", at).json()["ticket"]
    go_back_to(plain, backup)
    for number in range(played_since):
        plain.ada.edits("features/0", f"Scar {number}")
    assert poll(plain.ben, "hidden", at, ticket=ticket).json()["restored"]


def test_each_update_stamps_the_next_cursor(plain):
    at = cursor(plain.ben)
    plain.ada.rolls(4, 2)
    update = poll(plain.ben, "visible", at).json()
    assert {"after": str(update["seq"]), "stamp": update["stamp"]} == cursor(plain.ben)


@pytest.mark.parametrize(
    ("asked", "headers", "outdated"),
    [
        ({"assets": "today"}, {"Referer": "http://testserver/"}, False),
        ({"assets": "earlier"}, {}, True),
        ({}, {"Referer": "http://testserver/"}, True),
        ({}, {}, False),
    ],
    ids=["a page", "an earlier page", "the first release's page", "a program"],
)
def test_only_a_page_from_before_an_upgrade_is_made_to_reload(
    plain, monkeypatch, asked, headers, outdated
):
    monkeypatch.setattr(assets, "current", lambda: "today")
    client, url = plain.ada.client, plain.ada.url("stream")
    polled = client.get(url, asked | {"once": 1}, headers=headers)
    assert polled.status_code == (409 if outdated else 200)
    assert ("event: ended" in client.get(url, asked, headers=headers).text) == outdated
