"""A night from Prep to its end, on the GM's screen, two phones and the display."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.taps import button, choose, submit, tap
from tests.characters.samples import picture
from tests.examples.scenes import a_night, a_scene


def titles(night):
    return night.get_by_role("heading", level=3)


def test_scenes_are_reordered_by_keys_and_by_dragging(visit, plain):
    night = a_night(plain)
    for title in "ABC":
        plain.gm.edits("notes", "Written", "scene", a_scene(plain, title, night))
    gm = visit(plain.gm, plain.gm.url("scenes"))
    tonight, shelf = (gm.get_by_role("region", name=name) for name in ("Tonight", "The shelf"))
    button(gm, "Reorder A").focus()
    for order in ("BAC", "BCA"):
        gm.keyboard.press("ArrowDown")
        expect(titles(tonight)).to_have_text(list(order))
        expect(button(gm, "Reorder A")).to_be_focused()
    button(gm, "Reorder C").drag_to(titles(tonight).first)
    expect(titles(tonight)).to_have_text(list("CBA"))
    gm.set_viewport_size({"width": 1440, "height": 1400})
    button(gm, "Reorder B").drag_to(shelf.get_by_label("Title of a new scene"))
    expect(titles(shelf)).to_have_text(["B"])


@pytest.mark.journey
@pytest.mark.parametrize(("game", "foe"), [("plain", "4d | Troll"), ("ff", "Troll DC 12 HP 9")])
def test_three_scenes_are_prepared_two_are_run_and_the_third_waits(visit, request, game, foe):
    cast = request.getfixturevalue(game)
    a_night(cast)
    gm = visit(cast.gm, cast.gm.url("scenes"))
    tonight = gm.get_by_role("region", name="Tonight")
    for title in ("The road", "The bridge", "The keep"):
        tonight.get_by_label("Title of a new scene").fill(title)
        tap(tonight, "Add scene")
        expect(titles(tonight).last).to_have_text(title)
    gm.get_by_role("article", name="The road").get_by_label("To read aloud").fill("Dust rises.")
    bridge = gm.get_by_role("article", name="The bridge")
    bridge.get_by_label("Add to the cast").fill(foe)
    tap(bridge, "Cast", exact=True)
    expect(bridge.get_by_role("listitem")).to_contain_text("Troll")

    file = {"name": "bridge.png", "mimeType": "image/png", "buffer": picture((64, 36))}
    bridge.get_by_label("Add a picture").set_input_files(file)
    expect(bridge.get_by_role("img", name="Picture of The bridge")).to_be_visible()

    ada, ben = visit(cast.ada, phone=True), visit(cast.ben, phone=True)
    display = visit(None, reverse("display", args=[cast.display_token]))
    gm.get_by_role("link", name="GM screen").click()
    expect(gm.get_by_text("Dust rises.")).to_be_in_viewport()
    tap(gm, "Start session")
    submit(gm, "Start the session")
    tap(gm, "Start scene")
    expect(display.get_by_role("heading", level=1)).to_have_text("The road")
    assert "bridge" not in ada.content() + display.content()
    tap(gm, "Next scene")
    for phone in (ada, ben):
        expect(phone.locator("#bar")).to_contain_text("The bridge")
        expect(phone.locator("[data-pane=play]")).to_contain_text("Troll")
    expect(display.locator("#opposition")).to_contain_text("Troll")
    expect(display.locator("#backdrop img")).to_have_js_property("naturalWidth", 64)

    # Four taps show a picture to one player, and one shows it to everyone.
    gm.get_by_label("More for the picture of The bridge").click()
    tap(gm, "Show to…")
    choose(gm, "Ada")
    submit(gm, "Show it")
    expect(ada.locator("#enlarged img")).to_be_in_viewport()
    expect(ada.locator("#shown")).to_contain_text("Shown in secret")
    for other in (ben, display):
        expect(other.locator("body")).to_have_attribute("data-seq", str(cast.campaign.seq))
        expect(other.locator("#shown > *")).to_be_hidden()
    tap(gm, "Show the picture of The bridge")
    expect(ben.locator("#enlarged img")).to_be_in_viewport()
    expect(display.locator("#shown img")).to_be_in_viewport()
    tap(gm, "Take back")
    expect(display.locator("#shown")).to_be_hidden()
    expect(ben.locator("#shown > *")).to_be_hidden()

    tap(gm, "End scene", exact=True)
    submit(gm, "End the scene")
    expect(display.locator("#opposition")).not_to_contain_text("Troll")
    tap(gm, "End session")
    submit(gm, "End and award XP")
    gm.get_by_role("link", name="Prep", exact=True).click()
    expect(titles(gm.get_by_role("region", name="Next session"))).to_have_text(["The keep"])
