"""A monkey at the table. It presses whatever the pages offer, and fills in trays at random."""

import json
import random

import pytest

from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from tests.cast import HTMX, Cast
from tests.checking import Watch
from tests.screens import Screen

STEPS = 70
# These end the game for someone, or wait for a file.
LEFT_ALONE = ("/delete", "/hand-to", "/status", "/import", "/portrait")


class Monkey:
    def __init__(self, chance):
        self.chance = chance

    def tap(self, person, page):
        controls = [
            each
            for each in page.css("[hx-post], [hx-get]")
            if not any(
                word in (each.attrs.get("hx-post") or each.attrs["hx-get"]) for word in LEFT_ALONE
            )
        ]
        # Fields and counters far outnumber the rest, and cards' offers matter most.
        offers = {each.mem_id for each in page.css(".offers *")}
        weights = [
            8 if each.mem_id in offers else 0.15 if "data-saves" in each.attrs else 1
            for each in controls
        ]
        self.press(person, self.chance.choices(controls, weights)[0])

    def press(self, person, control):
        if "hx-get" in control.attrs:
            response = person.client.get(control.attrs["hx-get"], headers=HTMX)
        else:
            values = (
                self.fill(control)
                if control.tag == "form"
                else json.loads(control.attrs.get("hx-vals", "{}"))
            )
            response = person.client.post(control.attrs["hx-post"], values, headers=HTMX)
        assert response.status_code in (200, 204, 403, 409, 422), control.html
        if response.status_code == 200 and response.text:
            tray = Screen(response.text)
            choices = tray.css("button[hx-post], form:has(button:not([type=button]))")
            if choices:
                self.press(person, self.chance.choice(choices))

    def fill(self, form):
        values, chance = {}, self.chance
        for field in form.css("input[name], textarea[name], select[name], button[name]"):
            name, kind = field.attrs["name"], field.attrs.get("type", field.tag)
            if kind in ("radio", "button"):
                if (
                    ("checked" in field.attrs)
                    or chance.random() < 0.25
                    or (name not in values and chance.random() < 0.6)
                ):
                    values[name] = field.attrs["value"] or ""
            elif kind == "checkbox":
                if ("checked" in field.attrs) != (chance.random() < 0.15):
                    values.setdefault(name, []).append(field.attrs.get("value", "on"))
            elif kind == "select":
                option = chance.choice(field.css("option"))
                values[name] = option.attrs["value"] or ""
            elif kind == "number":
                values[name] = (
                    (field.attrs.get("value") or "")
                    if chance.random() < 0.7
                    else chance.randrange(4)
                )
            elif kind in ("text", "textarea") and "faces" not in name:
                values[name] = chance.choice(["4d Bridge", "2d | Troll", "2d6", "<i>é</i> {name}"])
            else:
                values[name] = field.attrs.get("value") or ""
        return values


@pytest.mark.journey
@pytest.mark.parametrize(
    ("game", "seed"),
    [(GRIMWILD, 1), (GRIMWILD, 2), (FREEDOM, 3), (GRIMWILD_CE, 4)],
    ids=["grimwild", "grimwild again", "freedom", "community edition"],
)
def test_whatever_is_pressed_the_shared_check_holds(db, game, seed):
    chance = random.Random(seed)
    cast, monkey = Cast(game, momentum_on=True, starting_level=4), Monkey(chance)
    people = [cast.gm, cast.ada, cast.ben]
    if game is GRIMWILD:
        cast.ada.given("channel-divinity", "blessed", "mighty")
        cast.ben.given("oathsworn", "influence", "bulwark")
    elif game is GRIMWILD_CE:
        cast.ada.given("panache", "lucky", "mighty", "vassal")
        cast.ben.given("oathsworn", "hidden-magic", "bulwark", "control")
    else:
        cast.gm.does("add-threat", name="Golem")
    watch = Watch(cast)
    tabs = dict(zip(people, watch.tabs, strict=False))
    for _ in range(STEPS):
        person = chance.choice(people)
        with watch.step() as entries:
            monkey.tap(person, tabs[person].screen)
        if entries and chance.random() < 0.3 and all(entry.undoable for entry in entries):
            with watch.step():
                watch.undo(entries)
