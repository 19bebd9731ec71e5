"""What a live page must never do to someone who is using it."""

import json

import pytest
from playwright.sync_api import expect

from characters.models import Character
from sessions.models import Roll
from tests.browser.taps import (
    add,
    button,
    choose,
    edit,
    more,
    newest_entry,
    shows_momentum,
    submit,
    tap,
    tray,
)
from tests.characters.samples import foundry_actor


def notes(page):
    return page.get_by_label("Notes", exact=True)


def state(field):
    return field.locator("xpath=..")


def test_an_update_leaves_typing_alone(visit, plain):
    gm, ada = plain.gm, visit(plain.ada)
    add(ada, "Notes")
    notes(ada).fill("Half thought")
    for _ in range(8):
        ada.keyboard.press("ArrowLeft")
    gm.does("free-dice", notation="d6")
    gm.edits("features/0", "Tall", row=plain.ada.pc)
    gm.does("award-xp", characters=plain.ada.pc)
    gm.does("harm", plain.ada.pc, "bloodied")
    expect(button(ada, "Bloodied")).to_have_attribute("aria-pressed", "true")
    expect(notes(ada)).to_be_focused()
    ada.keyboard.type(" a")
    notes(ada).blur()
    expect(state(notes(ada))).to_contain_text("Saved")
    assert (plain.ada.sheet.notes, plain.ada.sheet.bloodied) == ("Half a thought", True)


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Use theirs", "Theirs")])
def test_two_edits_of_one_field_are_put_side_by_side(visit, plain, choice, kept):
    ada = visit(plain.ada)
    edit(ada, "Name, stats and traits")
    field = ada.get_by_label("Is not")
    field.fill("Mine")
    plain.gm.edits("traits/rejected", "Theirs", row=plain.ada.pc)
    field.blur()
    expect(ada.get_by_role("alert")).to_contain_text("Theirs")
    expect(field).to_have_value("Mine")
    tap(ada, choice)
    expect(ada.get_by_role("alert")).to_be_hidden()
    expect(field).to_have_value(kept)
    assert plain.ada.sheet.traits.rejected == kept


def test_text_over_the_limit_stays_even_through_a_reload(visit, plain):
    ada = visit(plain.ada)
    add(ada, "Notes")
    notes(ada).fill("x" * 50_001)
    notes(ada).blur()
    expect(ada.get_by_role("alert")).to_contain_text("the limit is 50,000")
    ada.reload()
    expect(notes(ada)).to_have_value("x" * 50_001)


def test_an_open_tray_keeps_its_choices(visit, table):
    ada = visit(table.ada, phone=True)
    tap(ada, "All options")
    choose(ada, "+2t")
    table.gm.does("award-xp", characters=table.ada.pc)
    expect(ada.locator("[data-pane=sheet] .xp-box.filled")).to_have_count(1)
    expect(tray(ada).get_by_label("+2t")).to_be_checked()
    expect(tray(ada)).to_contain_text("2d 2t")


def test_an_impossible_roll_is_refused_in_its_tray(visit, table):
    ada = visit(table.ada, phone=True)
    tap(ada, "All options")
    choose(ada, "+3t")
    tap(tray(ada), "Roll Wits")
    expect(tray(ada).get_by_role("alert")).to_contain_text("impossible without potency")


def test_a_slow_preview_doesnt_take_a_trays_refusal_away(visit, table):
    ada, held = visit(table.ada, phone=True), []
    tap(ada, "All options")
    expect(button(tray(ada), "Roll Wits")).to_contain_text("2d")
    ada.route(lambda url: "difficulty=3" in url, lambda route: held.append(route))
    choose(ada, "+3t")
    tap(tray(ada), "Roll Wits")
    expect(tray(ada).get_by_role("alert")).to_be_visible()
    held.pop().continue_()
    expect(button(tray(ada), "Roll Wits")).not_to_contain_text("2d")
    expect(tray(ada).get_by_role("alert")).to_contain_text("impossible without potency")


def test_a_phone_that_was_offline_says_so_and_catches_up(visit, table):
    table.ben.given(momentum=3)
    ben, gm = visit(table.ben, phone=True), visit(table.gm)
    ben.context.set_offline(True)
    expect(ben.get_by_text("Taps may not count")).to_be_visible()
    expect(gm.get_by_role("group", name="Osk").get_by_label("Not connected")).to_be_visible()
    table.ada.rolls(1, 2)
    table.ada.rolls(3, 4)
    table.gm.does("less", "seat", table.ben.seat.pk, "momentum")
    ben.context.set_offline(False)
    shows_momentum(ben, 2)
    expect(ben.locator("#feed .roll")).to_have_count(2)
    expect(ben.get_by_text("Taps may not count")).to_be_hidden()


