"""The ledger on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.taps import submit, tap, tray
from tests.browser.test_looks import faults

SMALL = {"phone": True, "viewport": {"width": 360, "height": 640}}
BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_party_of_eight_fits_a_small_phone(visit, plain, theme):
    names = ("Ysolde Marr", "Bram Kettle", "Sister Oda", "Garrow", "Nim", "Bartholomew the Unready")
    guests = [plain.player(f"Guest {at}", name) for at, name in enumerate(names)]
    plain.gm.does("award-xp", characters=plain.ada.pc, amount=22, kind="catch-up")
    plain.play_session(plain.ada, *guests, bonus=guests[0].pc, reason="Froze the Chuul in its pool")
    plain.play_session(plain.ada, plain.ben, *guests[1:])
    plain.ada.does("nominate", character=plain.ben.pc, reason="Held the door")
    gm = visit(plain.gm, plain.gm.url("ledger"), color_scheme=theme, **SMALL)
    cells = gm.locator(".ledger tbody tr").first.locator("td").evaluate_all(BOXES)
    assert (len(cells), len({cell["top"] for cell in cells})) == (8, 1)
    assert all(cell["width"] >= 44 and cell["right"] <= 360 for cell in cells)
    assert gm.locator(".ledger").evaluate("each => each.scrollWidth") <= 360
    expect(gm.get_by_text("Ysolde Marr: Froze the Chuul")).to_be_visible()
    assert faults(gm) == []


def test_a_nomination_reaches_the_gm_who_grants_it_with_a_tap(visit, plain):
    plain.play_session()
    gm, ada = visit(plain.gm, plain.gm.url("ledger")), visit(plain.ada, phone=True)
    ada.locator(".play-controls summary").click()
    tap(ada, "Nominate a friend")
    tray(ada).get_by_label("For what").fill("Held the door")
    submit(ada, "Nominate")
    tap(gm, "Grant 1 XP")
    expect(gm.locator("td .bonus")).to_contain_text("Held the door")
    expect(gm.get_by_label("Osk, session 1")).to_have_value("2")
