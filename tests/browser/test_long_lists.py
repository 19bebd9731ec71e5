from playwright.sync_api import expect

from sessions.foes.shelves import A_PAGE
from sessions.models import Pool, Prep
from tests.browser.taps import tray
from tests.cast import newest


def test_the_tray_of_prepared_things_turns_its_pages_and_searches_them_all(visit, plain):
    plain.gm.does("prepare", kind="monster", name="Zealot")
    Prep.objects.bulk_create(
        Prep(campaign=plain.campaign, kind="monster", name=f"Ogre {at:02}", data={})
        for at in range(A_PAGE + 1)
    )
    gm = visit(plain.gm, plain.gm.url("gm-screen"))
    gm.locator("[hx-get*='prep/?tray']").first.dispatch_event("click")
    tray(gm).get_by_role("button", name="Next").click()
    expect(tray(gm).get_by_role("link")).to_have_text([f"Ogre {A_PAGE}", "Zealot"])
    tray(gm).get_by_role("button", name="Previous").click()
    expect(tray(gm).get_by_role("link", name="Ogre 00")).to_be_visible()
    tray(gm).get_by_role("searchbox").fill("zeal")
    tray(gm).get_by_role("button", name="Bring in Zealot").click()
    expect(tray(gm)).to_be_hidden()
    assert newest(Pool).name == "Zealot"
