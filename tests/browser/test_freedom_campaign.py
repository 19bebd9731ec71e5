"""A Freedom Fantasies campaign, from an empty site to the end of its second session."""

import pytest
from playwright.sync_api import expect

from tests.browser.gathering import Gathering, make_a_character, play
from tests.browser.taps import button, choose, latest, newest_entry, submit, tap, tray

pytestmark = pytest.mark.journey


def deal(page, card, amount):
    tap(card, "Deal Damage")
    tray(page).get_by_label("Damage", exact=True).fill(str(amount))
    submit(page, "Deal it")


def place_stress(phone, *abilities):
    for placed, ability in enumerate(abilities):
        expect(play(phone)).to_contain_text(f"Place {len(abilities) - placed} Stress")
        tap(phone, f"On {ability}")


def build_orla(ada):
    tap(ada, "New character")
    tray(ada).get_by_label("Name").fill("Orla")
    tap(ada, "Build step by step")
    for adds, label, words in (
        ("Add a Theme", "Theme", "Exiled countess"),
        ("Add a Feature", "Feature name", "Withering look"),
    ):
        tap(ada, adds)
        expect(ada.get_by_label(label, exact=True)).to_be_focused()
        ada.keyboard.type(words)
    field, foot = (ada.locator(each).bounding_box() for each in (":focus", ".builder-foot"))
    assert field["y"] + field["height"] <= foot["y"]
    tap(ada, "Next")
    ada.get_by_label("Stamina").fill("2")
    tap(ada, "Next")
    tap(ada, "Add an Aspect")
    expect(ada.locator("input:focus")).to_be_visible()
    ada.keyboard.type("Never outbid")
    tap(ada, "To the table")
    expect(button(ada, "Withering look")).to_be_visible()


def session_zero(table):
    ada, ben, cleo = table.phones
    build_orla(ada)
    make_a_character(ben, "Tom")
    make_a_character(cleo, "Vesna")
    for phone, toward in ((ada, "Tom"), (ben, "Orla"), (cleo, "Orla")):
        tap(phone, f"Tie your bond with {toward}")
        tray(phone).get_by_label("Feelings").fill("trust")
        submit(phone, "Save")
    table.plans_the_first_night("Three thieves rob a train.")
    expect(table.gm.get_by_label("DC announced")).to_have_count(0)
    table.prepares({"The mail car": "Guard DC 12 HP 9"})


def first_session(table):
    gm, (ada, ben, cleo) = table.gm, table.phones
    table.starts_session(1, "Vesna")
    tap(gm, "Start scene")
    ada.get_by_label("Attack Guard").check()
    tap(ada, "Roll Fight", 4)
    tap(ada, "Reroll")
    choose(ada, "Never outbid")
    submit(ada, "Reroll", 20)
    expect(button(ada, "Extra Attack")).to_be_in_viewport(ratio=1)
    deal(ada, latest(ada), 4)
    tap(ada, "Extra Attack")
    tap(ada, "Roll it", 10)
    deal(ada, latest(ada), 2)
    expect(table.display.locator("#opposition")).to_contain_text("6/9")

    tap(cleo, "I’m here")
    for phone in table.phones:
        tap(phone, "End my Turn")
    expect(ada.locator(".round")).to_contain_text("Waiting for the GM")
    tap(gm, "Next Phase")
    tap(table.card("Guard"), "Attack")
    choose(gm, "Tom")
    submit(gm, "Roll", 15)
    # The first mistake is 14 for 4. It is noticed a round later.
    deal(gm, newest_entry(gm), 14)
    place_stress(ben, "Fight", "Fight", "Focus", "Flair")
    tap(gm, "Next Phase")
    ben.get_by_label("Attack Guard").check()
    tap(ben, "Roll Finesse", 14)
    deal(ben, latest(ben), 5)
    expect(latest(cleo)).to_contain_text("Guard took 3 Damage, and is defeated")
    expect(gm.locator("#shared")).not_to_contain_text("Guard")

    attack = table.entry("Guard rolled")
    tap(attack, "Undo", exact=True)
    deal(gm, attack, 4)
    expect(table.card("Tom")).to_contain_text("4/10")
    expect(button(ben, "Roll Fight, +3")).to_be_visible()
    tap(gm, "End scene", exact=True)
    # The second is a bonus for the wrong PC.
    table.ends_session("Tom", "Talking past the guard")


def the_week_between(table):
    gm, ada = table.gm, table.ada
    gm.get_by_role("link", name="Finish the write-up").click()
    gm.get_by_label("The story of the night").fill("The mail car fell.")
    tap(gm, "Publish")
    ada.get_by_label("Menu").click()
    ada.get_by_role("link", name="Home", exact=True).click()
    expect(ada.get_by_text("The mail car fell.")).to_be_visible()
    table.moves_a_bonus(1, "Tom", "Orla", "Talking past the guard")
    table.has_xp(Orla=2, Tom=1, Vesna=1)
    ada.get_by_role("link", name="Go to the table").click()


def second_session(table):
    gm, (ada, _, cleo) = table.gm, table.phones
    # The third is that Tom, who is absent, is left ticked.
    table.starts_session(2)
    tap(gm, "A scene on the spot")
    tray(gm).get_by_label("Title").fill("On the roof")
    choose(gm, "Action")
    submit(gm, "Start it")
    gm.get_by_label("Add anything").fill("Marshal DC 15 HP 20")
    gm.keyboard.press("Enter")
    tap(gm, "Reveal Marshal")
    tap(table.card("Vesna"), "Damage")
    tray(gm).get_by_label("Damage", exact=True).fill("19")
    submit(gm, "Take the Damage")
    tap(cleo, "Place it all")
    expect(play(cleo)).to_contain_text("Vesna is Overcome")
    table.card("Vesna").locator("summary").click()
    tap(table.card("Vesna"), "Dead or retired")
    choose(gm, "Dead")
    submit(gm, "Save")
    expect(cleo.get_by_role("button", name="Roll Fight")).to_have_count(0)
    expect(table.display.locator("#screen")).not_to_contain_text("Vesna")
    make_a_character(cleo, "Pike")
    expect(button(cleo, "End my Turn")).to_be_visible()
    tap(gm, "End scene", exact=True)
    submit(gm, "End the scene")

    tap(gm, "Downtime", exact=True)
    tap(ada, "Downtime Activity")
    choose(ada, "Training", "Focus")
    submit(ada, "Set up the Check")
    tap(ada, "Roll it", 16)
    tap(ada, "Take Momentum")
    gm.get_by_text("More", exact=True).first.click()
    tap(gm, "Award XP")
    choose(gm, "Orla")
    tray(gm).get_by_label("XP", exact=True).fill("19")
    submit(gm, "Award")
    tap(ada, "Buy a Level")
    expect(play(ada)).to_contain_text("Level 2")
    tap(gm, "End Downtime")
    expect(table.card("Tom")).to_contain_text("0/10")
    table.ends_session()


def test_two_sessions_with_three_mistakes_a_death_and_a_level(visit):
    table = Gathering(visit, "freedom-fantasies")
    gm = table.gm
    session_zero(table)
    first_session(table)
    the_week_between(table)
    second_session(table)

    table.has_xp(Orla=2, Tom=2, Pike=1)
    gm.get_by_role("link", name="2", exact=True).click()
    tap(gm, "Attendance")
    tray(gm).get_by_label("Tom").uncheck()
    submit(gm, "Save")
    table.has_xp(Orla=2, Tom=1, Pike=1)
    table.shows_what_a_reload_does()
