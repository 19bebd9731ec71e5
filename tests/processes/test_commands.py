import json
import re
import signal
import socket

import httpx
import psutil
import pytest

from tests.characters.samples import foundry_actor
from tests.processes.conftest import eventually, on_postgresql, on_sqlite
from tests.processes.play import TENSION, counts, request_keys, writers
from tests.sessions.samples import PACK, zipped


def refusal(done):
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@pytest.mark.journey
def test_serve_prints_fresh_links_for_the_same_demo(install):
    old_link = re.search(r"^GM: (\S+)", install.serve("--demo").log.read_text(), re.M)[1]
    install.kill()
    printed = install.serve("--demo").log.read_text()
    assert re.findall(r"^(GM|Player \w+|Create the administrator): http", printed, re.M) == [
        "Create the administrator",
        "GM",
        "Player Ada",
        "Player Ben",
        "Player Cleo",
        "Player Dev",
    ]
    assert (
        httpx.get(old_link, trust_env=False).status_code,
        install.ask("Campaign.objects.count()"),
    ) == (404, 3)


def test_serve_sends_a_page_with_its_assets_and_a_strict_content_policy(demo):
    ada = demo.serve("--demo").sign_in("Player Ada")
    assert "Roll Brawn" in ada.home.text
    assert "unsafe" not in ada.home.headers["Content-Security-Policy"]
    for asset in set(re.findall(r'"(/static/[^"#]+)', ada.home.text)):
        assert ada.get(asset).status_code == 200


def test_serve_holds_no_thread_for_a_stream_and_stops_quietly_on_ctrl_c(demo):
    printed = demo.serve("--demo").log.read_text()
    ada = demo.sign_in("Player Ada")
    streams = [ada.send(ada.build_request("GET", "/c/1/stream"), stream=True) for _ in range(40)]
    assert psutil.Process(demo.process.pid).num_threads() < 20
    demo.process.send_signal(signal.SIGINT)
    assert demo.process.wait(20) == 0
    assert all(stream.read() for stream in streams)
    assert demo.log.read_text() == printed


