"""A tab behind a call says when something waits on its person."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.taps import button, latest, tap
from tests.examples.pictures import a_note

# A headless browser's tabs are all in view, so the page is only told otherwise.
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_TONES = """() => {
  const { start } = OscillatorNode.prototype;
  window.tones = 0;
  OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""
WAKE_LOCK = """
window.locks = [];
navigator.wakeLock = {
  async request() {
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
  },
};"""
UNMARKED = re.compile("^[^●]")


def marked(label):
    return re.compile(f"^● {label} · ")


def icon(page):
    return page.locator("link[rel=icon]")


def switch(page, name):
    page.get_by_label("Menu", exact=True).click()
    tap(page, name)


@pytest.mark.journey
def test_six_hidden_tabs_learn_of_a_call_and_leave_a_seventh_its_connections(visit, plain):
    tabs = [visit(plain.ada)]
    for page in ("table", "table", "table", "journal", "ledger", "table"):
        tabs[-1].evaluate(HIDE, True)
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(plain.ada.url(page))
    *hidden, front = tabs
    plain.gm.does("call-roll", plain.ada.pc, stat="wits")
    for tab in hidden:
        expect(tab).to_have_title(marked("Your roll"), timeout=10_000)
        expect(icon(tab)).to_have_attribute("href", re.compile("marked"))
    tap(front, "Roll it", 6, 1)
    expect(latest(front)).to_contain_text("Perfect")
    expect(front).to_have_title(UNMARKED)
    expect(icon(front)).not_to_have_attribute("href", re.compile("marked"))
    for tab in tabs[1:]:
        tab.close()


@pytest.mark.journey
def test_a_handout_marks_a_hidden_tab_until_it_is_looked_at(visit, ff):
    ada, gm = visit(ff.ada), visit(ff.gm)
    ada.evaluate(HIDE, True)
    ff.gm.does("show", "note", a_note(ff.gm, hidden=True))
    expect(ada).to_have_title(marked("A handout"), timeout=10_000)
    expect(gm).to_have_title(UNMARKED)
    wren = gm.get_by_role("group", name="Wren")
    expect(wren.get_by_label("Connected", exact=True)).to_be_visible()
    ada.evaluate(HIDE, False)
    expect(ada).to_have_title(UNMARKED)
    ada.reload()
    expect(ada).to_have_title(UNMARKED)


def test_the_chime_is_opt_in_and_sounds_once_for_each_thing(visit, plain):
    ada = visit(plain.ada)
    ada.evaluate(COUNT_TONES)
    plain.gm.does("call-roll", plain.ada.pc, stat="wits")
    tap(ada, "Roll it", 6, 1)
    expect(ada).to_have_title(UNMARKED)
    assert ada.evaluate("tones") == 0
    switch(ada, "Chime when it’s on me")
    sample = ada.evaluate("tones")
    plain.gm.does("call-roll", plain.ada.pc, stat="wits")
    expect(ada).to_have_title(marked("Your roll"))
    plain.ben.rolls(1, 2)
    expect(ada.locator("#feed .roll")).to_have_count(2)
    assert (sample, ada.evaluate("tones")) == (2, 4)


@pytest.mark.journey
def test_the_screen_is_kept_awake_only_where_the_browser_can(visit, plain):
    ada = visit(plain.ada, phone=True)
    ada.get_by_label("Menu", exact=True).click()
    expect(button(ada, "Chime")).to_be_visible()
    expect(ada.get_by_text("Keep the screen awake")).to_be_hidden()
    ada.add_init_script(WAKE_LOCK)
    ada.reload()
    held = "locks.map((lock) => !lock.released)"
    assert ada.evaluate(held) == []
    switch(ada, "Keep the screen awake")
    assert ada.evaluate(held) == [True]
    ada.evaluate("locks[0].release()")  # as a browser does to a hidden page
    ada.evaluate(HIDE, False)
    assert ada.evaluate(held) == [False, True]
    ada.reload()
    assert ada.evaluate(held) == [True]
    plain.join("Cleo")
    expect(ada.locator("body")).to_have_attribute("data-seq", str(plain.campaign.seq))
    expect(ada.locator("#awake")).to_have_attribute("aria-pressed", "true")
    switch(ada, "Keep the screen awake")
    assert ada.evaluate(held) == [False]


@pytest.mark.journey
def test_a_refusal_to_keep_the_screen_awake_is_told(visit, plain):
    ada = visit(plain.ada, phone=True)
    ada.evaluate("() => { navigator.wakeLock = { request: () => Promise.reject(new Error()) } }")
    switch(ada, "Keep the screen awake")
    expect(ada.get_by_text("the screen may sleep")).to_be_visible()
    expect(ada.locator("#awake")).to_have_attribute("aria-pressed", "false")
    ada.evaluate(WAKE_LOCK + "0")
    tap(ada, "Keep the screen awake")
    expect(ada.locator("#awake")).to_have_attribute("aria-pressed", "true")
    expect(ada.get_by_text("the screen may sleep")).to_be_hidden()
