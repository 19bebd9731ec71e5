"""Play goes on over any connection, and a page that has fallen behind says so."""

import pytest
from playwright.sync_api import expect

from campaigns.live import assets
from sessions.models import Roll
from tableside.live.hub import Hub
from tests.browser.nginx import buffering_nginx
from tests.browser.taps import add, button, latest, newest_entry, tap
from tests.campaigns.test_polling import go_back_to

pytestmark = pytest.mark.journey


def offline_bar(page):
    return page.get_by_text("Taps may not count")


def unreachable(page):
    return page.get_by_text("may not have counted")


def test_a_table_plays_through_a_proxy_that_buffers(visit, plain, server, tmp_path):
    gm, ada, display = visit(plain.gm), visit(plain.ada, phone=True), visit(None, "/healthz")
    with buffering_nginx(server, tmp_path) as proxy:
        gm.goto(proxy + plain.gm.url("table"))
        ada.goto(proxy + plain.ada.url("table"))
        display.goto(f"{proxy}/display/{plain.display_token}/")
        for page in (gm, ada, display):
            expect(page.locator("body")).to_have_attribute("data-stream", "polling", timeout=20_000)
        wren = gm.get_by_role("group", name="Wren")
        expect(wren.get_by_label("Connected", exact=True)).to_be_visible()

        plain.gm.does("call-roll", plain.ada.pc, stat="wits")
        tap(ada, "Roll it", 6, 1)
        for shown in (latest(ada), newest_entry(gm), display.locator("#screen")):
            expect(shown).to_contain_text("Perfect")
        tap(ada, "Roll Brawn", 4, 2)
        expect(newest_entry(gm)).to_contain_text("Messy")
        expect(offline_bar(ada)).to_be_hidden()

        ada.context.set_offline(True)
        expect(offline_bar(ada)).to_be_visible()
        plain.ben.rolls(1, 2)
        ada.context.set_offline(False)
        expect(ada.locator("#feed .roll")).to_have_count(3)
        expect(offline_bar(ada)).to_be_hidden()

        plain.gm.does("remove-seat", plain.ada.seat.pk)
        expect(ada.get_by_role("heading", name="You no longer have a seat")).to_be_visible()
        for page in (gm, ada, display):
            page.goto("about:blank")


def test_a_blocked_stream_gives_way_to_polls(visit, plain):
    ben = visit(plain.ben)
    ben.route(lambda url: "/stream" in url and "once" not in url, lambda route: route.abort())
    ben.reload()
    plain.ada.rolls(6, 1)
    expect(newest_entry(ben)).to_contain_text("Perfect")
    expect(ben.locator("body")).to_have_attribute("data-stream", "polling")
    expect(offline_bar(ben)).to_be_hidden()


def test_a_stream_that_falls_silent_is_noticed_within_twenty_seconds(visit, plain, monkeypatch):
    ben = visit(plain.ben)
    ben.clock.install()
    ben.reload()
    expect(ben.locator("body")).to_have_attribute("data-stream", "open")
    expect(ben.get_by_label("Connected", exact=True).first).to_be_attached()
    monkeypatch.setattr(Hub, "_deliver", lambda *args: None)
    plain.ada.rolls(6, 1)
    with ben.expect_request(lambda request: "poll=visible" in request.url, timeout=2000):
        ben.clock.run_for(18_000)
    expect(newest_entry(ben)).to_contain_text("Perfect")


def test_the_word_that_a_tap_was_lost_clears_and_the_next_tap_is_a_new_one(visit, plain):
    ada = visit(plain.ada, phone=True)

    def arrive_unanswered(route):
        key = route.request.headers["request-key"]
        plain.ada.does("roll-stat", plain.ada.pc, "brawn", request_key=key)
        route.abort()

    ada.route("**/roll/brawn", arrive_unanswered)
    ada.context.set_offline(True)
    tap(ada, "Roll Brawn")
    expect(unreachable(ada)).to_be_visible(timeout=15_000)
    ada.unroute("**/roll/brawn")
    ada.context.set_offline(False)
    expect(unreachable(ada)).to_be_hidden()
    expect(ada.locator("#refusal")).to_have_count(0)
    expect(ada.locator("#feed .roll")).to_have_count(1)
    tap(ada, "Roll Brawn")
    expect(ada.locator("#feed .roll")).to_have_count(2)
    assert Roll.objects.count() == 2


def test_a_tap_that_never_arrived_is_named_once_the_server_is_back(visit, plain):
    ada = visit(plain.ada, phone=True)
    ada.context.set_offline(True)
    tap(ada, "Roll Brawn")
    expect(unreachable(ada)).to_be_visible(timeout=15_000)
    ada.context.set_offline(False)
    expect(ada.locator("#refusal")).to_contain_text("didn’t count: Roll Brawn")
    tap(ada, "Roll Brawn", 4, 2)
    expect(latest(ada)).to_contain_text("Messy")
    expect(ada.locator("#refusal")).to_have_count(0)
    assert Roll.objects.count() == 1


def test_a_screen_reloads_after_a_restore_though_play_has_passed_its_cursor(visit, plain):
    ada, backup = visit(plain.ada), plain.campaign.seq
    plain.gm.does("harm", plain.ada.pc, "bloodied")
    expect(button(ada, "Bloodied")).to_have_attribute("aria-pressed", "true")
    ada.context.set_offline(True)
    expect(offline_bar(ada)).to_be_visible()
    go_back_to(plain, backup)
    plain.ada.given(bloodied=False)
    plain.ben.rolls(1, 2)
    plain.ben.rolls(3, 4)
    with ada.expect_event("load"):
        ada.context.set_offline(False)
    expect(button(ada, "Bloodied")).to_have_attribute("aria-pressed", "false")
    expect(ada.locator("#feed .roll")).to_have_count(2)


@pytest.mark.parametrize("streams", [True, False])
def test_a_screen_reloads_once_its_scripts_are_outdated(visit, plain, monkeypatch, streams):
    ada = visit(plain.ada)
    ada.context.set_offline(True)
    expect(offline_bar(ada)).to_be_visible()
    blocked = (lambda url: "once" in url) if streams else (lambda url: "once" not in url)
    ada.route(lambda url: "/stream" in url and blocked(url), lambda route: route.abort())
    monkeypatch.setattr(assets, "current", lambda: "later")
    ada.context.set_offline(False)
    expect(ada.locator("html")).to_have_attribute("data-assets", "later")


def test_a_field_that_failed_to_save_is_sent_once_the_server_is_back(visit, plain):
    ada = visit(plain.ada)
    add(ada, "Notes")
    field = ada.locator("form[hx-post$='/notes']:visible")
    ada.route("**/*", lambda route: route.abort())
    ada.evaluate("dispatchEvent(new Event('offline'))")
    field.get_by_role("textbox").fill("The bell has a name")
    expect(field).to_contain_text("Not saved", timeout=20_000)
    ada.unroute("**/*")
    expect(field).to_have_attribute("data-state", "saved", timeout=20_000)
    assert plain.ada.sheet.notes == "The bell has a name"
