"""From an empty site, through the admin panel and session zero, to the first roll."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tableside.models import Link, User
from tests.browser.gathering import make_a_character
from tests.browser.taps import button, latest, submit, tap, tray
from tests.browser.test_looks import faults
from tests.browser.test_play import join

PCS = {"Ada": "Wren", "Ben": "Osk", "Cleo": "Tam"}


def set_up_in_the_admin_panel(visit, edition):
    gm = visit(None, reverse("first-run", args=[Link.issue()]))
    gm.get_by_label("Username").fill("morgan")
    gm.get_by_label("Password").fill("a long password")
    tap(gm, "Create the administrator")
    expect(gm.get_by_role("heading", name="Your campaigns")).to_be_visible()
    gm.goto(reverse("admin:campaigns_campaign_add"))
    gm.locator("#id_name").fill("Club Night")
    gm.locator("#id_edition").select_option(edition)
    gm.locator("[name$='-0-user']").select_option(str(User.objects.get().pk))
    tap(gm, "Save", exact=True)
    invite = gm.get_by_role("link", name="/join/").inner_text()
    gm.get_by_role("link", name="Open the campaign").click()
    return gm, invite


@pytest.mark.journey
@pytest.mark.parametrize(
    ("edition", "stat"), [("grimwild-1.4", "Brawn"), ("freedom-fantasies", "Fight")]
)
def test_from_nothing_to_the_first_roll(visit, edition, stat):
    is_grimwild = stat == "Brawn"
    gm, invite = set_up_in_the_admin_panel(visit, edition)
    zero = gm.get_by_role("region", name="Session zero")
    phones = [join(visit, invite, name) for name in PCS]
    expect(zero).to_contain_text("Cleo No character yet")
    assert faults(gm) == []
    zero.get_by_label("What the campaign is about").fill("Three debtors walk to the sea.")
    gm.keyboard.press("Tab")

    phones[1].get_by_label("Menu").click()
    tap(phones[1], "What we leave out")
    tray(phones[1]).get_by_label("Leave out", exact=True).fill("Spiders")
    submit(phones[1], "Add it, unnamed")
    expect(zero).to_contain_text("Spiders")
    if is_grimwild:
        tap(zero, "Add a group arc")
        words = {"Group arc": "Settle Debts", "We are": "Wardens", "And we are": "Outsiders"}
        for label, word in (words | {"We are not": "Heroes"}).items():
            zero.get_by_label(label, exact=True).fill(word)
            gm.keyboard.press("Tab")
        expect(zero.locator("#step-party")).to_contain_text("Done")

    for phone, name in zip(phones, PCS.values(), strict=True):
        make_a_character(phone, name)
        expect(zero).to_contain_text(f"{name} is ready")
    for phone, own in zip(phones, PCS.values(), strict=True):
        for other in [name for name in PCS.values() if name != own][: 2 if is_grimwild else 1]:
            tap(phone, f"Tie your bond with {other}")
            tray(phone).get_by_role("textbox").or_(tray(phone).get_by_role("combobox")).first.fill(
                "fond"
            )
            tray(phone).locator("footer .primary").click()
            expect(tray(phone)).to_be_hidden()
    tap(zero, "Set the date")
    tray(gm).get_by_label("Date").fill("2099-01-01")
    submit(gm, "Save")
    expect(zero).to_be_hidden()

    gm.get_by_role("link", name="GM screen").click()
    tap(gm, "Start session")
    submit(gm, "Start the session")
    tap(phones[0], f"Roll {stat}")
    expect(latest(phones[2])).to_contain_text(f"Wren rolled {stat}")
    expect(button(gm, "Void this roll")).to_be_visible()
