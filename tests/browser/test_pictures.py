"""Dropping, pasting and showing pictures."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from sessions.models import Handout
from tests.browser.taps import latest, tap, tray
from tests.browser.test_looks import faults, in_both_looks, walk
from tests.cast import newest
from tests.characters.samples import picture
from tests.examples.pictures import a_note, a_picture, a_pictured_scene
from tests.examples.scenes import a_scene

PART_WAY = re.compile(r"^0\.")
HAND_OVER = """(target, [how, bytes, size]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(size || bytes)], "map.png"));
  const Kind = how === "drop" ? DragEvent : ClipboardEvent;
  const detail = { dataTransfer: files, clipboardData: files, bubbles: true, cancelable: true };
  target.dispatchEvent(new Kind(how, detail));
}"""


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_picture_goes_to_the_scene_that_it_is_dropped_or_pasted_on(visit, plain, how):
    a_scene(plain, "The road"), a_scene(plain, "The keep")
    gm = visit(plain.gm, plain.gm.url("scenes"))
    notes = gm.get_by_role("article", name="The keep").get_by_label("Your own notes")
    notes.fill("Half a thought")
    notes.evaluate(HAND_OVER, [how, list(picture((64, 36))), 0])
    expect(gm.get_by_role("img", name="Picture of The keep")).to_be_visible()
    expect(notes).to_have_value("Half a thought")


def test_a_huge_or_wrong_file_is_refused_beside_its_scene(visit, plain):
    a_scene(plain, "The keep")
    gm = visit(plain.gm, plain.gm.url("scenes"))
    keep = gm.get_by_role("article", name="The keep")
    keep.evaluate(HAND_OVER, ["drop", [], 41 * 1024 * 1024])
    expect(gm.get_by_role("alert")).to_contain_text("at most 40 MB")
    keep.evaluate(HAND_OVER, ["drop", [], 10])
    expect(gm.get_by_role("alert")).to_contain_text("isn’t a whole JPEG")


def test_a_slow_upload_shows_its_progress_and_outlasts_the_usual_timeout(visit, plain):
    a_scene(plain, "The keep")
    gm = visit(plain.gm, plain.gm.url("scenes"))
    gm.evaluate("htmx.config.defaultTimeout = 50")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 150_000}
    gm.context.new_cdp_session(gm).send("Network.emulateNetworkConditions", slow)
    padded = picture((64, 36)) + bytes(300_000)
    file = {"name": "map.png", "mimeType": "image/png", "buffer": padded}
    gm.get_by_label("Add a picture").set_input_files(file)
    expect(gm.get_by_role("progressbar", name="Uploading")).to_have_attribute("value", PART_WAY)
    expect(gm.get_by_role("img", name="Picture of The keep")).to_be_visible()
    expect(gm.get_by_role("progressbar")).to_be_hidden()


def test_what_is_shown_waits_beside_a_roll_in_hand(visit, table):
    scene = a_pictured_scene(table)
    table.ada.rolls(4, 2)
    ada = visit(table.ada, phone=True)
    before = latest(ada).bounding_box()
    table.gm.does("show", "scene", scene)
    expect(ada.get_by_role("link", name="A picture")).to_be_in_viewport()
    expect(ada.locator("#enlarged")).to_be_hidden()
    assert latest(ada).bounding_box() == before
    ada.get_by_role("link", name="A picture").click()
    expect(ada.locator("#enlarged img")).to_be_in_viewport()
    table.gm.does("take-handout-back", newest(Handout).pk)
    expect(ada.locator("#enlarged")).to_be_hidden()


def test_a_shown_note_opens_and_stays_away_once_it_is_put_away(visit, plain):
    ada = visit(plain.ada, phone=True)
    plain.gm.does("show", "note", a_note(plain.gm, text="Two coins", hidden=True))
    expect(tray(ada)).to_contain_text("Two coins")
    tap(tray(ada), "Close")
    tap(ada, "Put it away")
    ada.reload()
    expect(ada.locator("[data-handout]")).to_be_hidden()


def test_removing_a_note_leads_to_the_journal_where_it_can_be_undone(visit, plain):
    gm = visit(plain.gm, plain.gm.url("note", a_note(plain.gm)))
    tap(gm, "Remove this note")
    tap(gm.locator(".notice"), "Undo")
    expect(gm.get_by_role("link", name="The toll")).to_be_visible()


@pytest.mark.journey
@in_both_looks
def test_pictures_and_handouts_meet_wcag_22_aa(visit, plain, look):
    gm = plain.gm
    gm.does("start-scene", a_pictured_scene(plain))
    a_scene(plain, "Without a picture")
    a_picture(gm, "note", note := a_note(gm, text="Two coins", gm_text="Three", hidden=True))
    gm.does("show", "note", note)
    paths = [gm.url("handouts"), gm.url("note", note), gm.url("home")]
    display = reverse("display", args=[plain.display_token])
    found = walk(visit(gm, **look), [*paths, gm.url("scenes"), gm.url("settings"), display])
    ada = visit(plain.ada, **look)
    tap(ada, "The toll")
    found += faults(ada)
    tap(tray(ada), "Close")
    assert found + walk(ada, paths) == []
