"""How many taps the common tasks take, typing aside. Each click below is one."""

from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Award
from sessions.models import Prep
from tests.browser.taps import button, latest, newest_entry, shows_momentum, submit, tap, tray
from tests.cast import newest


def test_a_plain_roll_is_one_tap_and_its_result_is_in_view(visit, table):
    ada = visit(table.ada, phone=True)
    tap(ada, "Roll Brawn", 6, 1)
    expect(button(ada, "Take Momentum")).to_be_in_viewport(ratio=1)


def test_a_thorn_and_a_spark_take_three_once_and_voiding_it_all_takes_one(visit, table):
    table.ada.given(spark=2)
    ada, gm = visit(table.ada, phone=True), visit(table.gm)
    for label in ("Spend 1 spark", "+1t"):
        ada.get_by_label(label).check()
    tap(ada, "Roll Brawn", 6, 1, 1, 7)
    expect(latest(ada)).to_contain_text("Messy")
    expect(ada.locator(".aim :checked")).to_have_count(0)
    tap(gm, "Void this roll")
    expect(ada.get_by_role("group", name="Spark 2 of 2")).to_be_visible()


def test_attacking_the_same_pool_again_takes_one_and_its_outcome_none(visit, plain):
    for text in ("4d Thugs", "4d | Troll"):
        plain.gm.does("add-pool", text=text)
    ada = visit(plain.ada, phone=True)
    for name in ("Thugs", "Troll"):
        ada.get_by_label(f"Aim at {name}").check()
    tap(ada, "Roll Brawn", 5, 1, 1, 4, 4, 4)
    expect(latest(ada)).to_contain_text("4d → 3d")
    ada.reload()
    tap(ada, "Roll Brawn", 6, 1, 1, 1, 4)
    for shown in ("Perfect", "3d → 1d"):
        expect(latest(ada).get_by_text(shown)).to_be_in_viewport(ratio=1)
    expect(ada.get_by_label("Aim at Troll 1d")).to_be_checked()


def test_a_named_spell_takes_two(visit, plain):
    theorem = "talents__spellcraft__trackers__theorems__lines__line-1__text"
    plain.ada.given("spellcraft", **{theorem: "Binding Frost"})
    ada = visit(plain.ada, phone=True)
    tap(ada, "Binding Frost")
    submit(ada, "Roll", 5, 2)
    expect(latest(ada)).to_contain_text("Wren cast Binding Frost")


def test_defending_takes_two(visit, plain):
    ada = visit(plain.ada, phone=True)
    tap(ada, "Defend")
    tap(tray(ada), "Roll Agility", 6, 2)
    expect(latest(ada)).to_contain_text("Wren defended with Agility")


def test_assisting_and_supporting_take_one_each(visit, table):
    ada, ben = visit(table.ada, phone=True), visit(table.ben, phone=True)
    tap(ben, "Assist Wren")
    expect(ada.get_by_text("Assist · Osk")).to_be_visible()
    tap(ada, "Roll Brawn", 2, 1, 3)
    tap(ben, "Support Wren, who can see or hear me")
    shows_momentum(ada, 2)
    expect(latest(ada)).to_contain_text("gave Ada 1 Momentum")


def test_warding_off_harm_takes_one_from_any_tab(visit, plain):
    plain.ada.given("bulwark")
    ada = visit(plain.ada, phone=True)
    tap(ada, "Feed", exact=True)
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    expect(button(ada, "Roll Bulwark 3d")).to_be_in_viewport(ratio=1)
    tap(ada, "Roll Bulwark 3d", 1, 4, 5)
    expect(latest(ada)).to_contain_text("It holds")
    assert not plain.ada.sheet.bloodied


def test_a_whole_turn_fits_a_phone_without_scrolling(visit, table):
    cleo = table.player("Cleo", "Tamsin Vole")
    table.gm.does("start-session", present=[table.ada.pc, table.ben.pc, cleo.pc])
    table.gm.does("add-pool", text="6d | Troll")
    table.ada.given("spellcraft", spark=1, bloodied=True)
    ada = visit(table.ada, phone=True, viewport={"width": 390, "height": 844})
    ada.get_by_label("Aim at Troll").check()
    tap(ada, "Roll Wits", 6, 6, 2)
    expect(button(ada, "Greater effect")).to_be_visible()
    assert ada.evaluate("document.documentElement.scrollHeight") == 844


def test_a_session_starts_in_two_and_ends_in_two(visit, plain):
    gm = visit(plain.gm)
    tap(gm, "Start session")
    submit(gm, "Start the session")
    tap(gm, "End session")
    submit(gm, "End and award XP")
    expect(newest_entry(gm)).to_contain_text("1 XP for Wren, Osk")


def test_a_bonus_with_a_reason_takes_two_from_the_ledger(visit, plain):
    gm = visit(plain.gm, plain.gm.url("ledger"))
    tap(gm, "Bonus XP for Osk")
    expect(tray(gm).get_by_label("Reason")).to_be_focused()
    gm.keyboard.type("Held the door")
    submit(gm, "Award")
    assert (newest(Award).character_id, newest(Award).reason, Award.objects.count()) == (
        plain.ben.pc,
        "Held the door",
        1,
    )


def test_a_guest_reaches_a_ready_made_sheet_in_two(visit, plain):
    plain.gm.does("new-character", name="Spare")
    guest = visit(None, reverse("join", args=[plain.campaign.invite_token]), phone=True)
    expect(guest.get_by_label("Your name")).to_be_focused()
    guest.keyboard.type("Cleo")
    tap(guest, "Join the table")
    tap(guest, "Play Spare")
    expect(button(guest, "Roll Brawn")).to_be_visible()


def test_a_roll_and_its_offer_work_by_keyboard_alone(visit, table):
    ada = visit(table.ada)

    def reach(name):
        for _ in range(30):
            ada.keyboard.press("Tab")
            if button(ada, name).evaluate("element => element === document.activeElement"):
                return ada.keyboard.press("Enter")
        raise AssertionError(f"Tab never reached {name}")

    reach("All options")
    expect(tray(ada)).to_be_visible()
    ada.keyboard.press("Escape")
    expect(button(ada, "All options")).to_be_focused()
    reach("Roll Presence")
    expect(button(ada, "Keep the roll")).to_be_visible()
    reach("Keep the roll")
    expect(button(ada, "Keep the roll")).to_be_hidden()


def test_your_own_roll_comes_into_view_on_a_phone(visit, table):
    ada = visit(table.ada, phone=True)
    ada.set_viewport_size({"width": 360, "height": 400})
    tap(ada, "Roll Presence")
    expect(latest(ada).locator(".outcome")).to_be_in_viewport()


def test_a_row_that_is_added_takes_the_typing(visit, table):
    table.gm.does("prepare", name="Troll", kind="monster")
    gm = visit(table.gm, table.gm.url("prep", newest(Prep).pk))
    gm.get_by_role("button", name="Move", exact=True).click()
    expect(gm.get_by_label("Move", exact=True)).to_be_focused()


def test_the_gms_keys_can_be_turned_off(visit, table):
    gm = visit(table.gm)
    gm.keyboard.press("?")
    gm.get_by_label("Use single keys").uncheck()
    gm.reload()
    gm.keyboard.press("p")
    expect(gm.get_by_label("Add anything")).not_to_be_focused()
    gm.get_by_text("More", exact=True).click()
    tap(gm, "Keys")
    gm.get_by_label("Use single keys").check()
    tap(gm, "Close")
    gm.keyboard.press("p")
    expect(gm.get_by_label("Add anything")).to_be_focused()
