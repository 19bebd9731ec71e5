"""Session zero, what the table leaves out, and the pause."""

import logging
import re
import zipfile
from io import BytesIO

import pytest
from django.apps import apps

from characters.models import Character
from tests.cast import words
from tests.checking import rolled_back


def undone(cast):
    return [each["id"][5:] for each in cast.gm.sees("home").select(".zero li:not(.done)")]


def test_the_guide_follows_the_table_and_goes_when_all_is_done(plain):
    gm, ada, ben, pk = plain.gm, plain.ada, plain.ben, plain.campaign.pk
    assert undone(plain) == ["pitch", "boundaries", "party", "bonds", "date"]
    gm.edits("pitch", "Five debtors walk", "campaign", pk)
    ada.does("add-boundary", text="Spiders")
    gm.does("skip-step", "party")
    gm.does("plan-session", on="2099-01-01")
    ada.does("set-bond", ada.pc, ben.pc, text="Deep respect")
    assert (undone(plain), "Osk has none yet with Wren" in gm.reads("home")) == (["bonds"], True)
    ben.does("set-bond", ben.pc, ada.pc, text="Tense rivalry")
    assert "Session zero" not in gm.reads("home")


def test_the_gm_sees_how_far_each_character_is(plain):
    cleo = plain.join("Cleo")
    assert "Cleo No character yet" in plain.gm.reads("home")
    cleo.does("new-character", name="Tam", guided=True)
    assert "Tam: step 1 of 8, Backgrounds" in plain.gm.reads("home")


@pytest.mark.parametrize("route", [("skip-step", "all"), ("start-session",)])
def test_a_one_shot_needs_none_of_it(ff, route):
    assert "party" not in undone(ff)
    ff.gm.does(*route)
    assert "Session zero" not in ff.gm.reads("home") + ff.gm.reads()


def test_a_ready_party_has_different_paths_and_bonds_and_is_made_once(plain):
    plain.gm.does("ready-party")
    spares = Character.objects.filter(seat=None)
    assert len({pc.calling for pc in spares}) == len(spares) == 4
    for pc in spares:
        assert {bond.character for bond in pc.sheet.bonds} == {each.pk for each in spares} - {pc.pk}
    assert "already" in plain.gm.is_refused("ready-party")


def test_a_pc_who_joins_later_is_asked_for_each_bond_between_sessions(plain):
    plain.play_session()
    cleo = plain.player("Cleo", "Tam")
    for name, other in (("Wren", plain.ada), ("Osk", plain.ben)):
        assert f"Tie your bond with {name}" in cleo.reads()
        assert f"Tam has no bond with {name} yet" in cleo.reads("home")
        cleo.does("set-bond", cleo.pc, other.pc, text="Growing doubts")
    assert "Tie your bond" not in cleo.reads()


def test_one_bond_with_a_fellow_character_is_enough_in_freedom_fantasies(ff):
    ff.player("Cleo", "Tam")
    ff.ada.does("tie-bond", ff.ada.pc, ff.ben.pc, feelings="loyal")
    assert (ff.ada.sheet.bonds[0].target, "Tie your bond" in ff.ada.reads()) == ("Osk", False)


def test_the_stricter_wish_holds_and_nothing_is_listed_twice(plain):
    for off_screen in ("on", "", "on"):
        plain.ada.does("add-boundary", text="Spiders", off_screen=off_screen)
    assert words(plain.ben.sees("add-boundary").select_one(".line")) == "Spiders Left out"
    assert len(plain.campaign.shared.boundaries) == 1


def test_a_pause_is_on_every_screen_until_the_gm_goes_on(plain):
    plain.ada.does("pause")
    assert all("Someone has asked" in person.reads() for person in (plain.gm, plain.ben))
    assert all("Someone has asked" in plain.ben.reads(page) for page in ("home", "ledger"))
    assert "Go on" in plain.gm.reads("scenes")
    plain.gm.does("end-pause")
    assert "Someone has asked" not in plain.ben.reads()


def everything_kept(cast):
    """Every row of every table, and the export."""
    unstable = ("id", "entry_id", "at")
    rows = {
        model: [
            {key: each for key, each in row.items() if key not in unstable}
            for row in model.objects.values()
        ]
        for model in apps.get_models()
    }
    with zipfile.ZipFile(
        BytesIO(b"".join(cast.gm.get("export-campaign").streaming_content))
    ) as file:
        lines = {name: re.sub(rb'"at":"[^"]+"', b"", file.read(name)) for name in file.namelist()}
    return re.sub(r"(id['\"]: ?['\"]|boundaries/)\w+", "", repr((rows, lines)))


@pytest.mark.parametrize(
    ("route", "fields"), [("add-boundary", {"text": "Spiders"}), ("pause", {})]
)
def test_all_that_is_kept_is_the_same_whoever_asked(plain, caplog, route, fields):
    caplog.set_level(logging.DEBUG)
    kept = set()
    for number, person in enumerate((plain.ada, plain.ben, plain.gm)):
        with rolled_back():
            person.does(route, request_key=f"key-{number}", **fields)
            kept.add(everything_kept(plain))
    assert (len(kept), caplog.records) == (1, [])
