from playwright.sync_api import expect


def test_the_gm_undoes_a_hit_with_those_that_built_on_it_in_one_more_tap(visit, ff):
    first, *_ = (ff.gm.does("hurt", ff.ada.pc, amount=amount) for amount in (6, 7, 1))
    gm = visit(ff.gm, ff.gm.url("history"), phone=True)
    gm.locator(f"[hx-post$='/log/{first}/undo']").click()
    expect(gm.get_by_role("alert")).to_contain_text("Wren took 4 Damage, and 3 Stress")
    gm.get_by_role("button", name="Undo them all").click()
    expect(gm.get_by_role("log")).to_contain_text("The later play that built on it went too.")
    assert (ff.ada.sheet.damage, ff.ada.sheet.unplaced_stress) == (0, 0)