def test_a_roll_whose_answer_is_lost_is_retried_and_counts_once(visit, plain, server):
    ada, sent = visit(plain.ada), []

    def lose_the_first_answer(route):
        sent.append(route.request.headers["request-key"])
        if len(sent) > 1:
            return route.continue_()
        plain.ada.does("roll-stat", plain.ada.pc, "brawn", request_key=sent[0])
        return route.abort()

    ada.route("**/roll/brawn", lose_the_first_answer)
    with ada.expect_response("**/roll/brawn"):
        button(ada, "Roll Brawn").dblclick()
    assert (len(sent), len(set(sent)), Roll.objects.count()) == (2, 1, 1)


def test_a_refusal_shows_beside_its_control(visit, table):
    gm = visit(table.gm)
    tap(gm, "Tension: one less")
    expect(gm.get_by_role("alert")).to_have_text("Tension is at 0 already.")
    assert (
        0
        < gm.get_by_role("alert").bounding_box()["y"]
        - button(gm, "Tension: one less").bounding_box()["y"]
        < 80
    )


def test_removal_ends_an_open_screen(visit, table):
    ada = visit(table.ada)
    table.gm.does("remove-seat", table.ada.seat.pk)
    expect(ada.get_by_role("heading", name="You no longer have a seat")).to_be_visible()


def test_demotion_ends_an_open_gm_screen(visit, table):
    kim = table.join("Kim", "gm")
    co_gm = visit(kim)
    table.gm.does("change-role", kim.seat.pk, role="player")
    expect(co_gm.get_by_role("heading", name="Who will you play?")).to_be_visible()


def test_signing_out_ends_an_open_screen(visit, table):
    ben = visit(table.ben)
    table.ben.client.post("/accounts/logout/")
    expect(ben.get_by_role("heading", name="Sign In")).to_be_visible()


def test_a_bond_is_removed_by_touch_and_undone_from_the_same_tab(visit, plain):
    plain.ada.does("set-bond", plain.ada.pc, plain.ben.pc, text="Old friends")
    ada = visit(plain.ada, phone=True)
    button(ada, "Sheet", exact=True).tap()
    edit(ada, "Bonds and arcs")
    button(ada, "Remove this bond").tap()
    expect(ada.get_by_text("Old friends")).to_have_count(0)
    # It comes up where the finger was, so a touch this soon would count as a double tap.
    tap(ada, "Undo")
    expect(ada.get_by_text("Old friends").filter(visible=True).first).to_be_visible()


def test_the_ledger_is_edited_in_place_and_reaches_the_sheet(visit, plain):
    plain.play_session()
    gm, ada = visit(plain.gm, plain.gm.url("ledger"), phone=True), visit(plain.ada)
    gm.get_by_label("Wren, session 1").fill("3")
    gm.keyboard.press("Enter")
    expect(ada.locator("[data-pane=sheet] .xp-box.filled")).to_have_count(3)
    expect(gm.locator(".totals")).to_contain_text("Level 2 3 XP")


def test_a_date_shows_in_each_viewers_own_zone(visit, plain):
    gm = visit(plain.gm, plain.gm.url("home"), timezone_id="Europe/Berlin", locale="en-GB")
    tap(gm, "Plan a session")
    tray(gm).get_by_label("Date").fill("2099-07-01")
    tray(gm).get_by_label("Time", exact=True).fill("19:30")
    submit(gm, "Save")
    ada = visit(plain.ada, plain.ada.url("home"), timezone_id="America/New_York", locale="en-GB")
    expect(gm.locator("#next-game")).to_contain_text("19:30")
    expect(ada.locator("#next-game")).to_contain_text("13:30")


def test_a_character_file_is_previewed_and_then_imported(visit, plain):
    page = visit(plain.join("Cleo"), phone=True)
    tap(page, "Import a file")
    file = {
        "name": "zoe.json",
        "mimeType": "application/json",
        "buffer": json.dumps(foundry_actor()).encode(),
    }
    tray(page).get_by_label("File", exact=True).set_input_files(file)
    tap(page, "Preview")
    expect(tray(page)).to_contain_text("Level 4 Cleric")
    assert Character.objects.count() == 2
    tap(tray(page), "Import", exact=True)
    expect(page.get_by_role("heading", name="Zoë Marlowe", level=1)).to_be_visible()


def test_a_result_is_announced_while_the_feed_is_out_of_sight(visit, plain):
    ben = visit(plain.ben, phone=True)
    plain.ada.rolls(6, 1)
    expect(newest_entry(ben)).to_be_hidden()
    expect(ben.locator("#toast[role=status]")).to_contain_text("Wren rolled Brawn Perfect")


def test_an_open_tray_follows_the_table_and_keeps_what_was_chosen(visit, table):
    ada = visit(table.ada, phone=True)
    more(ada, "Support")
    choose(ada, "see or hear")
    expect(tray(ada)).to_contain_text("Osk (Ben) has 1")
    table.ben.does("spend-momentum", table.ben.seat.pk)
    expect(tray(ada)).to_contain_text("Osk (Ben) has 0")
    submit(ada, "Give 1 Momentum")
    assert table.ben.momentum == 1
