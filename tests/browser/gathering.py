"""A table that is set up from an empty site, and played, through its screens alone."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from tableside.models import Link
from tests.browser.taps import newest_entry, submit, tap, tray
from tests.browser.test_play import join


def play(phone):
    return phone.locator("[data-pane=play]")


def make_a_character(phone, name):
    tap(phone, "New character")
    tray(phone).get_by_label("Name").fill(name)
    tap(phone, "Blank sheet")
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)


class Gathering:
    """The GM's laptop, the phones of Ada, Ben and Cleo, and the display."""

    def __init__(self, visit, edition, *options):
        self.gm = gm = visit(None, reverse("first-run", args=[Link.issue()]))
        gm.get_by_label("Username").fill("morgan")
        gm.get_by_label("Password").fill("a long password")
        tap(gm, "Create the administrator")
        gm.get_by_role("link", name="Admin", exact=True).click()
        gm.locator("a[href$='/campaign/add/']").first.click()
        gm.locator("#id_name").fill("Club Night")
        gm.get_by_label("Game:").select_option(edition)
        gm.locator("[name$='-0-user']").select_option(label="morgan")
        gm.get_by_label("Players, one to a line").fill("Ada\nBen")
        for option in options:
            gm.get_by_role("checkbox", name=option).check()
        tap(gm, "Save", exact=True)

        # Two have a seat waiting, and Cleo comes by the invite.
        tap(gm, "Copy the link")
        expect(gm.get_by_role("button", name="Copied")).to_have_count(1)
        invite = gm.evaluate("getSelection().toString()")
        claims = gm.locator("code", has_text="/claim/").all_inner_texts()
        self.ada, self.ben = (visit(None, link, phone=True) for link in claims)
        for phone in (self.ada, self.ben):
            tap(phone, "Take my seat")
        self.cleo = join(visit, invite, "Cleo")
        self.phones = (self.ada, self.ben, self.cleo)

        gm.get_by_role("link", name="Open the campaign").click()
        self.from_the_menu("People and invites")
        tap(gm, "Make a display link")
        self.display = visit(None, gm.locator("input[value*='/display/']").input_value())
        self.goes_to("Home")

    def goes_to(self, place):
        self.gm.get_by_role("banner").get_by_role("link", name=place, exact=True).click()
        expect(self.gm.get_by_role("link", name=place, exact=True)).to_have_attribute(
            "aria-current", "page"
        )

    def from_the_menu(self, place):
        self.gm.get_by_label("Menu").click()
        self.gm.get_by_role("banner").get_by_role("link", name=place).click()

    def card(self, name):
        return self.gm.get_by_role("group", name=name, exact=True)

    def entry(self, words):
        return self.gm.locator("#feed > article").filter(has_text=words).last

    def plans_the_first_night(self, pitch):
        zero = self.gm.get_by_role("region", name="Session zero")
        zero.get_by_label("What the campaign is about").fill(pitch)
        tap(zero, "Skip : Agree")
        tap(zero, "Set the date")
        tray(self.gm).get_by_label("Date").fill("2099-01-01")
        submit(self.gm, "Save")
        expect(zero).to_be_hidden()

    def prepares(self, scenes):
        self.goes_to("Prep")
        night = self.gm.get_by_role("region", name="Next session")
        for title, cast in scenes.items():
            night.get_by_label("Title of a new scene").fill(title)
            tap(night, "Add scene")
            scene = self.gm.get_by_role("article", name=title)
            scene.get_by_label("Add to the cast").fill(cast)
            tap(scene, "Cast", exact=True)
            expect(scene.get_by_role("listitem")).to_have_count(1)

    def starts_session(self, number, *away):
        self.goes_to("GM screen")
        tap(self.gm, f"Start session {number}")
        for name in away:
            tray(self.gm).get_by_label(name).uncheck()
        submit(self.gm, "Start the session")
        expect(self.display.locator("#backdrop")).to_contain_text(f"Session {number}")

    def ends_session(self, bonus=None, reason=""):
        tap(self.gm, "End session")
        if bonus:
            tray(self.gm).get_by_role("group", name="Or only for").get_by_label(bonus).check()
            tray(self.gm).get_by_label("Reason for the bonus").fill(reason)
        submit(self.gm, "End and award XP")
        expect(newest_entry(self.gm)).to_contain_text("ended Session")

    def moves_a_bonus(self, session, wrong, right, reason):
        self.goes_to("Ledger")
        self.gm.get_by_label(f"{wrong}, session {session}").fill("1")
        tap(self.gm, f"Bonus XP for {right}")
        tray(self.gm).get_by_label("Reason").fill(reason)
        submit(self.gm, "Award")

    def has_xp(self, **totals):
        self.goes_to("Ledger")
        for name, xp in totals.items():
            head = self.gm.get_by_role("columnheader").filter(has_text=name)
            expect(head).to_contain_text(re.compile(rf"\b{xp} XP"))

    def shows_what_a_reload_does(self):
        for page in (*self.phones, self.display):
            expect(page.locator("body")).to_have_attribute(
                "data-seq", self.gm.locator("body").get_attribute("data-seq")
            )
            live = page.locator("#screen").inner_text()
            page.reload()
            expect(page.locator("#screen")).to_have_text(live, use_inner_text=True)
