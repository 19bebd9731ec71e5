"""Only input is refused. A bug is logged with its request's id, and is nobody's mistake."""

import ast
import asyncio
import logging
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import psycopg
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.actions.campaign import start_campaign
from campaigns.live.updates import Watcher, updates
from campaigns.live.wakeups import woken
from campaigns.models import Campaign
from characters.grimwild.story import take_spark, tangle
from characters.roster.actions import create_character, set_status
from characters.xp.actions import award_xp
from rules.grimwild.sheet import Condition
from rules.refusal import Refusal
from sessions.cycle.actions import start_session
from sessions.journal.actions import write_note
from sessions.schedule.actions import plan_session
from sessions.settings.actions import configure
from tableside.live.listener import listen
from tableside.middleware import SafeFormatter
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tests.cast import words

ROOT = Path(__file__).parents[2]


@pytest.fixture
def server_log():
    lines = []
    handler = logging.Handler()
    handler.setFormatter(SafeFormatter("[%(request_id)s] %(message)s"))
    handler.emit = lambda record: lines.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield lines
    logging.getLogger().removeHandler(handler)


def broken(*args, **kwargs):
    raise KeyError("planted")


def test_a_failed_check_inside_an_action_is_logged_as_a_bug(plain, monkeypatch, server_log):
    monkeypatch.setattr("rules.grimwild.uses.gain_spark", lambda sheet: setattr(sheet, "spark", -1))
    plain.ada.client.raise_request_exception = False
    response = plain.ada.post("take-spark", plain.ada.pc)
    assert response.status_code == 500
    assert "less than" not in words(response.text)
    [line] = server_log
    assert line.startswith(f"[{response['X-Request-ID']}]")
    assert "validation error" in line


def test_a_full_list_is_a_refusal(plain):
    plain.ada.given(conditions=[Condition() for _ in range(200)])
    assert "holds 200" in plain.ada.is_refused("damage", plain.ada.pc, name="Sore")


def test_a_long_line_among_a_rituals_anchors_is_a_refusal(plain):
    said = plain.gm.is_refused("ritual", name="Rain", source="Sky", anchors="x" * 600 + "\nBells")
    assert "limit is 500" in said


def test_a_bug_in_the_importer_is_not_called_a_damaged_file(plain, monkeypatch):
    file = BytesIO(b"".join(export(plain.campaign.pk)))
    monkeypatch.setattr("tableside.porting.campaign.references.Ids.change", broken)
    with pytest.raises(KeyError, match="planted"):
        list(import_campaign(file, ("Morgan", plain.gm.user.pk)))
    assert Campaign.objects.count() == 1


def test_a_screen_that_fails_to_draw_stops_no_other(plain, monkeypatch, server_log):
    before = plain.campaign.seq
    plain.ada.rolls(4, 2)
    monkeypatch.setattr("sessions.rolls.fragments.present", broken)  # only the GM's spotlight
    watchers = [
        Watcher(seat.campaign_id, screen, before, seat.pk, seat.role, seat.user_id, request_id="r1")
        for seat, screen in ((plain.gm.seat, "gm"), (plain.ben.seat, "table"))
    ]
    gm, ben = updates(plain.campaign.pk, watchers)
    assert ('"stale":true' in gm.data, "Messy" in ben.data) == (True, True)
    assert [line[:4] for line in server_log if "planted" in line] == ["[r1]"]


def test_a_failing_receiver_of_wake_ups_spoils_no_action(
    plain, server_log, django_capture_on_commit_callbacks
):
    woken.connect(broken)
    try:
        with django_capture_on_commit_callbacks(execute=True):
            plain.ada.does("take-spark", plain.ada.pc)
    finally:
        woken.disconnect(broken)
    assert any("planted" in line for line in server_log)


