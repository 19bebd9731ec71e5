from playwright.sync_api import expect

from tests.browser.taps import tap, tray
from tests.browser.test_looks import faults

CELLS = "Date,Title,Wren,Mira,Place\n03/04/2026,The Causeway,1,2,The inn\n04/05/2026,,2,1,Home"


def test_the_preview_follows_each_answer_and_one_press_imports(visit, plain):
    page = visit(plain.gm, plain.gm.url("ledger"), phone=True)
    tap(page, "Import", exact=True)
    file = {"name": "xp.csv", "mimeType": "text/csv", "buffer": CELLS.encode()}
    tray(page).get_by_label("A CSV, Excel or OpenDocument file").set_input_files(file)
    tap(page, "Preview")
    tray(page).get_by_text("Day first", exact=True).click()
    expect(page.locator("#xp-sessions")).to_contain_text("3 Apr 2026")
    tray(page).get_by_label("“Mira” goes to").select_option(label="Osk")
    expect(page.locator("#xp-totals")).to_contain_text("Osk 0 → 3", use_inner_text=True)
    assert faults(page, "#tray") == []
    tap(tray(page), "Import", exact=True)
    expect(tray(page)).to_be_hidden()
    assert (plain.ada.character.xp, plain.ben.character.xp) == (3, 3)
