import runpy
import socket
import sqlite3
from pathlib import PureWindowsPath
from unittest import mock

import pytest

from rules.refusal import Refusal
from tableside import backups
from tableside.cli.serve import _announce_to_settings


def security(**environment):
    with mock.patch.dict("os.environ", environment):
        return runpy.run_path(backups.__file__.replace("backups.py", "settings/security.py"))


def test_a_secret_that_starts_with_a_dollar_is_read_as_typed():
    assert security(TABLESIDE_SECRET_KEY="$ecret")["SECRET_KEY"] == "$ecret"


def test_hosts_may_have_spaces_between_them():
    hosts = security(TABLESIDE_HOSTS="a.test, b.test ,")["ALLOWED_HOSTS"]
    assert hosts[-2:] == ["a.test", "b.test"]


def test_https_asks_for_no_preloading():
    read = security(TABLESIDE_URL="https://play.example.org")
    assert (read["SECURE_HSTS_SECONDS"] > 0, read.get("SECURE_HSTS_PRELOAD")) == (True, None)


@pytest.mark.parametrize(("route", "name"), [(None, "[fd00::7]"), (OSError, "[::1]")])
def test_listening_on_all_of_ipv6_announces_an_ipv6_address(route, name):
    with mock.patch("socket.socket") as made, mock.patch.dict("os.environ"):
        made().__exit__.return_value = False
        probe = made().__enter__()
        probe.connect.side_effect, probe.getsockname.return_value = route, ("fd00::7", 1)
        assert _announce_to_settings("::", 8000) == f"http://{name}:8000"
    made.assert_called_with(socket.AF_INET6, socket.SOCK_DGRAM)


def test_a_backup_on_a_windows_share_is_opened_by_its_whole_name(tmp_path, monkeypatch):
    share = PureWindowsPath(r"\\nas\share\night #1.backup")
    monkeypatch.chdir(tmp_path)  # where that is only an odd name for a file
    file = mock.Mock(resolve=lambda: share)
    with pytest.raises(Refusal):
        backups.migrations_in(file)
    backup = sqlite3.connect(share)
    backup.executescript(
        "CREATE TABLE campaigns_campaign (seq);"
        "CREATE TABLE django_migrations AS SELECT 'campaigns' AS app, '0001' AS name"
    )
    backup.close()
    assert backups.migrations_in(file) == [("campaigns", "0001")]
