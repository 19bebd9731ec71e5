"""A game, or an edition of one, is added by one row of settings.GAMES."""

from copy import deepcopy
from dataclasses import replace
from importlib import import_module, reload
from io import BytesIO

import pytest
from django.test import override_settings
from django.urls import clear_url_caches

from campaigns.games import GRIMWILD
from campaigns.models import Campaign
from characters.models import Character
from characters.roster.actions import create_character
from tableside.porting.campaign.exporting import export
from tableside.porting.campaign.importing import import_campaign
from tests import third_game
from tests.cast import Cast, newest
from tests.third_game import TOSS

REVISED = replace(GRIMWILD, edition="grimwild-revised", name="Grimwild, revised")


def read_routes_again():
    for module in ("characters.urls", "sessions.urls", "tableside.urls"):
        reload(import_module(module))
    clear_url_caches()


@pytest.fixture(autouse=True)
def _more_games(settings, db):
    edition = settings.GAMES[0] | {"game": f"{__name__}.REVISED"}
    templates = deepcopy(settings.TEMPLATES)
    loader = ("django.template.loaders.locmem.Loader", third_game.TEMPLATES)
    templates[0]["OPTIONS"]["loaders"].append(loader)
    with override_settings(GAMES=[*settings.GAMES, third_game.ROW, edition], TEMPLATES=templates):
        read_routes_again()
        yield
    read_routes_again()


class Gamblers(Cast):
    def player(self, name, character):
        person = self.join(name)
        person.pc = create_character(person.actor, character).character_id
        return person


@pytest.fixture
def toss():
    return Gamblers(TOSS)


def test_a_campaign_can_be_started_in_it(toss):
    toss.gm.user.may_start_campaigns = True
    toss.gm.user.save()
    toss.gm.client.post("/campaigns/new/", {"name": "Odds", "edition": "toss-1"})
    assert (newest(Campaign).name, newest(Campaign).game) == ("Odds", TOSS)


def test_its_roll_reaches_other_screens_as_its_own_card(toss):
    before = toss.campaign.seq
    seq = toss.ada.does("toss", toss.ada.pc, rolls=[2])
    update = toss.ben.news(before)
    assert "Heads" in update["entries"][str(seq)]
    assert "Wren has 1 luck" in update["fragments"][f"party-card-{toss.ada.pc}"]


def test_its_roll_can_be_voided(toss):
    toss.gm.does("undo", toss.ada.does("toss", toss.ada.pc, rolls=[2]))
    assert toss.ada.sheet.luck == 0


def test_every_shared_page_opens(toss):
    toss.play_session()
    toss.ada.does("toss", toss.ada.pc, rolls=[1])
    pages = "home table roster people journal history dice ledger reference settings configure"
    for page in pages.split():
        assert toss.gm.get(page).status_code == 200, page
    for page, *rest in (("character",), ("print",), ("build", "luck")):
        assert "Wren" in toss.ada.reads(page, toss.ada.pc, *rest)


def test_it_is_exported_and_imported(toss):
    toss.ada.does("toss", toss.ada.pc, rolls=[2])
    file = BytesIO(b"".join(export(toss.campaign.pk)))
    list(import_campaign(file, ("Morgan", toss.gm.user.pk)))
    assert [pc.sheet.luck for pc in Character.of(newest(Campaign))] == [1, 0]


def test_other_games_actions_are_not_there(toss):
    assert toss.ada.post("roll-stat", toss.ada.pc, "brawn").status_code == 404


def test_an_edition_has_its_games_actions():
    cast = Gamblers(REVISED)
    assert "Messy" in cast.ada.card(cast.ada.rolls(4, 2)).text
