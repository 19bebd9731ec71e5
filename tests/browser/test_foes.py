"""Foes on the GM's screen, on a phone, on the display, and on their own pages."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from sessions.models import Pool
from tests.browser.taps import choose, latest, newest_entry, submit, tap
from tests.browser.test_looks import faults
from tests.cast import newest
from tests.examples.foes import a_foe
from tests.examples.scenes import a_night, a_scene

FOES = {
    "table": ("Tollgate ogre", "Millpond wife", "Kiln wyrm"),
    "ff": ("Archive golem", "Lantern witch", "Ash hounds"),
}
SCROLLING = """[...document.querySelectorAll("html, [data-pane=party], [data-pane=scene]")]
    .map((each) => each.scrollHeight - each.clientHeight)"""


def a_full_table(cast, foes):
    party = [cast.ada, cast.ben, *(cast.player(name, f"{name}’s hero") for name in "CDE")]
    scene = a_scene(cast, "The flooded salt-house", a_night(cast), *foes)
    words = "Brine to the waist, and the gantry groaning overhead. Something is counting you."
    cast.gm.edits("read_aloud", words, "scene", scene)
    cast.gm.edits("notes", "The harbourmaster took the guild’s money.", "scene", scene)
    cast.gm.does("start-session", present=[person.pc for person in party])
    cast.gm.does("start-scene", scene)


@pytest.mark.parametrize("game", FOES)
def test_five_pcs_a_scene_and_three_foes_fit_a_laptop_and_work_on_a_phone(visit, request, game):
    cast = request.getfixturevalue(game)
    a_full_table(cast, FOES[game])
    gm = visit(cast.gm)
    expect(gm.locator(".gm-card")).to_have_count(5)
    expect(gm.locator("button.move")).to_have_count(9)
    assert gm.evaluate(SCROLLING) == [0, 0, 0]
    phone = visit(cast.gm, phone=True)
    assert faults(gm) + faults(phone) == []
    move = phone.locator("button.move").first
    assert move.bounding_box()["height"] >= 44
    move.click()
    expect(newest_entry(gm)).to_contain_text(FOES[game][0])


def test_one_tap_makes_a_move_whose_card_deals_damage(visit, plain):
    plain.gm.does("bring-in", a_foe(plain, "Tollgate ogre"), revealed=1)
    gm, ada = visit(plain.gm), visit(plain.ada, phone=True)
    tap(gm, "Slam the door on you", exact=True)
    expect(latest(ada).get_by_text("Slam the door on you")).to_be_in_viewport()
    tap(newest_entry(gm), "Deal damage")
    choose(gm, "Wren")
    submit(gm, "Bloodied")
    expect(latest(ada)).to_contain_text("bloodied")
    gm.get_by_text("Prompted…").click()
    tap(gm, "Drop you in the river, for free")
    expect(latest(ada)).to_contain_text("Drop you in the river")
    assert newest(Pool).suspense == 1


def test_the_display_holds_ten_live_pools(visit, table):
    for number in range(10):
        table.gm.does("add-pool", text=f"8d Collapsing bridge {number}")
    path = reverse("display", args=[table.display_token])
    tv = visit(None, path, viewport={"width": 1280, "height": 720})
    expect(tv.locator(".pool")).to_have_count(10)
    expect(tv.locator(".pool").last).to_be_in_viewport(ratio=0.99)
    assert tv.locator(".gauge > i").first.bounding_box()["width"] >= 16


@pytest.mark.parametrize("game", FOES)
def test_a_foe_is_read_then_edited_then_removed_and_restored(visit, request, game):
    cast, name = request.getfixturevalue(game), FOES[game][0]
    gm = visit(cast.gm, cast.gm.url("prep", a_foe(cast, name)), phone=True)
    expect(gm.get_by_role("textbox")).to_have_count(0)
    tap(gm, "Bring in, hidden")
    expect(gm.locator("#in-play")).to_contain_text(name)
    expect(gm.locator("#in-play")).to_be_in_viewport()
    assert faults(gm) == []
    tap(gm, f"Edit {name}")
    expect(gm.get_by_label("Name", exact=True)).to_have_value(name)
    tap(gm, "Remove it")
    expect(gm.locator("#removal")).to_be_in_viewport()
    assert faults(gm) == []
    tap(gm.locator("#removal"), "Undo")
    expect(gm.get_by_role("link", name=name)).to_be_visible()


def test_the_filter_holds_while_someone_rolls(visit, plain):
    gm = visit(plain.gm, plain.gm.url("prep-list"))
    gm.get_by_role("searchbox").fill("kiln wyrm")
    gm.get_by_role("heading", level=1).click()
    plain.ada.rolls(4, 4)
    expect(gm.get_by_role("log")).to_contain_text("Wren")
    expect(gm.get_by_role("searchbox")).to_have_value("kiln wyrm")
    expect(gm.locator("#prepared > :visible")).to_have_count(1)
