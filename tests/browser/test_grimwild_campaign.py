"""Grimwild 1.4 with Momentum, from an empty site to a third session in the Community Edition."""

import pytest
from playwright.sync_api import expect

from tests.browser.gathering import Gathering, make_a_character, play
from tests.browser.taps import button, choose, latest, more, newest_entry, submit, tap, tray

pytestmark = pytest.mark.journey


def next_step(phone, title):
    tap(phone, "Next", exact=True)
    expect(phone.get_by_role("heading", level=1)).to_have_text(title)


def build_wren(ada):
    tap(ada, "New character")
    tray(ada).get_by_label("Name").fill("Wren")
    tap(ada, "Build step by step")
    ada.get_by_label("Background", exact=True).first.fill("Soldier")
    for title in ("Traits and desires", "Features", "Path"):
        next_step(ada, title)
    ada.get_by_text("Fighter", exact=True).first.click()
    tap(ada, "Choose")
    next_step(ada, "Talent")
    tap(ada, "Choose a talent")
    choose(ada, "Bulwark")
    submit(ada, "Take this talent")
    ada.get_by_label("Fighting style").fill("Sword and board")
    for title in ("Stats", "Arcs", "Bonds"):
        next_step(ada, title)
    tap(ada, "To the table")
    expect(button(ada, "Sword and board")).to_be_visible()


def session_zero(table):
    gm, (ada, ben, cleo) = table.gm, table.phones
    build_wren(ada)
    make_a_character(ben, "Osk")
    make_a_character(cleo, "Tam")
    names = ("Wren", "Osk", "Tam")
    for phone, own in zip(table.phones, names, strict=True):
        for other in (name for name in names if name != own):
            tap(phone, f"Tie your bond with {other}")
            choose(phone, "Deep", "Respect")
            submit(phone, "Save")
    tap(gm, "Add a group arc")
    party = {"We are": "Wardens", "And we are": "Outsiders", "We are not": "Heroes"}
    for label, words in ({"Group arc": "Settle Debts"} | party).items():
        gm.get_by_label(label, exact=True).fill(words)
    table.plans_the_first_night("Three debtors walk to the sea.")
    table.prepares({"The toll gate": "4d Locked gate", "Under the bridge": "6d | Troll"})


def the_fight(table):
    gm, (ada, ben, _) = table.gm, table.phones
    ada.get_by_label("Aim at Troll").check()
    tap(ada, "Sword and board", 2, 2, 3)
    tap(ada, "Keep the roll")
    # The first mistake is harm for the wrong PC. It is noticed after his next roll.
    tap(newest_entry(gm), "Deal damage")
    choose(gm, "Osk")
    submit(gm, "Bloodied")
    expect(play(ben)).to_contain_text("Bloodied")
    ben.get_by_label("Aim at Troll").check()
    tap(ben, "Roll Agility", 6, 1, 4)
    tap(ben, "Keep it, and roll the pool", 1, 2, 3, 4, 5, 6)
    expect(latest(ada)).to_contain_text("6d → 3d")
    grim = table.entry("rolled Sword and board")
    tap(grim, "Undo", exact=True)
    expect(table.card("Osk")).not_to_contain_text("Bloodied")
    tap(grim, "Deal damage")
    submit(gm, "Bloodied")
    tap(ada, "Roll Bulwark", 1, 2, 6)
    expect(latest(ben)).to_contain_text("It holds")
    tap(ada, "Sword and board", 6, 5, 2)
    tap(ada, "Keep it, and roll the pool", 1, 1, 2)
    expect(latest(table.display)).to_contain_text("The challenge is won")


def first_session(table):
    gm, (ada, ben, cleo) = table.gm, table.phones
    table.starts_session(1, "Tam")
    tap(gm, "Start scene")
    ada.get_by_label("Aim at Locked gate").check()
    tap(ben, "Assist Wren")
    expect(play(ada)).to_contain_text("Osk: +1d")
    tap(ada, "Roll Brawn", 4, 2, 3)
    tap(ada, "Keep it, and roll the pool", 1, 2, 5, 6)
    tap(ada, "Give the GM Tension")
    tap(newest_entry(gm), "Bank suspense")
    for counter in ("Tension 1", "Suspense 1"):
        expect(gm.get_by_role("group", name=counter)).to_be_visible()
    tap(cleo, "I’m here")
    cleo.get_by_label("Aim at Locked gate").check()
    tap(cleo, "Roll Agility", 6, 3)
    tap(cleo, "Keep it, and roll the pool", 1, 1)
    expect(latest(ben)).to_contain_text("It is done")
    tap(gm, "Next scene")
    the_fight(table)
    tap(gm, "End scene", exact=True)

    more(ben, "Quarrel")
    choose(ben, "Tam")
    tray(ben).get_by_label("Stakes").fill("Who keeps the troll’s purse")
    submit(ben, "Propose it")
    tap(cleo, "Agree")
    tap(ben, "Roll 2d", 5, 1)
    expect(latest(cleo)).to_contain_text("To roll: Tam")
    tap(cleo, "Roll 2d", 3, 2)
    tap(ben, "I’ve told it")
    expect(button(cleo, "I’ve told it")).to_be_visible()
    # The second is a bonus for the wrong PC.
    table.ends_session("Tam", "Facing the troll")
    expect(button(cleo, "I’ve told it")).to_be_hidden()


