"""From one session's end to the next one's start, in three time zones."""

import pytest
from playwright.sync_api import expect

from tests.browser.taps import button, submit, tap, tray


@pytest.mark.journey
def test_from_the_end_through_the_write_up_and_the_answers_to_the_next_start(visit, plain):
    plain.gm.does("start-session", present=[plain.ada.pc, plain.ben.pc])
    gm = visit(plain.gm, timezone_id="Europe/London", locale="en-GB")
    ada = visit(plain.ada, phone=True, timezone_id="America/New_York", locale="en-GB")
    ben = visit(
        plain.ben, plain.ben.url("home"), phone=True, timezone_id="Asia/Calcutta", locale="en-GB"
    )
    tap(ada, "Roll Brawn", 6, 6)
    tap(ada, "Star for the story")
    expect(button(gm, "Star for the story")).to_have_attribute("aria-pressed", "true")
    tap(gm, "End session")
    submit(gm, "End and award XP")

    gm.get_by_role("link", name="Finish the write-up").click()
    story = gm.get_by_label("The story of the night")
    expect(story).to_have_value("Wren rolled Brawn: critical.\n\nWren and Osk earned 1 XP.")
    story.fill("Wren broke the gate.")
    tap(gm, "Publish")
    expect(ben.get_by_text("Wren broke the gate.")).to_be_visible()

    # New York's clocks go forward on 8 March 2099, and London's three weeks later.
    gm.get_by_role("link", name="Home", exact=True).click()
    tap(gm, "Plan a session")
    tray(gm).get_by_label("Date").fill("2099-03-05")
    tray(gm).get_by_label("Time", exact=True).fill("19:30")
    tray(gm).get_by_label("Repeat").select_option("Every 4 weeks")
    submit(gm, "Save")
    ada.goto(plain.ada.url("home"))

    def shows(*times):
        for page, time in zip((gm, ada, ben), times, strict=True):
            expect(page.locator("#next-game > div").first).to_contain_text(time)

    shows("19:30", "14:30", "1:00")
    expect(ben.locator(".leaf")).to_contain_text("6")
    tap(gm, "Skip")
    shows("19:30", "14:30", "0:00")

    tap(ada, "I’m in")
    tap(ben, "Can’t")
    expect(gm.locator(".coming")).to_have_text("In: Ada Can’t: Ben")
    gm.get_by_role("link", name="GM screen").click()
    tap(gm, "Start session")
    tray(gm).get_by_label("2 Apr").check()
    expect(tray(gm).get_by_label("Osk")).not_to_be_checked()
    submit(gm, "Start the session")
    expect(gm.get_by_text("Away tonight: Osk")).to_be_visible()
