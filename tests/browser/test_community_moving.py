import pytest
from playwright.sync_api import expect

from tests.browser.taps import tap, tray
from tests.browser.test_looks import faults


@pytest.mark.journey
def test_the_gm_sees_a_player_get_ready_and_their_page_follows_the_move(visit, plain):
    plain.ada.given("expertise", "according-to-plan", "trap-sense", "influence", path="rogue")
    plain.ada.given(talents__influence__notes="Owed a favour by the duke")
    gm = visit(plain.gm, plain.gm.url("settings"))
    ada = visit(plain.ada, plain.ada.url("table"), phone=True)
    tap(gm, "Propose the move")
    tap(tray(gm), "Propose it")
    ada.get_by_role("link", name="The Community Edition is proposed").click()
    expect(ada.get_by_text("According to Plan → Mastermind")).to_be_visible()
    tap(ada, "Choose for Wren")
    tray(ada).get_by_text("stealth", exact=True).click()
    tray(ada).get_by_label("In place of Influence").select_option(label="Rogue: Lurker")
    assert faults(ada, "#tray") == []
    tap(tray(ada), "Ready to move")
    expect(gm.locator(f"#mover-{plain.ada.pc} .tag")).to_have_text("Ready")
    gm.get_by_text("According to Plan → Mastermind").click()
    assert faults(gm, "main") == faults(ada, "main") == []
    tap(gm, "Move the campaign")
    tap(tray(gm), "Move the campaign")
    expect(ada.locator(".table-layout")).to_contain_text("Lurker")
