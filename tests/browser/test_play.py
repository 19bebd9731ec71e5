"""Whole stretches of play, across several browsers."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from characters.models import Character
from tableside.models import User
from tests.browser.taps import (
    button,
    choose,
    latest,
    more,
    newest_entry,
    shows_momentum,
    submit,
    tap,
    tray,
)
from tests.cast import Person, new_user, newest


def join(visit, link, name):
    page = visit(None, link, phone=True)
    page.get_by_label("Your name").fill(name)
    tap(page, "Join the table")
    return page


@pytest.mark.journey
def test_from_an_invite_to_the_end_of_a_session_and_back(visit):
    gm = visit(Person(None, new_user("Morgan", may_start_campaigns=True)), "/")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Name").fill("The Long Road")
    gm.get_by_text("Grimwild 1.4").click()
    gm.get_by_label("Use Momentum").check()
    tap(gm, "Create it")
    link = gm.get_by_label("Invite link").input_value()
    gm.get_by_role("link", name="Go to the GM screen").click()
    ada, ben = join(visit, link, "Ada"), join(visit, link, "Ben")
    for page, name in ((ada, "Wren"), (ben, "Osk")):
        tap(page, "New character")
        tray(page).get_by_label("Name").fill(name)
        tap(page, "Blank sheet")
        expect(button(page, "Roll Brawn")).to_be_visible()
        expect(gm.get_by_role("group", name=name)).to_be_visible()
    tap(gm, "Start session")
    submit(gm, "Start the session")

    tap(ada, "Roll Brawn", 6, 2)
    for page in (ada, ben, gm):
        expect(newest_entry(page)).to_contain_text("Perfect")
    tap(ada, "Take Momentum")
    shows_momentum(ada, 2)
    expect(
        gm.get_by_role("group", name="Wren").get_by_role("img", name="Momentum 2")
    ).to_be_visible()
    more(ada, "Support")
    choose(ada, "Ben", "see or hear")
    submit(ada, "Give 1 Momentum")
    shows_momentum(ben, 2)
    tap(ben, "Roll Wits", 4, 1)
    tap(ben, "Give the GM Tension")
    expect(gm.get_by_role("group", name="Tension 1")).to_be_visible()

    tap(gm, "End session")
    choose(gm, "Bonus XP for everyone")
    submit(gm, "End and award XP")
    for page in (ada, ben):
        expect(page.locator("[data-pane=sheet] .xp-box.filled")).to_have_count(2)
        expect(button(page, "Level 2: pick a new talent")).to_be_visible()
    tap(newest_entry(gm), "Undo")
    for page in (ada, ben):
        expect(page.locator("[data-pane=sheet] .xp-box.filled")).to_have_count(0)
    expect(button(gm, "End session")).to_be_visible()


def test_a_quarrel_with_a_tie_an_assist_and_a_reload(visit, plain):
    cleo = plain.player("Cleo", "Tam")
    ada, ben, tam = (visit(person, phone=True) for person in (plain.ada, plain.ben, cleo))
    more(ada, "Quarrel")
    choose(ada, "Osk")
    tray(ada).get_by_label("Stakes").fill("Who keeps the map")
    submit(ada, "Propose it")
    tap(ben, "Agree")
    tap(ada, "Roll 2d", 6, 6)
    expect(latest(ben)).to_contain_text("To roll: Osk")
    tap(ben, "Roll 2d", 6, 2)
    expect(latest(tam)).to_contain_text("A tie")
    ben.reload()
    tap(tam, "Join in")
    choose(tam, "Assist Osk")
    submit(tam, "Join")
    tap(ben, "Keep quarreling")
    for page, name, faces, left in (
        (ada, "Roll 2d", (4, 4), "Osk, Tam"),
        (ben, "Roll 2d", (1, 2), "Tam"),
    ):
        tap(page, name, *faces)
        expect(latest(tam)).to_contain_text(f"To roll: {left}")
    tap(tam, "Roll 1d", 5)
    tap(ben, "Write it down")
    tray(ben).get_by_label("Your telling").fill("Tam hands it to me.")
    submit(ben, "Save")
    expect(latest(ada)).to_contain_text("Tam hands it to me.")
    tap(ada, "I’ve told it")
    for page in (ada, ben, tam):
        expect(latest(page)).to_contain_text("Settled.")
        expect(page.get_by_role("group", name="Spark 1 of 2")).to_be_visible()


@pytest.mark.journey
def test_a_scene_on_the_gm_screen_two_phones_and_the_display(visit, plain):
    plain.gm.does("reset-display")
    gm, ada, ben = visit(plain.gm), visit(plain.ada, phone=True), visit(plain.ben, phone=True)
    display = visit(None, reverse("display", args=[plain.campaign.display_token]))
    gm.keyboard.press("p")
    gm.keyboard.type("4d | Troll\n")
    expect(display.locator("#opposition")).to_contain_text("Troll")
    gm.get_by_label("Add anything").fill("4d Ambush")
    gm.get_by_label("Hidden").check()
    tap(gm, "Add", exact=True)
    tap(gm, "Roll Ambush", 1, 4, 4, 4)
    expect(newest_entry(gm)).to_contain_text("4d → 3d")

    tap(gm.get_by_role("group", name="Wren"), "Ask to roll")
    choose(gm, "+1t", "4d Troll")
    submit(gm, "Agility")
    expect(button(ada, "Roll it")).to_be_visible()
    tap(ben, "Assist this roll")
    expect(button(ben, "Assist Wren")).to_have_attribute("aria-pressed", "true")
    tap(ada, "Roll it", 2, 1, 5, 3, 1, 2, 6, 6)
    expect(display.locator("#opposition")).to_contain_text("2d")
    tap(gm, "Deal damage")
    submit(gm, "Bloodied")
    expect(display.locator(".party-card").first).to_contain_text("Bloodied")
    expect(
        gm.get_by_role("group", name="Wren").get_by_label("Connected", exact=True)
    ).to_be_visible()
    assert "Ambush" not in display.content() + ada.content()
    tap(gm, "Reveal Ambush")
    expect(display.locator("#opposition")).to_contain_text("Ambush")
    plain.gm.does("close-display")
    expect(display.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_six_pcs_and_five_pools_fit_the_gms_screen(visit, table):
    for name in ("Cleo", "Dev", "Eve", "Fay"):
        table.player(name, f"{name} of the Long Name").given(bloodied=True, marks__wits=True)
    for text in ("8d | Troll", "6d | Shaman", "6d Collapsing bridge", "4d Guards", "8d Nightfall"):
        table.gm.does("add-pool", text=text)
    table.gm.does("start-session", present=[pc.pk for pc in Character.of(table.campaign)])
    things = visit(table.gm).locator(".party-card, .pool, #counters")
    expect(things).to_have_count(12)
    for thing in things.all():
        expect(thing).to_be_in_viewport(ratio=0.99)


def test_a_campaign_is_set_up_in_the_admin_panel_and_joined(visit):
    host = new_user("Morgan", password="a long password")
    admin = visit(
        Person(None, User.objects.create_superuser("root")), reverse("admin:campaigns_campaign_add")
    )
    admin.locator("#id_name").fill("Club Night")
    expect(admin.get_by_label("A natural 1 always fails")).to_be_hidden()
    admin.locator("#id_edition").select_option("freedom-fantasies")
    expect(admin.get_by_label("Slow pace")).to_be_hidden()
    admin.locator("#id_edition").select_option("grimwild-1.4")
    admin.get_by_label("Slow pace").check()
    admin.locator("[name$='-0-user']").select_option(str(host.pk))
    tap(admin, "Save", exact=True)
    ada = join(visit, admin.get_by_role("link", name="/join/").inner_text(), "Ada")
    tap(ada, "Surprise me")
    expect(button(ada, "Roll Brawn")).to_be_visible()
    campaign = Campaign.objects.get()
    assert campaign.slow_pace
    assert campaign.time_zone
    expect(
        visit(Person(campaign, host)).get_by_role("group", name=Character.objects.get().name)
    ).to_be_visible()


@pytest.mark.journey
def test_a_character_is_built_on_a_phone(visit, plain):
    page = visit(plain.join("Cleo"), phone=True)
    tap(page, "New character")
    tray(page).get_by_label("Name").fill("Tam")
    tap(page, "Build step by step")
    page.get_by_label("Background", exact=True).first.fill("Clergy")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Wise").nth(1)).to_have_value("allegories")
    for heading in ("Traits and desires", "Features", "Path"):
        tap(page, "Next")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    page.get_by_text("Rogue", exact=True).click()
    tap(page, "Choose Rogue")
    expect(page.locator("#path-rogue")).to_contain_text("Your path")
    tap(page, "Next")
    tap(page, "Choose a talent")
    tray(page).get_by_label("Search talents").fill("wriggle")
    expect(tray(page).get_by_role("radio")).to_have_count(1)
    choose(page, "Weasel")
    submit(page, "Take this talent")
    tap(page, "Next")
    page.get_by_role("group", name="Agility").get_by_label("3").check()
    tap(page, "Next")
    expect(page.get_by_role("alert")).to_contain_text("these make 9")
    page.get_by_role("group", name="Brawn").get_by_label("1").check()
    for heading in ("Arcs", "Bonds"):
        tap(page, "Next")
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    tap(page, "To the table")
    expect(button(page, "Roll Agility, 3d")).to_be_visible()
    assert [talent.key for talent in newest(Character).sheet.talents] == ["expertise", "weasel"]
