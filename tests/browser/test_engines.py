"""One short journey in each engine, in a window as narrow as a phone."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect
from pypdf import PdfReader
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from characters.models import Character
from tests.browser import engines
from tests.cast import loaded_dice

NOTES = "\n".join(f"Debt {number}" for number in range(1, 13))
CLEAR = "rgba(0, 0, 0, 0)"
# WebKit's driver can't print, so the rules for paper are put on the screen.
AS_ON_PAPER = """
    const turn = ({ cssRules = [] }) => [...cssRules].forEach((rule) => {
        const medium = { print: "all", screen: "not all" }[rule.media?.mediaText];
        if (medium) rule.media.mediaText = medium;
        turn(rule);
    });
    dispatchEvent(new Event("beforeprint"));
    [...document.styleSheets].forEach(turn);
"""


class Phone:
    def __init__(self, browser):
        self.browser = browser
        self.is_webkit = browser.name.lower() == "minibrowser"
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        self.wait = WebDriverWait(browser, 20, 0.1, redrawn)

    def until(self, holds, what):
        return self.wait.until(lambda _: holds(), f"Waited in vain for {what}")

    def shown(self, selector, by=By.CSS_SELECTOR):
        return [found for found in self.browser.find_elements(by, selector) if found.is_displayed()]

    def find(self, selector, by=By.CSS_SELECTOR):
        return self.until(lambda: self.shown(selector, by), selector)[0]

    def field(self, label):
        return self.find(
            f"//*[@id=//label[starts-with(normalize-space(), '{label}')]/@for]", By.XPATH
        )

    def tap(self, name):
        named = (
            f"//button[starts-with(@aria-label, '{name}') or .//text()[normalize-space()='{name}']]"
        )

        def tapped():
            button = self.find(named, By.XPATH)
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
            button.click()
            return True

        self.until(tapped, name)

    def text(self, selector):
        return self.find(selector).get_property("innerText")

    def reads(self, selector, text):
        self.until(lambda: text in self.text(selector), f"{text} in {selector}")

    def colour(self, selector):
        return self.find(selector).value_of_css_property("background-color")

    def hidden_height(self, box):
        return box.get_property("scrollHeight") - box.get_property("clientHeight")

    def hidden_width(self):
        page = self.find("html")
        return page.get_property("scrollWidth") - page.get_property("clientWidth")

    def printed(self):
        if self.is_webkit:
            self.browser.execute_script(AS_ON_PAPER)
        return self.paper()

    def paper(self):
        if self.is_webkit:
            return self.text("body")
        pages = PdfReader(BytesIO(b64decode(self.browser.print_page()))).pages
        return "\n".join(page.extract_text() for page in pages)


def lines_missing_from(paper):
    """A PDF holds text in the order of painting, so other text may come between the lines."""
    return [line for line in NOTES.splitlines() if not re.search(rf"{line}(?!\d)", paper)]


@pytest.fixture(params=[engines.webkit, engines.firefox, engines.chromium])
def phone(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with request.param() as browser:
        browser.set_window_size(390, 800)
        yield Phone(browser)


@pytest.mark.journey
def test_a_player_joins_rolls_sees_a_roll_edits_and_prints(phone, server, plain):
    site = server.replace("table.test", "127.0.0.1")
    phone.browser.get(site + reverse("join", args=[plain.campaign.invite_token]))
    assert not phone.browser.find_element(By.CLASS_NAME, "too-old").is_displayed()
    phone.field("Your name").send_keys("Cleo")
    phone.tap("Join the table")
    phone.find("body[data-stream=open]")
    phone.tap("New character")
    phone.field("Name").send_keys("Tam")
    assert phone.colour("dialog") != CLEAR
    phone.tap("Blank sheet")
    phone.reads("h1", "Tam")

    phone.find("body[data-stream=open]")
    loaded_dice.faces.extend([6, 2])
    phone.tap("Roll Brawn")
    phone.reads("#latest", "Tam rolled Brawn")
    assert phone.colour("#latest .die") != CLEAR
    plain.ada.rolls(4, 2)
    phone.reads("#latest", "Wren rolled")
    assert phone.hidden_width() == 0

    phone.tap("Sheet")
    phone.tap("Notes")
    notes = phone.field("Notes")
    notes.send_keys(NOTES.replace("\n", Keys.ENTER))
    tam = Character.objects.filter(name__startswith="Tam")
    phone.until(lambda: tam.get().sheet.notes == NOTES, "the notes to be saved")
    phone.reads("form:has(textarea) .field-state:not(:empty)", "Saved")
    assert phone.hidden_height(notes) <= 1

    paper = phone.printed()
    assert lines_missing_from(paper) == [], paper
    assert "Cleo edited" not in paper
    plain.gm.edits("name", "Tamsin", row=tam.get().pk)
    phone.reads(".identity h2", "Tamsin")
    paper = phone.paper()
    assert lines_missing_from(paper) == [], paper
    phone.browser.get(site + plain.gm.url("print", tam.get().pk))
    paper = phone.printed()
    assert lines_missing_from(paper) == [], paper
    assert "Print" not in paper


def test_a_browser_that_cannot_read_our_styles_is_told_so(visit):
    def as_an_old_browser_reads_it(route):
        styles = (settings.STATICFILES_DIRS[0] / "css/too-old.css").read_text()
        route.fulfill(body=styles.replace(":has(", ":unknown("), content_type="text/css")

    page = visit(None, "/", phone=True)
    notice = page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    page.route("**/too-old.css", as_an_old_browser_reads_it)
    page.reload()
    expect(notice).to_be_in_viewport()


def test_a_first_note_prints_before_the_server_has_heard_of_it(visit, plain):
    page = visit(plain.ada)
    page.route("**/edit/**", lambda route: None)
    page.get_by_role("button", name="Add Notes").click()
    notes = page.get_by_role("textbox", name="Notes")
    notes.fill(NOTES)
    page.emulate_media(media="print")
    expect(notes).to_be_visible()