def the_week_between(table):
    gm, (ada, _, cleo) = table.gm, table.phones
    gm.get_by_role("link", name="Finish the write-up").click()
    tap(gm, "Publish")
    expect(button(cleo, "Level 2: pick a new talent")).to_be_visible()
    table.moves_a_bonus(1, "Tam", "Wren", "Facing the troll")
    table.has_xp(Wren=2, Osk=1, Tam=1)
    expect(button(cleo, "Level 2: pick a new talent")).to_be_hidden()
    tap(ada, "Level 2: pick a new talent")
    choose(ada, "Tactician")
    submit(ada, "Take this talent")
    table.goes_to("Prep")
    shelf = gm.get_by_role("region", name="The shelf")
    shelf.get_by_label("Title of a new scene").fill("The ford")
    tap(shelf, "Add scene")
    expect(shelf.get_by_role("heading", level=3)).to_have_text("The ford")


def second_session(table):
    gm, (ada, _, cleo) = table.gm, table.phones
    # The third is that Osk, who is absent, is left ticked.
    table.starts_session(2)
    tap(ada, "Share it and take spark")
    tap(gm, "Finish the recap")
    tap(gm, "A scene on the spot")
    submit(gm, "The ford")
    expect(table.display.get_by_role("heading", level=1)).to_have_text("The ford")
    gm.get_by_label("Add anything").fill("8d | Ogre")
    gm.keyboard.press("Enter")
    cleo.get_by_label("Aim at Ogre").check()
    tap(cleo, "Roll Brawn", 1, 2)
    tap(table.entry("Tam rolled Brawn"), "Deal damage")
    choose(gm, "Harm also drops")
    submit(gm, "Bloodied")
    tap(cleo, "Make the dropped roll", 2, 1)
    tap(newest_entry(gm), "Dead or retired")
    choose(gm, "Dead")
    submit(gm, "Save")
    expect(play(cleo)).to_contain_text("Tam is dead")
    make_a_character(cleo, "Quill")
    table.ends_session()

    table.has_xp(Wren=3, Osk=2, Quill=1, Tam=1)
    gm.get_by_role("link", name="2", exact=True).click()
    tap(gm, "Attendance")
    tray(gm).get_by_label("Osk").uncheck()
    submit(gm, "Save")
    table.has_xp(Wren=3, Osk=1, Quill=1, Tam=1)


def the_move(table):
    gm, ada = table.gm, table.ada
    table.from_the_menu("Settings and data")
    tap(gm, "Propose the move")
    submit(gm, "Propose it")
    ada.get_by_role("link", name="The Community Edition is proposed").click()
    tap(ada, "Choose for Wren")
    submit(ada, "Ready to move")
    tap(gm, "Move the campaign")
    tap(tray(gm), "Move the campaign")
    for phone in table.phones:
        expect(button(phone, "Thread", exact=True)).to_be_visible()


def third_session(table):
    gm, ada = table.gm, table.ada
    table.starts_session(3)
    tap(gm, "Finish the recap")
    tap(table.card("Wren"), "Damage")
    submit(gm, "Rattled")
    expect(play(ada)).to_contain_text("Rattled")
    # Here that is no thorn on Brawn, and a pool that loses no die asks its player.
    ada.get_by_label("Aim at Ogre").check()
    tap(ada, "Roll Brawn", 4, 3)
    tap(ada, "Keep it, and roll the pool", 4, 4, 4, 4, 5, 5, 6, 6)
    expect(latest(ada).locator(".d8")).to_have_count(0)
    expect(button(latest(ada), "Pivot")).to_be_visible()
    table.ends_session()


def test_three_sessions_with_a_fight_a_quarrel_a_death_and_a_move(visit):
    table = Gathering(visit, "grimwild-1.4", "Momentum and Tension")
    session_zero(table)
    first_session(table)
    the_week_between(table)
    second_session(table)
    the_move(table)
    third_session(table)
    table.has_xp(Wren=4, Osk=2, Quill=2, Tam=1)
    table.shows_what_a_reload_does()
