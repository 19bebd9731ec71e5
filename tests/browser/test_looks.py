"""Every page of the demo: accessible, no wider than a phone, and fit to print."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve, reverse
from playwright.sync_api import expect

from campaigns.games import GRIMWILD
from campaigns.models import Seat
from characters.models import Character
from sessions.models import GameSession, Note, Pool, Prep, Threat
from tableside.demo import ensure_demo
from tableside.models import User
from tests.browser.taps import tap, tray
from tests.cast import Person

AXE = Axe().axe_script
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
    "preload": False,  # it copies style sheets inline, which the content policy forbids
}
SPILLING = """[...document.querySelectorAll(".counter, .panel, .pool, .party-card, .entry.roll")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText.slice(0, 40))"""
ADDRESSES = "all => all.map((each) => each.getAttribute('hx-get') ?? each.getAttribute('hx-post'))"


def faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
        # Sending it again for each page of a walk would take a good part of the walk's time.
        page.add_init_script(AXE)
    violations = page.evaluate(
        "async ([within, rules]) => (await axe.run(within, rules)).violations", [within, WCAG]
    )
    found = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in violations]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("too wide")
    found += [f"spills over: {text}" for text in page.evaluate(SPILLING)]
    return [f"{page.url} {fault}" for fault in found]


def people(campaign):
    return [Person(campaign, seat.user) for seat in Seat.of(campaign)[:2]]


def pages(campaign, gm):
    first = {
        model: model.of(campaign).first()
        for model in (Character, GameSession, Note, Pool, Prep, Threat)
    }
    pc = first[Character]
    routes = {
        "print": Character,
        "session": GameSession,
        "note": Note,
        "pool": Pool,
        "prep": Prep,
        "threat": Threat,
    }
    yield from (gm.url(route, first[model].pk) for route, model in routes.items() if first[model])
    yield from (gm.url("build", pc.pk, step) for step in pc.sheets.builder)
    yield gm.url("character", pc.pk)
    yield gm.url("settings")
    yield reverse("display", args=[campaign.display_token])


in_both_looks = pytest.mark.parametrize(
    "look",
    [{"phone": True, "color_scheme": "dark"}, {"color_scheme": "light"}],
    ids=["dark phone", "light laptop"],
)


@pytest.fixture
def demo(_committing):
    """The campaigns, each with a name that is as long as can be."""
    campaigns = ensure_demo()
    for campaign in campaigns:
        gm, ada = people(campaign)
        gm.does("reset-display")
        ada.edits("name", "Wren " + "Long" * 25, row=Character.of(campaign).first().pk)
        campaign.refresh_from_db()
    return campaigns


def walk(page, paths):
    """The faults of the page that is open, and of these."""
    found = faults(page)
    for path in paths:
        page.goto(path)
        found += faults(page)
    return found


@pytest.mark.journey
@in_both_looks
def test_the_live_screens_meet_wcag_22_aa(visit, demo, look):
    found = []
    for campaign in demo:
        gm, ada = people(campaign)
        for person, trays in (
            (ada, ["All options", "Damage"]),
            (gm, ["End session", "A scene on the spot"]),
        ):
            page = visit(person, **look)
            found += faults(page)
            for name in trays:
                tap(page, name)
                expect(tray(page)).to_be_visible()
                found += faults(page, "#tray")
                page.keyboard.press("Escape")
            for tab in page.locator(".tabs button:visible").all()[1:]:
                tab.click()
                found += faults(page)
    assert not found, "\n".join(found)


@pytest.mark.journey
@in_both_looks
def test_each_games_own_pages_meet_wcag_22_aa(visit, demo, look):
    found = []
    for campaign in demo:
        gm, _ = people(campaign)
        first, *others = pages(campaign, gm)
        found += walk(visit(gm, first, **look), others)
    assert not found, "\n".join(found)


@pytest.mark.journey
@in_both_looks
def test_the_records_and_the_sites_pages_meet_wcag_22_aa(visit, demo, look):
    [campaign] = [each for each in demo if each.game is GRIMWILD]
    gm, _ = people(campaign)
    routes = "home ledger journal history dice people roster reference prep-list scenes calendar"
    routes += " chronicle"
    paths = [*map(gm.url, routes.split()), "/about/", "/account/", "/account/delete/", "/nowhere/"]
    found = walk(visit(gm, "/", **look), paths)
    found += walk(visit(None, "/", **look), [reverse("join", args=[campaign.invite_token])])
    assert not found, "\n".join(found)


@pytest.mark.journey
def test_every_tray_of_the_live_screens_meets_wcag_22_aa(visit):
    found, seen = [], set()
    for campaign in ensure_demo():
        for person in people(campaign):
            page = visit(person, phone=True)
            openers = page.locator("[aria-haspopup=dialog]").evaluate_all(ADDRESSES)
            # A roll tray keeps the last roll, and with it go that roll's offers.
            for opener in sorted(openers, key=lambda address: "/rolls/" not in address):
                if (route := resolve(urlsplit(opener).path).url_name) not in seen:
                    seen.add(route)
                    # Some wait in closed menus.
                    page.locator(
                        f"[aria-haspopup]:is([hx-get='{opener}'], [hx-post='{opener}'])"
                    ).first.dispatch_event("click")
                    expect(tray(page), route).to_be_visible()
                    found += [f"{route}: {fault}" for fault in faults(page, "#tray")]
                    page.keyboard.press("Escape")
    assert len(seen) > 30
    assert not found, "\n".join(found)


@pytest.mark.parametrize(("theme", "phone"), [("light", False), ("dark", True)])
def test_the_admin_panel_meets_wcag_22_aa(visit, table, theme, phone):
    User.objects.filter(pk=table.gm.user.pk).update(is_staff=True, is_superuser=True)
    page = visit(table.gm, reverse("admin:index"), color_scheme=theme, phone=phone)
    paths = (
        reverse("admin:campaigns_campaign_changelist"),
        reverse("admin:campaigns_campaign_add"),
        reverse("admin:campaigns_campaign_change", args=[table.campaign.pk]),
        reverse("admin:campaigns_campaign_links", args=[table.campaign.pk]),
        reverse("admin:test-mail"),
        reverse("admin:tableside_user_changelist"),
        reverse("admin:tableside_user_change", args=[table.ada.user.pk]),
    )
    found = walk(page, paths)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_level_seven_sheet_prints_whole_in_black_on_white(visit, plain, paper):
    ada = plain.ada
    plain.configure(slow_pace=True)
    plain.gm.does("award-xp", characters=ada.pc, amount=54)
    plain.gm.does("award-xp", characters=plain.ben.pc, amount=3)
    ada.given(
        "spellcraft",
        "alchemist",
        "arcanist",
        "colleagues",
        "familiar",
        "mighty",
        "healer",
        "lurker",
        notes="A long note. " * 900,
    )
    page = visit(
        ada,
        ada.url("print", ada.pc),
        color_scheme="dark",
        viewport={"width": {"A4": 688, "Letter": 710}[paper], "height": 1000},
    )
    page.emulate_media(media="print")
    for talent in ada.sheet.talents:
        expect(page.get_by_text(talent.text)).to_be_visible()
    expect(page.locator("button:visible, input:visible, textarea:visible")).to_have_count(0)
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert faults(page) == []
    assert 2 <= page.pdf(format=paper).count(b"/Type /Page\n") <= 5
    page.goto(ada.url("print", plain.ben.pc))
    looks = {
        page.locator(f".xp-box.{state}").first.screenshot()
        for state in ("filled", "slashed", "empty")
    }
    assert len(looks) == 3


def test_the_display_fits_a_small_tv(visit, table):
    for number in range(6):
        table.gm.does("add-pool", text=f"6d Collapsing bridge {number}")
    table.ada.rolls(6, 2)
    table.gm.does("reset-display")
    path = reverse("display", args=[table.campaign.display_token])
    tv = visit(None, path, viewport={"width": 1280, "height": 720})
    for part in tv.locator(".pool, .party-card, .outcome").all():
        expect(part).to_be_in_viewport(ratio=0.99)
