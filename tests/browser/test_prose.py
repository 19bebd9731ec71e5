"""Completing links, and writing in one note together."""

from playwright.sync_api import expect

from sessions.models import Note
from tests.browser.test_looks import faults
from tests.cast import newest
from tests.prose.test_links import write
from tests.prose.test_notes import VAULT


def editing(visit, person, note, **options):
    page = visit(person, person.url("note", note), **options)
    page.get_by_text("Edit", exact=True).click()
    field = page.get_by_label("Text, in Markdown")
    field.focus()
    page.keyboard.press("Control+End")
    return page, field


def test_a_link_is_completed_from_the_keyboard(plain, visit):
    write(plain.gm, "Élodie")
    write(plain.gm, "Elm Street")
    page, field = editing(visit, plain.ada, write(plain.ada, "Quill", VAULT))
    page.keyboard.type("Ask [[el")
    expect(page.locator("#names li")).to_have_text(["Elm Street Lore", "Élodie Lore"])
    assert faults(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.type(" now")
    field.blur()
    expect(page.locator(".prose").get_by_role("link", name="Élodie")).to_be_visible()
    assert newest(Note).text.endswith("Ask [[Élodie]] now")


def test_a_link_to_nothing_is_made_on_a_phone_and_shows_on_the_sheet_it_names(plain, visit):
    note = write(plain.ada, "Quill", "At [[The salt-house]].")
    page = visit(plain.ada, plain.ada.url("note", note), phone=True)
    page.get_by_role("link", name="The salt-house").tap()
    expect(page.get_by_label("Title").last).to_have_value("The salt-house")
    page.locator("#tray-text").press_sequentially("[[o")
    page.get_by_role("option", name="Osk").tap()
    expect(page.locator("#tray-text")).to_be_focused()
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".mentions")).to_contain_text("Quill")
    page.locator(".prose").get_by_role("link", name="Osk").tap()
    page.locator("[data-mentions]").scroll_into_view_if_needed()
    expect(page.locator(".mentions")).to_contain_text("The salt-house")


def test_a_friends_words_arrive_without_moving_the_caret(plain, visit):
    note = write(plain.ada, "Quill", "Tall.\nGrey.\nOld.")
    page, field = editing(visit, plain.ada, note)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("End")
    page.keyboard.type(" Very")
    plain.ben.edits("text", "Tall and thin.\nGrey.\nOld.", "note", note)
    expect(field).to_have_value("Tall and thin.\nGrey. Very\nOld.")
    page.keyboard.type(" grey.")
    field.blur()
    expect(page.locator(".prose")).to_have_text("Tall and thin. Grey. Very grey. Old.")


def test_both_sides_of_an_overlap_can_be_kept(plain, visit):
    note = write(plain.gm, "Quill", "Tall.%%Stilts.%%\nGrey.")
    page, field = editing(visit, plain.ada, note, phone=True)
    field.fill("Short.\nRed.")
    plain.ben.edits("text", "Vast.\nGrey.", "note", note)
    field.blur()
    expect(page.get_by_role("alert")).to_contain_text("Theirs Vast. Yours Short.")
    assert faults(page) == []
    page.get_by_role("button", name="Keep both").tap()
    expect(page.locator(".prose")).to_have_text("Vast. Short. Red.")
    assert "%%Stilts.%%" in newest(Note).text
