import json
import resource
import socket
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from tests.processes.conftest import eventually, on_postgresql, on_sqlite
from tests.processes.play import TENSION, counts, request_keys, until, updates, writers
from tests.screens import Screen
from tests.sessions.samples import unzipped, zipped

pytestmark = pytest.mark.journey


def seq_of(response):
    assert response.status_code == 204, response.text
    return int(response.headers["Tableside-Seq"])


def cursor(page):
    return Screen(page.text).cursor


def test_sigkill_loses_nothing_acknowledged_and_half_applies_nothing(demo):
    gms = [demo.serve("--demo").sign_in("GM")] + [demo.sign_in("GM") for _ in range(3)]
    (tension, seq), all_sent, all_acknowledged = counts(demo), [], []
    for attempt in range(4):
        with writers(gms, str(attempt)) as (sent, acknowledged):
            eventually(lambda: len(acknowledged) > 6 + 3 * attempt)  # noqa: B023
            demo.kill()
        all_sent += sent
        all_acknowledged += acknowledged
        demo.serve()
    keys = request_keys(demo)
    assert set(all_acknowledged) <= set(keys)
    assert counts(demo) == [tension + len(keys), seq + len(keys)]
    for key in set(all_sent) - set(all_acknowledged):
        seq_of(gms[0].post(TENSION, headers={"Request-Key": key}))
    assert sorted(request_keys(demo)) == sorted(all_sent)


@on_postgresql
def test_play_goes_on_after_postgresql_restarts(install):
    gm = install.serve("--demo").sign_in("GM")
    with gm.stream("GET", f"/c/1/stream?screen=gm&after={cursor(gm.home)}") as response:
        stream = updates(response)
        until(stream, before := seq_of(gm.post(TENSION)))
        install.postgres.stop()
        refused = gm.post(TENSION)
        assert (refused.status_code, "wasn’t saved" in refused.text) == (503, True)
        install.postgres.start()
        eventually(install.answers)
        assert until(stream, seq_of(gm.post(TENSION)))[-1]["seq"] == before + 1


def test_a_stalled_reader_delays_nobody_holds_no_backlog_and_catches_up(demo):
    ada = demo.serve("--demo").sign_in("Player Ada")
    gm, path = demo.sign_in("GM"), f"/c/1/stream?screen=table&focus=1&after={cursor(ada.home)}"
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", demo.port))
    stalled.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {'; '.join(map('='.join, ada.cookies.items()))}\r\n\r\n".encode()
    )
    with stalled, ada.stream("GET", path) as response:
        stream, sent = updates(response), 0
        for number in range(60):
            note = {"value": str(number) + "<" * 49_000}
            seq = seq_of((ada if number % 2 else gm).post("/c/1/edit/character/1/notes", data=note))
            sent += sum(len(str(update)) for update in until(stream, seq))
        received = b""
        stalled.settimeout(30)
        while f"id: {seq}\n".encode() not in received[-70_000:]:
            received += stalled.recv(65_536)
    # What the kernel buffered arrives, and the rest is skipped rather than queued.
    assert len(received) < sent / 2


@on_sqlite
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_a_full_disk_gives_a_clear_error_and_damages_nothing(demo):
    gm = demo.serve("--demo").sign_in("GM")
    before = counts(demo)
    resource.prlimit(demo.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = gm.post(TENSION)
    assert (refused.status_code, "disk" in refused.text) == (503, True)
    resource.prlimit(demo.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    seq_of(gm.post(TENSION))
    assert counts(demo) == [count + 1 for count in before]
    assert demo.query("PRAGMA integrity_check") == [("ok",)]


@on_postgresql
def test_a_failed_write_on_postgresql_gives_a_clear_error_and_damages_nothing(install):
    gm = install.serve("--demo").sign_in("GM")
    before = counts(install)
    full = "BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END"
    install.query(f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ {full} $$")
    install.query("CREATE TRIGGER fail BEFORE UPDATE ON campaigns_campaign EXECUTE FUNCTION fail()")
    refused = gm.post(TENSION)
    assert (refused.status_code, "disk" in refused.text, request_keys(install)) == (503, True, [])
    install.query("DROP FUNCTION fail CASCADE")
    assert seq_of(gm.post(TENSION)) == before[1] + 1


@on_postgresql
def test_screens_on_two_workers_end_up_as_a_reload_would_show(install):
    players = [install.serve("--demo", "--workers=2").sign_in("Player Ada")]
    workers = [
        each
        for each in psutil.Process(install.process.pid).children()
        if "spawn_main" in " ".join(each.cmdline())
    ]
    players += [install.sign_in(f"Player {name}") for name in ("Ben", "Cleo", "Dev")]
    with ExitStack() as held:
        streams = []
        # With one worker paused, the other must take the connection.
        for pc, player in enumerate(players, 1):
            workers[pc % 2].suspend()
            path = f"/c/1/stream?screen=table&focus={pc}&after={cursor(player.home)}"
            watcher = held.enter_context(
                type(player)(
                    base_url=install.address, cookies=player.cookies, timeout=30, trust_env=False
                )
            )
            streams.append(updates(held.enter_context(watcher.stream("GET", path))))
            workers[pc % 2].resume()
        for _ in range(3):
            for pc, player in enumerate(players, 1):
                seq = seq_of(player.post(f"/c/1/characters/{pc}/roll/agility"))
        for player, stream in zip(players, streams, strict=True):
            page = Screen(player.home.text)
            for update in until(stream, seq):
                page.apply(update)
            assert page.shape == Screen(player.get("/c/1/table/").text).shape


def begin_long_import(install):
    """The demo's file, with a great many more notes. Returns once some of it is written."""
    gm = install.serve("--demo").sign_in("GM")
    install.query("UPDATE tableside_user SET is_superuser = true")
    files = unzipped(gm.get("/c/1/export").content)
    note = json.loads(files["note.jsonl"].splitlines()[0])
    more = (json.dumps(note | {"id": 1000 + number, "removed": True}) for number in range(4000))
    files["note.jsonl"] += "\n".join(more).encode()
    request = gm.build_request("POST", "/campaigns/import/", files={"file": zipped(files)})
    page = gm.send(request, stream=True)
    eventually(lambda: install.query("SELECT id FROM campaigns_job WHERE percent > 0"))
    return gm, page


def unpublished(install):
    return install.query("SELECT id FROM campaigns_campaign WHERE NOT published")


def test_an_import_outlives_its_page(demo):
    gm, page = begin_long_import(demo)
    page.close()
    eventually(lambda: "(imported)" in gm.get("/").text, 90)


def test_a_killed_import_is_cleared_away_and_its_person_is_told(demo):
    gm, page = begin_long_import(demo)
    demo.kill()
    page.close()
    assert unpublished(demo)
    demo.query(f"UPDATE campaigns_job SET heard_at = '{datetime.now(UTC) - timedelta(2):%F %T}'")
    demo.serve()
    eventually(lambda: not unpublished(demo))
    assert "The server stopped" in gm.get("/").text


@on_sqlite
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_an_import_that_fills_the_disk_says_so(demo):
    _gm, page = begin_long_import(demo)
    resource.prlimit(demo.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert "may be full" in page.read().decode()
