"""In order, once, and within Discord's limits, whatever Discord or the server does."""

import re
import socket
from concurrent.futures import FIRST_COMPLETED, wait

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.games import GRIMWILD_CE
from sessions.discord import api, turns
from sessions.models import Webhook
from tests.discord.server import ADDRESS, HANG, OTHER_ADDRESS


def roll(cast, *notes):
    return [cast.ada.does("free-dice", notation="d6", note=note) for note in notes][-1]


def notes(texts):
    return [re.search("“(.*)”", text)[1] for text in texts]


def test_a_429_is_waited_out_and_the_order_kept(cast, discord):
    discord.next = [None, (429, {}, {"Retry-After": "30"})]
    roll(cast, "one", "two", "three")
    assert notes(discord.after()) == notes(discord.after(25)) == ["one"]
    assert notes(discord.after(5)) == ["one", "two", "three"]


def test_a_spent_allowance_is_waited_out_by_every_campaign_that_shares_it(cast, casts, discord):
    discord.connect(other := casts[GRIMWILD_CE])
    discord.headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20.5"}
    roll(cast, "one")
    discord.after()
    roll(other, "two")
    assert notes(discord.after(15)) == ["one"]
    assert notes(discord.after(6)) == ["one", "two"]


@pytest.mark.parametrize("status", [401, 404])
def test_a_dead_webhook_is_switched_off_and_the_gm_is_told(cast, discord, status):
    discord.next = [(status, {"code": 10015}, {})]
    roll(cast, "one", "two")
    discord.after()
    roll(cast, "three")
    assert (discord.after(600), len(discord.requests)) == ([], 1)
    for page in ("gm-screen", "home", "settings"):
        assert "switched off" in cast.gm.reads(page)
    assert "switched off" not in cast.ada.reads("history")
    assert "Make a new one" in cast.gm.is_refused("connect-discord", address=ADDRESS)
    discord.connect(cast, OTHER_ADDRESS)
    roll(cast, "four")
    assert notes(discord.after()) == ["four"]


def test_a_message_deleted_in_discord_stays_deleted_and_the_webhook_lives(cast, discord):
    first = roll(cast, "one")
    discord.after()
    discord.messages.clear()
    voided = cast.gm.does("undo", first)
    discord.after()
    cast.gm.does("undo", voided)
    roll(cast, "two")
    assert notes(discord.after()) == ["two"]
    assert [method for method, _ in discord.requests] == ["POST", "PATCH", "POST"]


def test_a_post_that_hangs_is_not_sent_again(cast, discord, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", 0.3)
    discord.next = [HANG]
    first = roll(cast, "one")
    discord.after()
    assert "never answered" in cast.gm.reads("gm-screen")
    discord.sender.client.timeout = 10
    cast.gm.does("undo", first)
    roll(cast, "two")
    assert notes(discord.after(5)) == ["one", "two"]


def test_a_hang_holds_up_neither_play_nor_another_campaign(cast, casts, discord):
    discord.connect(other := casts[GRIMWILD_CE], OTHER_ADDRESS)
    discord.next = [HANG]
    roll(cast, "hangs")
    discord.sender.step()
    assert discord.hanging.wait(10)
    roll(cast, "waits")
    roll(other, "passes")
    discord.sender.step()
    wait(discord.sender.under_way, return_when=FIRST_COMPLETED)
    assert notes(discord.texts) == ["hangs", "passes"]


def test_an_edit_without_an_answer_is_sent_again(cast, discord):
    first = roll(cast, "one")
    discord.after()
    discord.next = [(504, {}, {})]
    cast.gm.does("undo", first)
    assert "Voided" not in discord.after()[0]
    assert "Voided" in discord.after(5)[0]


def test_messages_wait_while_discord_is_out_of_reach(cast, discord):
    transport = discord.sender.client._transport
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        transport.port = deaf.getsockname()[1]
        roll(cast, "one", "two")
        assert discord.after() == discord.after(5) == []
    assert "can’t be reached" in cast.gm.reads("settings")
    transport.port = discord.http.server_port
    assert notes(discord.after(10)) == ["one", "two"]
    assert "Working" in cast.gm.reads("settings")


@pytest.mark.parametrize(
    "answer", [(400, {"code": 200000}, {}), (307, {}, {"Location": OTHER_ADDRESS}), (502, [], {})]
)
def test_a_refusal_a_redirect_or_a_gateways_failure_loses_only_that_message(cast, discord, answer):
    discord.next = [answer]
    roll(cast, "one", "two")
    discord.after()
    assert notes(discord.after(5)) == ["two"]


def test_a_restart_goes_on_where_it_stopped_and_still_edits(cast, discord):
    first = roll(cast, "one")
    discord.after()
    roll(cast, "two", "three")
    discord.sender.step()
    wait(discord.sender.under_way)  # and it dies before it stores the answer
    discord.sender = discord.new_sender()
    cast.gm.does("undo", first)
    assert notes(discord.after()) == ["one", "two"]
    assert notes(discord.after(turns.CLAIM.seconds)) == ["one", "two", "three"]
    assert "Voided" in discord.texts[0]


def test_of_two_workers_that_see_the_same_work_one_gets_it(cast, discord):
    roll(cast, "one", "two")
    mine, theirs = turns.waiting().get(), turns.waiting().get()
    turn = turns.begin(mine)
    assert turns.begin(theirs) is None
    turns.finish(turn, api.send(discord.sender.client, turn.request))
    assert turns.begin(theirs) is None
    assert notes(discord.after()) == ["one", "two"]


def test_a_worker_that_outstays_its_claim_doubles_nothing_and_loses_no_edit(cast, discord):
    first = roll(cast, "one")
    slow = turns.begin(turns.waiting().get())
    answer = api.send(discord.sender.client, slow.request)
    cast.gm.does("undo", first)
    discord.after(turns.CLAIM.seconds)
    turns.finish(slow, answer)
    [text] = discord.after()
    assert "Voided" in text


def test_a_roll_asks_nothing_of_the_webhook(cast, discord):
    with CaptureQueriesContext(connection) as queries:
        cast.ada.rolls(4, 2)
    assert queries
    assert not [each for each in queries if re.search("_(webhook|post)", each["sql"])]


def test_a_forum_gets_one_thread_where_edits_land_too(cast, discord):
    discord.is_forum = True
    first = roll(cast, "one")
    roll(cast, "two")
    discord.after()
    cast.gm.does("undo", first)
    assert notes(discord.after()) == ["one", "two"]
    assert "Voided" in discord.texts[0]
    assert list(discord.threads.values()) == ["The Long Road"]


def test_an_address_can_name_a_thread(cast, discord):
    discord.connect(cast, f"{ADDRESS}?thread_id=42")
    cast.gm.does("try-discord")
    assert discord.after() == []
    assert "doesn’t know that thread" in cast.gm.reads("settings")
    discord.threads["42"] = "Dice"
    cast.gm.does("try-discord")
    assert discord.after(5) == ["A test from Tableside: **The Long Road** can post here."]
    assert [each["thread"] for each in discord.messages.values()] == ["42"]


def test_neither_a_new_webhook_nor_a_restored_backup_nor_a_long_outage_floods(cast, discord):
    old = roll(cast, "before it was connected")
    discord.connect(cast, OTHER_ADDRESS)
    cast.gm.does("undo", old)
    assert discord.after() == []
    roll(cast, "unsent in the backup")
    Webhook.skip_backlogs("default")
    assert discord.after() == []
    roll(cast, "hours ago")
    assert discord.after(2 * 3600) == []
    roll(cast, "now")
    assert notes(discord.after()) == ["now"]
