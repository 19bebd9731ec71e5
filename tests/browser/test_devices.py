from django.urls import reverse
from playwright.sync_api import expect


def test_the_gm_lets_someone_back_into_their_seat_with_one_tap(visit, plain):
    gm = visit(plain.gm, plain.gm.url("gm-screen"))
    phone = visit(None, reverse("join", args=[plain.campaign.invite_token]), phone=True)
    phone.get_by_label("Your name").fill("ada")
    phone.get_by_role("button", name="Join the table").click()
    phone.get_by_role("button", name="I am Ada").click()
    expect(gm.locator(".askers")).to_contain_text(phone.locator("main strong").inner_text())
    gm.get_by_role("button", name="Let them in").click()
    expect(phone.locator("#screen")).to_contain_text("Wren")
    expect(gm.locator(".askers")).to_be_hidden()


def test_a_persons_menu_stays_on_a_phones_screen(visit, plain):
    plain.ada.does("rename-self", name="Adalberta Montgomery-Smythe")
    page = visit(plain.gm, plain.gm.url("people"), viewport={"width": 390, "height": 800})
    menu = page.locator(f"#seat-{plain.ada.seat.pk} .menu")
    menu.locator("summary").click()
    box = menu.locator("div").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
