"""The sheet as a page to read, and what is kept of typing and tapping."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Seat
from characters.models import Character
from rules.grimwild.sheet import Buff
from tableside.demo import ensure_demo
from tests.browser.taps import add, button, edit, tap, tray
from tests.browser.test_looks import faults, in_both_looks
from tests.cast import Person

BROKEN_WORDS = """() => [...document.querySelectorAll(":is(.stat, .score, .rating) > span")]
    .filter((label) => label.getClientRects().length)
    .filter((label) => {
        const text = document.createRange();
        text.selectNodeContents(label.firstChild);
        const tile = label.parentElement;
        return text.getClientRects().length > 1 || tile.scrollWidth > tile.clientWidth + 1;
    })
    .map((label) => label.innerText)"""


def open_sheet(visit, person, path=None):
    page = visit(person, path, phone=True)
    button(page, "Sheet", exact=True).tap()
    return page


@pytest.mark.journey
def test_the_demos_sheets_are_short_and_show_no_field(visit):
    for campaign in ensure_demo():
        gm = Person(campaign, Seat.of(campaign).first().user)
        for pc in Character.of(campaign):
            page = open_sheet(visit, gm, gm.url("character", pc.pk))
            expect(page.locator(".identity h2")).to_have_text(pc.name)
            expect(page.locator(":is(input, textarea, select):visible")).to_have_count(0)
            assert page.evaluate("document.documentElement.scrollHeight") <= 2000
            page.goto("about:blank")


@pytest.mark.journey
@in_both_looks
def test_a_sheet_meets_wcag_22_aa_read_and_edited(visit, look):
    for campaign in ensure_demo():
        gm = Person(campaign, Seat.of(campaign).first().user)
        page = visit(gm, gm.url("character", Character.of(campaign)[1].pk), **look)
        if look.get("phone"):
            button(page, "Sheet", exact=True).tap()
        assert faults(page, ".sheet") == []
        for edits in page.locator(".edits").all():
            edits.dispatch_event("click")
        page.evaluate("scrollTo(0, 0)")  # or the top bar lies over whatever has scrolled under it
        assert faults(page, ".sheet") == []


def test_an_open_part_stays_open_through_an_update_and_shows_its_edit_when_done(visit, plain):
    page = open_sheet(visit, plain.ada)
    expect(page.get_by_role("textbox")).to_have_count(0)
    edit(page, "Name, stats and traits")
    plain.gm.edits("name", "Wrenna", row=plain.ada.pc)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Wrenna")
    page.get_by_label("Is not").fill("gentle")
    tap(page, "Done Name")
    expect(page.get_by_text("Brave and rash, not gentle.")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)


def test_an_empty_part_is_one_button_for_its_player_and_nothing_for_the_others(visit, plain):
    page = open_sheet(visit, plain.ada)
    expect(page.get_by_role("heading", name="Notes")).to_be_hidden()
    add(page, "Notes")
    expect(page.get_by_label("Notes", exact=True)).to_be_in_viewport()
    ben = open_sheet(visit, plain.ben, plain.ben.url("character", plain.ada.pc))
    expect(ben.locator(".sheet-part:visible")).to_have_count(1)


def test_a_tap_that_stops_a_scroll_changes_nothing_and_the_next_one_counts(visit, plain):
    plain.ada.given("spellcraft")
    page = open_sheet(visit, plain.ada)
    spend = button(page.locator("#talent-spellcraft"), "Spells: one less", exact=True)
    spend.scroll_into_view_if_needed()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    for event in ("touchmove", "scroll", "touchend", "scroll"):
        page.evaluate("(name) => dispatchEvent(new Event(name))", event)
    spend.tap()
    page.clock.run_for(1000)
    page.clock.resume()
    button(page, "Potent spells: one less").tap()
    expect(page.get_by_role("group", name="Potent spells 1 of 2")).to_be_visible()
    assert plain.ada.sheet.talents[0].tracker("spells").value == 4


def test_five_taps_on_a_counter_count_five_however_slow_the_answer(visit, plain):
    plain.ada.given("awakened-mind")
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=5)
    path = "talents/awakened-mind/trackers/power-points/value"
    plain.ada.edits(path, 0)
    page, held = visit(plain.ada), []
    page.route("**/more/**", lambda route: held.append(route), times=1)
    for _ in range(5):
        tap(page.locator("#talent-awakened-mind"), "Power points: one more")
    held[0].continue_()
    expect(page.locator("#talent-awakened-mind [aria-label^='Power points 5']")).to_be_visible()


def test_a_draft_returns_with_its_secret_tick(visit, plain):
    page = visit(plain.gm, plain.gm.url("journal"))
    opener = page.locator(f"[hx-get^='{plain.gm.url('write-note')}']").first
    opener.click()
    tray(page).get_by_role("textbox").first.fill("The reeve did it")
    tray(page).get_by_role("checkbox").check()
    page.keyboard.press("Escape")
    opener.click()
    expect(tray(page).get_by_role("textbox").first).to_have_value("The reeve did it")
    expect(tray(page).get_by_role("checkbox")).to_be_checked()


def test_enter_in_the_talent_search_only_searches(visit, plain):
    page = visit(plain.ada, plain.ada.url("build", plain.ada.pc, "talent"))
    tap(page, "Choose a talent")
    tray(page).get_by_label("Weasel").check()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    tray(page).get_by_label("Search talents").press("Enter")
    tray(page).get_by_label("Search talents").fill("wriggle")
    expect(tray(page).get_by_role("radio")).to_have_count(1)
    assert sent == []


def test_stats_are_kept_on_finishing_later(visit, plain):
    page = visit(plain.ada, plain.ada.url("build", plain.ada.pc, "stats"))
    page.get_by_role("group", name="Agility").get_by_label("3").check()
    page.get_by_role("link", name="Finish later").click()
    expect(button(page, "Roll Agility, 3d")).to_be_visible()


def test_a_new_character_prints_whole_on_one_page(visit, table):
    ada = table.ada
    ada.does("choose-path", ada.pc, "paladin")
    ada.does("take-talent", ada.pc, talent="aegis")
    ada.given(momentum=2, dropped=True, buffs=[Buff(text="Stone skin", giver="Osk")])
    ada.edits("backgrounds/first/name", "Clergy")
    ada.edits("backgrounds/second/name", "Noble")
    ada.does("set-bond", ada.pc, table.ben.pc, text="Old friends")
    page = visit(ada, ada.url("print", ada.pc))
    page.emulate_media(media="print")
    for text in ("☒ Dropped", "Stone skin", "Old friends", "allegories"):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_role("img", name="Momentum 2 of 3")).to_be_visible()
    assert page.pdf(format="Letter").count(b"/Type /Page\n") == 1


def test_large_text_breaks_no_abilitys_name(visit, ff):
    page = visit(ff.ada, phone=True)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate(BROKEN_WORDS) == []
    tap(page, "Sheet", exact=True)
    expect(page.locator(".rating")).to_have_count(5)
    assert page.evaluate(BROKEN_WORDS) == []
