"""One standing cast for all tests. They act as a browser would, through HTTP."""

import json
from functools import cached_property
from itertools import count

from bs4 import BeautifulSoup, SoupStrainer
from django.test import Client
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.actions.campaign import start_campaign
from campaigns.games import GRIMWILD
from campaigns.models import Campaign, Role, Seat
from characters.models import Character
from characters.roster.actions import create_character
from rules.freedom.parts import Tag
from rules.grimwild.sheet import Leanings
from rules.grimwild.trackers import Talent
from sessions.models import Roll
from tableside.models import User
from tests.dice import ScriptedDice

loaded_dice = ScriptedDice()
_numbers = count()
HTMX = {"HX-Request": "true"}


def soup(html):
    return BeautifulSoup(html, "html.parser")


def words(html):
    """The text of a page, or of one element of a soup."""
    if not isinstance(html, str):
        return " ".join(html.get_text().split())
    page = LexborHTMLParser(html)
    page.strip_tags(["script"])
    return " ".join(page.root.text().split())


def newest(model):
    return model.objects.latest("pk")


class Person:
    def __init__(self, campaign, user):
        self.campaign, self.user, self.client = campaign, user, Client()
        self.client.force_login(user)
        self.pc = None

    @property
    def seat(self):
        return Seat.objects.get(campaign=self.campaign, user=self.user)

    @property
    def actor(self):
        return Actor(self.campaign.pk, self.seat.pk)

    @property
    def character(self):
        return Character.objects.get(pk=self.pc)

    @property
    def sheet(self):
        return self.character.sheet

    @property
    def momentum(self):
        return self.seat.momentum

    def given(self, *talents, momentum=None, **fields):
        """Set the scene directly, for what a test starts from."""
        character = self.character
        for key in talents:
            character.sheet.talents += [Talent.printed(key, book=character.sheet.book)]
        for path, value in fields.items():
            character.sheet.edit(tuple(path.split("__")), value)
        character.row()
        character.save()
        if momentum is not None:
            Seat.objects.filter(pk=self.seat.pk).update(momentum=momentum)

    def url(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def post(self, route, /, *args, rolls=(), request_key="", **data):
        loaded_dice.faces[:] = rolls
        return self.client.post(
            self.url(route, *args), data, headers={**HTMX, "Request-Key": request_key}
        )

    def does(self, route, /, *args, **data):
        """Act, expecting it to work. Returns the seq of the last entry."""
        response = self.post(route, *args, **data)
        assert response.status_code == 204 or "HX-Redirect" in response, words(response.text)
        assert not loaded_dice.faces, "some of the loaded dice were never rolled"
        return Campaign.objects.get(pk=self.campaign.pk).seq

    def is_refused(self, route, /, *args, **data):
        """Act, expecting a refusal that changes nothing. Returns its sentence."""
        before = Campaign.objects.get(pk=self.campaign.pk).seq
        response = self.post(route, *args, **data)
        assert response.status_code in (403, 404, 409, 422, 429), response.status_code
        assert Campaign.objects.get(pk=self.campaign.pk).seq == before
        return words(response.text)

    def rolls(self, *faces, **request):
        """Roll from the tray, Brawn unless told otherwise. Returns the roll's row."""
        self.does("roll", self.pc, rolls=faces, **{"stat": "brawn", **request})
        return Roll.objects.filter(card="roll").latest("pk")

    def edits(self, path, value, model="character", row=None, **more):
        return self.does("edit", model, row or self.pc, path, value=value, **more)

    def get(self, route, /, *args, **query):
        return self.client.get(self.url(route, *args), query, follow=True)

    def _page(self, route, /, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return response.text

    def sees(self, route="table", /, *args, **query):
        return soup(self._page(route, *args, **query))

    def reads(self, route="table", /, *args, **query):
        return words(self._page(route, *args, **query))

    def card(self, roll):
        """Its card in the feed, or its part of another's."""
        ids = [f"entry-{roll.seq}", f"entry-part-{roll.seq}"]
        page = BeautifulSoup(self._page("table"), "html.parser", parse_only=SoupStrainer(id=ids))
        return page.find(id=ids)

    def offers(self, roll):
        buttons = self.sees().select(f'#feed .offers[data-card="{roll.seq}"] button')
        return [words(button) for button in buttons]

    def news(self, after, screen="table"):
        return json.loads(
            self.get("stream", once=1, after=after, screen=screen, focus=self.pc or "").text
        )


def new_user(name, **fields):
    return User.objects.create_user(f"{name.lower()}{next(_numbers)}", first_name=name, **fields)


class Cast:
    def __init__(self, game, **settings):
        user = new_user("Morgan")
        self._campaign = start_campaign(
            Actor.operator("The tests"),
            "The Long Road",
            game.edition,
            ("Morgan", user.pk),
            **settings,
        )
        self.gm = Person(self._campaign, user)
        self.ada, self.ben = self.player("Ada", "Wren"), self.player("Ben", "Osk")

    def join(self, name, role=Role.PLAYER):
        user = new_user(name)
        people.add_seat(self.gm.actor, name, role, user.pk)
        return Person(self._campaign, user)

    def player(self, name, character):
        person = self.join(name)
        person.pc = create_character(person.actor, character).character_id
        if self._campaign.game.is_edition_of(GRIMWILD):
            person.given(traits=Leanings(first="brave", second="rash"))
        else:
            person.given(
                aspects=[Tag(id=word.lower(), name=word) for word in ("Bold", "Quick", "Wary")]
            )
        return person

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self._campaign.pk)

    @cached_property
    def spectator(self):
        """Sam, who takes a seat when first asked for."""
        return self.join("Sam", Role.SPECTATOR)

    @property
    def display_token(self):
        """The display is turned on when first asked for."""
        if not self.campaign.display_token:
            self.gm.does("reset-display")
        return self.campaign.display_token

    def given(self, **columns):
        Campaign.objects.filter(pk=self._campaign.pk).update(**columns)

    def configure(self, **settings):
        campaign = self.campaign
        current = {
            "name": campaign.name,
            "momentum_on": campaign.momentum_on,
            "slow_pace": campaign.slow_pace,
        }
        return self.gm.does(
            "configure", **current | campaign.shared.options.model_dump(mode="json") | settings
        )

    def play_session(self, *present, **ending):
        everyone = [person.pc for person in present or (self.ada, self.ben)]
        self.gm.does("start-session", present=everyone)
        return self.gm.does("end-session", present=everyone, **ending)
