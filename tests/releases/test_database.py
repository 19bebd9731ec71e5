"""Today's server, started on the database that a release left behind."""

import html
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psycopg
import pytest

from tests.cast import soup, words
from tests.processes.conftest import DATABASE, PLAIN_HTTP, Install, Postgres
from tests.releases.release import (
    GAMES,
    lost,
    rows_in_postgresql,
    rows_in_sqlite,
    unzipped,
    without_log,
)

each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(scope="module")
def new_database():
    """Returns the URL of an empty one. On SQLite there is none to give."""
    if DATABASE == "sqlite":
        yield lambda name: ""
        return
    postgres = Postgres()

    def create(name):
        with psycopg.connect(postgres.url, autocommit=True) as database:
            database.execute(f'CREATE DATABASE "{name}"')
        return f"{postgres.url.rpartition('/')[0]}/{name}"

    yield create
    postgres.stop()
    shutil.rmtree(postgres.folder)


def rows_of(install):
    url = install.env["DATABASE_URL"]
    return rows_in_postgresql(url) if url else rows_in_sqlite(install.folder / "tableside.sqlite3")


def manuals(release, word):
    """The manual's line for a command, as its arguments."""
    lines = [line.split()[1:] for line in release.json("manual")["commands"]]
    return next(line for line in lines if line[0] == word)


@pytest.fixture(scope="module")
def stored(release, tmp_path_factory):
    rows = rows_in_sqlite(release.unpack("backup", tmp_path_factory.mktemp("stored") / "backup"))
    for campaign in rows["campaigns_campaign"].values():
        # The count of each seat's last few seconds of actions, which a worker holds in memory.
        campaign.pop("allowances", None)
    return rows


@pytest.fixture(scope="module")
def old(release, new_database, tmp_path_factory):
    """The running server. All that a void would change is read first, so tests run in any order."""
    install = Install(tmp_path_factory.mktemp("old"), url := new_database(f"old{release}"))
    install.env["TABLESIDE_PROXY"] = release.json("settings")["TABLESIDE_PROXY"]["value"]
    shutil.copy(release.folder / "secret-key", install.folder)
    if url:
        with psycopg.connect(url) as database:
            database.execute(release.unpack("postgresql.sql", install.folder / "sql").read_bytes())
    else:
        release.unpack("tableside.sqlite3", install.folder / "tableside.sqlite3")
    with ExitStack() as stack:
        stack.callback(install.kill)
        install.serve(*(manuals(release, "serve")[1:] if url else ()))
        token = "x" * 32

        def browser(who):
            cookies = {"csrftoken": token, "sessionid": release.contents["cookies"].get(who, "")}
            client = httpx.Client(
                base_url=install.address, cookies=cookies, timeout=60, **PLAIN_HTTP
            )
            client.headers["X-CSRFToken"] = token
            return stack.enter_context(client)

        old = SimpleNamespace(install=install, browser=browser, rows=rows_of(install))
        old.backup = install.folder / (line := manuals(release, "backup"))[-1]
        old.backed_up = install.run(*line[:-1], old.backup)
        gm = browser("gm")  # after the backup, since a visit renews a sign-in
        old.exports = {game: gm.get(f"{home(release, game)}export").content for game in GAMES}
        yield old


def home(release, game):
    return f"/c/{release.contents[game]['id']}/"


def test_starting_keeps_every_stored_value(old, stored):
    assert lost(stored, old.rows) == []


@each_game
def test_a_campaign_exports_all_that_it_did(release, old, game):
    assert lost(release.campaign_file(game), unzipped(old.exports[game])) == []


@each_game
def test_every_page_still_opens(release, old, game):
    for who, pages in release.contents[game]["pages"].items():
        client = old.browser(who)
        assert [page for page in pages if client.get(page).status_code != 200] == [], who


@each_game
def test_the_guest_is_still_signed_in(release, old, game):
    page = old.browser("guest").get(f"{home(release, game)}people/me/name")
    assert page.status_code == 200
    assert f'value="{release.contents["guest"]}"' in page.text


@each_game
def test_what_was_hidden_is_still_for_the_gm_alone(release, old, game):
    gm = html.unescape(old.browser("gm").get(f"{home(release, game)}gm/").text)
    guest = html.unescape(old.browser("guest").get(f"{home(release, game)}table/").text)
    assert release.contents[game]["name"] in guest
    for name in release.contents[game]["hidden"]:
        assert (name in gm, name in guest) == (True, False)


@each_game
def test_search_finds_what_was_stored_for_those_who_may_see_it(release, old, game):
    for name in release.contents[game]["hidden"]:
        pages = [
            old.browser(who).get(f"{home(release, game)}journal/", params={"q": name})
            for who in ("gm", "guest")
        ]
        found = [[words(hit) for hit in soup(page.text).select(".hit strong")] for page in pages]
        assert [name in titles for titles in found] == [True, False]


def test_the_administrators_password_still_works(release, old):
    response = old.browser("nobody").post("/accounts/login/", data=release.contents["admin"])
    assert (response.status_code, response.headers.get("Location")) == (302, "/")


@each_game
def test_an_old_roll_is_voided_as_it_would_have_been(release, old, game):
    gm, at = old.browser("gm"), home(release, game)
    for seq in release.contents[game]["voidable"]:
        response = gm.post(f"{at}log/{seq}/undo", headers={"HX-Request": "true"})
        assert response.status_code == 204, response.text
    voided = without_log(release.campaign_file(game, "voided"))
    assert lost(voided, unzipped(gm.get(f"{at}export").content)) == []


def test_only_the_proxy_that_is_named_is_believed(release, old):
    page = f"{home(release, GAMES[0])}people/"
    people = old.browser("gm").get(page, headers={"X-Forwarded-Proto": "https"})
    assert f"{old.install.address}/join/" in people.text


def test_the_manuals_backup_holds_every_stored_value(old, stored):
    assert old.backed_up.returncode == 0, old.backed_up.stderr
    assert lost(stored, rows_in_sqlite(old.backup)) == []


def test_an_old_backup_restores_whole(release, stored, new_database, tmp_path):
    install = Install(tmp_path / "data", new_database(f"restored{release}"))
    *command, file = manuals(release, "restore")
    done = install.run(*command, release.unpack("backup", tmp_path / file))
    assert done.returncode == 0, done.stderr
    assert lost(stored, rows_of(install)) == []
