"""Two tables are in mid-session on the first release, with screens open, when it is upgraded."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bench.earlier import REPOSITORY, checked_out
from tests.browser.conftest import LAPTOP, PHONE, WAIT
from tests.browser.taps import button, latest, newest_entry, submit, tap, tray
from tests.processes.conftest import Install

pytestmark = pytest.mark.journey

RELEASE = "0a32a3e"
# Every screen loads at once, from a server that has just started.
RELOAD = 60_000


@pytest.fixture
def install(tmp_path):
    """The release's own code, serving its demo."""
    try:
        subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=REPOSITORY, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"It runs release {RELEASE}, which needs git and the whole history.")
    install = Install(tmp_path / "data")
    with checked_out(RELEASE, "") as release:
        try:
            yield install.serve("--demo", cwd=release["cwd"])
        finally:
            install.kill()


@pytest.fixture
def screen(chromium, install):
    """Open a page on a device of its own, or in another tab `beside` a page."""
    errors = []

    def open_screen(address, device=LAPTOP, beside=None):
        context = beside and beside.context
        if not context:
            context = chromium.new_context(
                base_url=install.address, reduced_motion="reduce", **device
            )
            closing.enter_context(context).set_default_timeout(WAIT)
        page = context.new_page()
        closing.callback(page.goto, "about:blank")
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(address, timeout=RELOAD)
        return page

    with ExitStack() as closing:
        yield open_screen
    assert errors == []


def card(gm, name):
    return gm.get_by_role("group", name=name, exact=True)


def undo(gm, words):
    tap(gm.locator("#feed > article").filter(has_text=words), "Undo")
    expect(newest_entry(gm)).to_contain_text(re.compile(f"undid.*{words}", re.S))


def test_play_goes_on_through_an_upgrade_and_nobody_reloads(install, screen):
    links = dict(re.findall(r"^(?:Player )?(\w+): (http\S+)$", install.log.read_text(), re.M))
    gm = screen(links["GM"])
    ada, ben, cleo = (screen(links[name], PHONE) for name in ("Ada", "Ben", "Cleo"))
    freedom_gm = screen("/c/1/people/", beside=gm)
    tap(freedom_gm, "Make a display link")
    display = screen(freedom_gm.locator("input[value*='/display/']").input_value())
    freedom_gm.goto("/c/2/gm/")
    cleo.goto("/c/2/table/")

    # The demo has a fight under way at each table, and Ada's roll is open.
    expect(button(ada, "Keep the roll")).to_be_visible()
    for page, name, stat in (
        (gm, "Brother Osk", "Agility"),
        (freedom_gm, "Countess Orla", "Flair"),
    ):
        tap(card(page, name), "Ask to roll")
        submit(page, stat)
    tap(gm, "Award XP")
    tray(gm).get_by_label("Reason").fill("Braving the stee")
    tap(ben, "Sheet", exact=True)
    notes = ben.locator("form[hx-post$='/character/2/notes'] textarea")

    install.process.terminate()
    install.process.wait()
    notes.fill("The bell has a na")
    install.serve()

    for page in (gm, freedom_gm, ada, ben, cleo, display):
        todays = page.locator("html[data-assets] > body")
        expect(todays).to_have_attribute("data-stream", "open", timeout=RELOAD)
    expect(notes).to_have_js_property("defaultValue", "The bell has a na")
    expect(display.locator("#screen")).to_contain_text("The Sexton")
    expect(freedom_gm.locator("#shared")).to_contain_text("On the roof of the mail car")

    gm.get_by_text("More", exact=True).first.click()
    tap(gm, "Award XP")
    expect(tray(gm).get_by_label("Reason")).to_have_value("Braving the stee")
    tap(tray(gm), "Close")

    tap(ada, "Give the GM Tension")
    expect(gm.get_by_role("group", name="Tension 2")).to_be_visible()
    tap(ben, "Roll it")
    expect(latest(display)).to_contain_text("Brother Osk rolled Agility")
    tap(cleo, "Roll it")
    expect(newest_entry(freedom_gm)).to_contain_text("Countess Orla rolled Flair")

    expect(card(gm, "Hadrik Thorne")).to_contain_text("Bloodied")
    undo(gm, "is bloodied")
    expect(card(gm, "Hadrik Thorne")).not_to_contain_text("Bloodied")
    expect(card(freedom_gm, "Countess Orla")).to_contain_text("4/10")
    undo(freedom_gm, "took 4 Damage")
    expect(card(freedom_gm, "Countess Orla")).to_contain_text("0/10")

    for page, player, number in ((gm, ada, 6), (freedom_gm, cleo, 3)):
        tap(page, "End session")
        submit(page, "End and award XP")
        tap(page, f"Start session {number}")
        submit(page, "Start the session")
        expect(player.locator("#feed")).to_contain_text(f"started Session {number}")
    assert install.query(
        "SELECT name, SUM(amount) FROM characters_award JOIN characters_character AS pc"
        " ON pc.id = character_id WHERE name IN ('Wren Ashdown', 'Big Tom') GROUP BY 1 ORDER BY 1"
    ) == [("Big Tom", 3), ("Wren Ashdown", 6)]
    assert "Traceback" not in install.log.read_text()