def test_a_failing_listener_is_logged_once_and_tries_again(monkeypatch, server_log):
    tries = []

    async def connect(**params):
        tries.append(1)
        raise asyncio.CancelledError if len(tries) == 3 else psycopg.OperationalError("planted")

    async def at_once(seconds):
        return None

    monkeypatch.setattr(psycopg.AsyncConnection, "connect", connect)
    monkeypatch.setattr(asyncio, "sleep", at_once)
    with pytest.raises(asyncio.CancelledError):
        listen(print).send(None)
    assert (len(tries), sum("planted" in line for line in server_log)) == (3, 1)


UNFIT = {
    "a blank name": lambda gm, pc: create_character(gm, "  "),
    "a long name": lambda gm, pc: create_character(gm, "x" * 121),
    "a null character": lambda gm, pc: create_character(gm, "a\0b"),
    "an unknown status": lambda gm, pc: set_status(gm, pc, "asleep"),
    "an unknown role": lambda gm, pc: people.add_seat(gm, "Sam", "king"),
    "a long sentence": lambda gm, pc: tangle(gm, pc, "x" * 501),
    "a long reason": lambda gm, pc: award_xp(gm, [pc], 1, "x" * 121),
    "an unknown kind of note": lambda gm, pc: write_note(gm, "Title", "recipe"),
    "session 0": lambda gm, pc: start_session(gm, 0),
    "a mistyped year": lambda gm, pc: plan_session(gm, at=datetime(26, 1, 1, tzinfo=UTC)),
    "a blank campaign name": lambda gm, pc: configure(gm, name=""),
    "an unknown flavour": lambda gm, pc: configure(gm, options={"flavour": "mint"}),
    "an unknown game": lambda gm, pc: start_campaign(gm, "Road", "chess"),
    "a long campaign name": lambda gm, pc: start_campaign(gm, "x" * 121, "grimwild-1.4"),
}


@pytest.mark.parametrize("attempt", UNFIT.values(), ids=UNFIT)
def test_an_action_refuses_what_its_tray_would(plain, attempt):
    before = plain.campaign.seq
    with pytest.raises(Refusal):
        attempt(plain.gm.actor, plain.ada.pc)
    assert (plain.campaign.seq, Campaign.objects.count()) == (before, 1)


def test_a_nameless_actor_still_works_with_a_warning(plain):
    with pytest.deprecated_call(match="Actor.operator"):
        take_spark(Actor(plain.campaign.pk), plain.ada.pc)
    assert plain.ada.sheet.spark == 1


def nameless_actors(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [
        call.lineno
        for call in calls
        if getattr(call.func, "id", "") == "Actor" and len(call.args) < 2
    ]


def test_our_own_code_names_every_operator():
    assert nameless_actors("Actor(1, at=now)\nActor(1, seat)") == [1]
    packages = ("campaigns", "characters", "sessions", "tableside", "bench")
    sources = [path for package in packages for path in (ROOT / package).rglob("*.py")]
    assert [path for path in sources if nameless_actors(path.read_text())] == []


def test_a_request_key_belongs_to_its_action(plain):
    plain.ada.does("take-spark", plain.ada.pc, request_key="same")
    plain.ada.does("spend-story", plain.ada.pc, request_key="same")
    assert (plain.ada.sheet.spark, plain.ada.sheet.story) == (1, 1)


@pytest.mark.parametrize("refused", [{"notation": "lots"}, {}], ids=["by a rule", "by the form"])
def test_refusals_count_towards_a_seats_rate(plain, settings, monkeypatch, refused):
    # A rate of its own, as the counts of other tests' seats are still in memory.
    settings.ACTIONS_PER_SECOND = 1 + len(refused)
    monkeypatch.setattr("limits.storage.memory.time", type("Clock", (), {"time": lambda: 1000.0}))
    for _ in range(3 * settings.ACTIONS_PER_SECOND):
        assert plain.ada.post("free-dice", **refused).status_code == 422
    with CaptureQueriesContext(connection) as queries:
        assert plain.ada.post("free-dice", notation="d6").status_code == 429
    assert not [query for query in queries if "SAVEPOINT" in query["sql"]]
