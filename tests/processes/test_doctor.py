"""`tableside doctor`, against a real server behind a proxy that can be set up wrongly."""

import os
import re
import shutil
import socket
import sqlite3
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tableside.cli import address
from tableside.cli.doctor import outside
from tests.processes.conftest import PLAIN_HTTP, Install, eventually, on_postgresql, on_sqlite

pytestmark = pytest.mark.journey


class Proxy(BaseHTTPRequestHandler):
    def forward(self):
        server = self.server
        headers = dict(self.headers) | server.sets
        with (
            suppress(httpx.TransportError, ConnectionError),
            httpx.stream(
                self.command, server.behind + self.path, headers=headers, **PLAIN_HTTP
            ) as answer,
        ):
            self.send_response_only(answer.status_code)
            for header in answer.headers.multi_items():
                if header[0] != "transfer-encoding":
                    self.send_header(*header)
            self.end_headers()
            for chunk in list(answer.iter_raw()) if server.buffers else answer.iter_raw():
                self.wfile.write(chunk)

    do_GET = do_POST = forward  # noqa: N815


@pytest.fixture(scope="module")
def served(tmp_path_factory, _demo_folder):
    folder = shutil.copytree(_demo_folder, tmp_path_factory.mktemp("doctor") / "data")
    install = Install(folder).serve()
    eventually(lambda: list(install.folder.glob("backups/daily-*")))
    yield install
    install.kill()


@pytest.fixture
def proxy(served):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.behind, server.sets, server.buffers = served.address, {}, False
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def failures(done):
    assert (done.returncode, done.stderr) == (1, "")
    return dict(re.findall(r"^FAIL +(.+?): (.+\n.+)", done.stdout, re.M))


@on_sqlite
def test_a_sound_server_passes_at_the_port_that_it_was_given(served):
    done = served.run("doctor")
    assert (done.returncode, len(re.findall(r"^ok ", done.stdout, re.M))) == (0, 6), done.stdout
    assert served.address in done.stdout


@on_sqlite
def test_a_proxy_that_holds_the_stream_back_is_found(proxy, monkeypatch):
    assert outside.check_address(proxy.address).remedy == ""
    assert outside.check_stream(proxy.address).remedy == ""
    proxy.buffers = True
    monkeypatch.setattr(outside, "PATIENCE", 1)
    assert "held back" in outside.check_stream(proxy.address).seen


@on_sqlite
@pytest.mark.parametrize(
    ("host", "advice"), [("other.test", "--url http://other.test"), ("localhost", "This form came")]
)
def test_a_proxy_that_changes_the_host_is_found(proxy, host, advice):
    proxy.sets = {"Host": host}
    assert advice in outside.check_address(proxy.address).remedy


@on_sqlite
def test_a_proxy_that_leads_elsewhere_is_found(proxy):
    proxy.behind += "/static"
    assert "status 404" in outside.check_address(proxy.address).seen


@on_sqlite
def test_plain_http_to_a_proxy_that_expects_https_is_found(proxy, monkeypatch):
    monkeypatch.setattr(Proxy, "do_GET", lambda request: request.send_error(400))
    assert proxy.address.replace("http", "https") in outside.check_address(proxy.address).remedy


@on_sqlite
def test_links_that_lack_the_port_are_found(served, install, settings, monkeypatch):
    install.folder.mkdir()
    monkeypatch.setattr(address, "data_folder", lambda: install.folder)
    settings.PUBLIC_URL = "http://127.0.0.1"
    address.note_address(settings.PUBLIC_URL)
    done = install.run("doctor", "--url", served.address)
    assert f"--url {served.address}" in failures(done)["Links"]
    assert "or --url" not in re.search("Address: .*", done.stdout)[0]


@pytest.mark.parametrize("tried", ["https://play.test:443", "https://second.test"])
def test_links_may_name_the_usual_port_or_another_host(tried):
    assert outside.check_links(tried, "https://play.test").remedy == ""


@on_sqlite
def test_an_empty_folder_fails_and_gets_no_database(install, closed_port):
    install.folder.mkdir()
    install.folder.chmod(0o755)
    found = failures(
        install.run(
            "doctor",
            f"--url=http://127.0.0.1:{closed_port}",
            EMAIL_URL=f"smtp://127.0.0.1:{closed_port}",
        )
    )
    remedies = ["chmod 700", "TABLESIDE_DATA", "tableside backup", "EMAIL_URL", "tableside serve"]
    for said, remedy in zip(found.values(), remedies, strict=True):
        assert remedy in said
    assert not (install.folder / "tableside.sqlite3").exists()


@on_sqlite
def test_a_newer_or_damaged_database_and_a_cut_or_old_backup_are_found(served, install):
    (install.folder / "backups").mkdir(parents=True)
    backup, database = install.folder / "backups/a.sqlite3", install.folder / "tableside.sqlite3"
    whole = next(served.folder.glob("backups/daily-*")).read_bytes()
    database.write_bytes(whole)
    backup.write_bytes(whole[:50_000])
    with closing(sqlite3.connect(database)) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (999, 'campaigns', '99', '2030-01-01')")
    found = failures(install.run("doctor", "--url", served.address))
    assert ("Upgrade" in found["Database"], "not whole" in found["Backups"]) == (True, True)

    database.write_bytes(b"rubbish" * 1000)
    os.utime(backup, (0, 0))
    found = failures(install.run("doctor", "--url", served.address))
    assert ("tableside restore" in found["Database"], "1970" in found["Backups"]) == (True, True)


@on_postgresql
def test_postgresql_is_checked_while_it_runs_and_when_it_has_stopped(install):
    assert list(failures(install.serve().run("doctor"))) == ["Backups"]
    install.kill()
    install.postgres.stop()
    found = failures(install.run("doctor"))
    install.postgres.start()
    assert "DATABASE_URL" in found["Database"]