@on_sqlite
def test_what_stands_in_the_way_gets_one_line(install, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "is in use" in refusal(install.run("serve", "--port", busy.getsockname()[1]))
    (tmp_path / "file").touch()
    assert "data folder" in refusal(
        install.run("serve", "--port=0", TABLESIDE_DATA=str(tmp_path / "file" / "data"))
    )
    assert "SQLite takes one writer" in refusal(install.run("serve", "--workers=2"))
    assert "database can’t be used" in refusal(
        install.run("serve", "--port=0", DATABASE_URL=f"postgres://%2F{tmp_path.name}-none/x")
    )


@on_sqlite
def test_lan_prints_a_qr_code_and_answers_to_any_name(demo):
    assert "▀" in demo.serve("--lan").log.read_text()
    assert (
        httpx.get(
            f"{demo.address}/about/", headers={"Host": "laptop.local"}, trust_env=False
        ).status_code
        == 200
    )


@on_sqlite
@pytest.mark.journey
def test_a_tunnel_needs_only_its_address(demo):
    printed = demo.serve("--demo", "--url=https://odd-words.tunnel.test/").log.read_text()
    path = re.search(r"^GM: https://odd-words.tunnel.test(/demo/\S+)", printed, re.M)[1]
    tunnel = {"Host": "odd-words.tunnel.test", "X-Forwarded-Proto": "https"}
    opened = httpx.get(demo.address + path, headers=tunnel, trust_env=False)
    assert (opened.status_code, "Secure" in opened.headers["Set-Cookie"]) == (302, True)


@on_sqlite
def test_a_public_url_makes_the_deployment_check_clean(install):
    assert (
        install.run(
            "manage",
            "check",
            "--deploy",
            "--fail-level=WARNING",
            TABLESIDE_URL="https://play.example.org",
        ).returncode
        == 0
    )


@on_sqlite
def test_an_error_is_logged_with_its_request_id_and_without_the_token(demo):
    demo.serve()
    demo.query("ALTER TABLE campaigns_campaign RENAME TO gone")
    response = httpx.get(f"{demo.address}/join/a-very-secret-token/", trust_env=False)
    log = demo.log.read_text()
    assert (response.status_code, "Tableside" in response.text) == (503, True)
    assert (response.headers["X-Request-ID"] in log, "very-secret" in log) == (True, False)


@pytest.mark.journey
def test_a_backup_taken_under_writes_restores_whole(demo, tmp_path):
    gms = [demo.serve("--demo").sign_in("GM"), demo.sign_in("GM")]
    tension, seq = counts(demo)
    with writers(gms) as (_, acknowledged):
        before = eventually(lambda: len(acknowledged) > 3 and acknowledged[:])
        assert demo.run("backup", tmp_path / "copy").returncode == 0
    # The writers may have used up the seat's rate.
    eventually(lambda: gms[0].post(TENSION, headers={"Request-Key": "afterwards"}).is_success)
    assert "Stop it first" in refusal(demo.run("restore", tmp_path / "copy"))
    demo.kill()
    (tmp_path / "cut").write_bytes((tmp_path / "copy").read_bytes()[:200_000])
    assert "nothing was replaced" in refusal(demo.run("restore", tmp_path / "cut"))
    kept = re.search(r"kept in (\S+)\.", demo.run("restore", tmp_path / "copy").stdout)[1]
    keys = request_keys(demo)
    assert (set(before) <= set(keys), "afterwards" in keys) == (True, False)
    assert counts(demo) == [tension + len(keys), seq + len(keys)]
    demo.run("restore", kept)
    assert "afterwards" in request_keys(demo)


@on_sqlite
@pytest.mark.journey
def test_serve_backs_up_daily_and_before_migrating(demo):
    demo.serve()
    eventually(lambda: list(demo.folder.glob("backups/daily-*")))
    demo.kill()
    demo.run("manage", "migrate", "admin", "0002")
    demo.serve().kill()
    assert [
        len(list(demo.folder.glob(f"backups/{kind}-*"))) for kind in ("daily", "before-upgrade")
    ] == [1, 1]


@on_sqlite
def test_serve_refuses_a_newer_database(demo):
    demo.query(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_later', '2030-01-01')"
    )
    assert "newer release" in refusal(demo.run("serve", "--port=0"))


@on_sqlite
@pytest.mark.journey
def test_a_damaged_database_can_be_restored_over(install, tmp_path):
    install.serve().kill()
    install.run("backup", tmp_path / "copy")
    for file in install.folder.glob("tableside.sqlite3*"):
        file.write_bytes(b"rubbish" * 1000)
    assert "damaged-" in install.run("restore", tmp_path / "copy").stdout
    assert install.ask("Campaign.objects.count()") == 0


@on_postgresql
@pytest.mark.journey
def test_the_way_from_sqlite_to_postgresql(new_install, tmp_path):
    old, new = new_install(), new_install("postgresql")
    gm = old.serve("--demo").sign_in("GM")
    pages = [gm.get(path).text for path in ("/c/1/gm/", "/c/1/ledger/", "/c/2/history/")]
    old.kill()
    new.port, new.env["TABLESIDE_DATA"] = old.port, old.env["TABLESIDE_DATA"]
    assert (
        old.run("backup", tmp_path / "copy").returncode
        == new.run("restore", tmp_path / "copy").returncode
        == 0
    )
    new.serve()
    assert [gm.get(path).text for path in ("/c/1/gm/", "/c/1/ledger/", "/c/2/history/")] == pages
    assert gm.post("/c/1/characters/1/roll/wits").status_code == 204


@on_sqlite
def test_the_import_commands_have_a_dry_run(demo, tmp_path):
    (actor := tmp_path / "actor.json").write_text(json.dumps(foundry_actor()))
    (pack := tmp_path / "pack.zip").write_bytes(zipped(PACK))
    assert (
        json.loads(demo.run("import-character", actor, "--dry-run", "--slow-xp").stdout)["level"]
        == 2
    )
    assert json.loads(demo.run("import-pack", pack, "--dry-run").stdout)["monsters"] == 1


@on_sqlite
def test_the_import_commands_refuse_a_wrong_file_in_one_line(demo, tmp_path):
    (pack := tmp_path / "pack.zip").write_bytes(zipped(PACK))
    assert "isn’t a text file" in refusal(demo.run("import-character", pack, "--dry-run"))
    assert "can’t be read" in refusal(demo.run("import-pack", tmp_path / "none", "--dry-run"))


@on_sqlite
def test_the_import_commands_add_to_a_campaign_while_it_is_served(demo, tmp_path):
    (actor := tmp_path / "actor.json").write_text(json.dumps(foundry_actor()))
    (pack := tmp_path / "pack.zip").write_bytes(zipped(PACK))
    demo.serve("--demo")
    demo.run("import-character", actor, "--campaign", "the drowned bell")
    demo.run("import-pack", pack, "--campaign", 1)
    assert demo.ask("[Character.objects.latest('pk').xp, PackItem.objects.count()]") == [9, 2]
