"""The examples of a release's manual, unchanged. Those for hosting run in `test_database.py`."""

import doctest
import getpass
import html
import json
import re
import runpy
import sys
from types import ModuleType

import pytest
from django.db import connections
from django.template import engines
from django.urls import include, path

from campaigns.acting import GMS, Act, action
from campaigns.controls import control
from campaigns.games import GRIMWILD
from campaigns.models import Campaign, Kind
from characters.grimwild.sheets import own_sheet
from rules.grimwild import damage
from rules.grimwild.terms import Harm
from tests.cast import words
from tests.releases.release import unzipped

HTMX = {"HX-Request": "true"}


def rows(gm, at, name):
    return list(unzipped(gm.get(f"{at}export").getvalue())[f"{name}.jsonl"].values())


def test_the_examples_for_bot_authors(release):
    result = doctest.testfile(str(release.folder / "rules-library.txt"), module_relative=False)
    assert (result.failed, bool(result.attempted)) == (0, True)


def test_the_added_action_is_routed_logged_and_undoable(release, gm, start, settings):
    manual, at = release.json("manual"), start()
    used = {"GMS": GMS, "GRIMWILD": GRIMWILD, "damage": damage, "path": path, "control": control}
    used |= {"action": action, "Act": Act, "Kind": Kind, "Harm": Harm, "own_sheet": own_sheet}
    exec(manual["action"], used)
    urls = ModuleType("urls")
    urls.urlpatterns = [
        path("c/<id:campaign_id>/", include([eval(manual["route"], used)])),
        path("", include(settings.ROOT_URLCONF)),
    ]
    settings.ROOT_URLCONF = urls
    sheet = gm.post(f"{at}characters/new", {"name": "Wren"}, headers=HTMX)["HX-Redirect"]
    context = {"campaign": Campaign.objects.get(), "character": {"pk": int(sheet.split("/")[4])}}
    button = engines["django"].from_string(manual["button"]).render(context)

    seq = gm.post(re.search(r'hx-post="(.+?)"', button)[1], headers=HTMX)["Tableside-Seq"]
    assert rows(gm, at, "character")[0]["rattled"]
    assert "Wren is rattled." in words(gm.get(f"{at}history/").text)
    gm.post(f"{at}log/{seq}/undo", headers=HTMX)
    assert not rows(gm, at, "character")[0]["rattled"]


def test_the_csv_fills_the_ledger(release, gm, start):
    at, cells = start(), {"cells": release.json("manual")["csv"]}
    preview = gm.post(f"{at}ledger/import", cells, headers=HTMX).text
    seen = re.search(r"\b[0-9a-f]{64}\b", preview)[0]
    gm.post(f"{at}ledger/import", cells | {"seen": seen}, headers=HTMX)
    assert gm.get(f"{at}ledger.csv").content.decode("utf-8-sig").split() == cells["cells"].split()


@pytest.fixture
def run(release, db, monkeypatch, capsys):
    """Run the manual's line that holds these words, here, and return what it printed."""

    def run(*parts, optional=False):
        (line,) = (
            line for line in release.json("manual")["commands"] if set(parts) <= set(line.split())
        )
        blanks = {
            "FILE": str(release.folder / "grimwild.tableside.json"),
            "PATH": str(release.folder / "pack.zip"),
            "ID_OR_NAME": "Anew",
            "NAME": "newcomer",
        }
        line = re.sub(r"\[(.*?)\]", r"\1" if optional else "", line)
        monkeypatch.setattr(sys, "argv", [blanks.get(word, word) for word in line.split()])
        runpy.run_module("tableside", run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("optional", [False, True])
def test_a_character_is_previewed_by_command(release, run, optional):
    printed = json.loads(run("import-character", "--dry-run", optional=optional))
    assert printed["name"] == release.json("grimwild.tableside")["name"]


def test_a_character_is_saved_by_command(release, run, gm, start):
    at, stored = start(), release.json("grimwild.tableside")
    run("import-character", "--campaign")
    assert [pc["name"] for pc in rows(gm, at, "character")] == [stored["name"]]
    assert sum(award["amount"] for award in rows(gm, at, "award")) == stored["xp"]


def test_a_pack_is_previewed_by_command(run):
    printed = json.loads(run("import-pack", "--dry-run"))
    assert [printed[kind] for kind in ("talents", "arcana", "monsters", "crucibles")] == [1] * 4


def test_a_pack_is_loaded_by_command(run, gm, start):
    at = start()
    run("import-pack", "--campaign")
    assert "Newt" in html.unescape(gm.get(f"{at}prep/").text)


def test_a_password_is_changed_by_command(run, gm, monkeypatch):
    monkeypatch.setattr(getpass, "getpass", lambda prompt="": "a brand new password")
    # A command ends by closing the connection, which here holds the test's transaction.
    monkeypatch.setattr(connections, "close_all", lambda: None)
    run("changepassword")
    assert gm.login(username="newcomer", password="a brand new password")
