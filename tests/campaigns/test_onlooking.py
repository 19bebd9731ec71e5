"""A GM looks as a player, and a player has a secret with the GM."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.cast import HTMX, words


def look(cast, route, *args, **query):
    return cast.gm.get(route, *args, **{"as": cast.ada.seat.pk}, **query)


def screen(response):
    return words(LexborHTMLParser(response.text).css_first("#screen").html)


@pytest.mark.parametrize("route", ["home", "table", "journal", "history", "ledger"])
def test_the_gm_sees_just_what_the_player_does(plain, route):
    plain.gm.does("add-pool", text="4d Ambush", hidden=True)
    plain.gm.does("write-note", name="Treason", hidden=True)
    plain.ada.rolls(6, 1, secret=True, note="Mine")
    plain.ben.rolls(6, 1, secret=True, note="His")
    assert screen(look(plain, route)) == screen(plain.ada.get(route))


def test_the_players_view_is_kept_live(plain):
    seq = plain.campaign.seq
    plain.gm.does("add-pool", text="4d Ambush", hidden=True)
    plain.gm.does("add-pool", text="4d Gate")
    update = look(plain, "stream", once=1, after=seq, screen="table", focus=plain.ada.pc)
    assert update.json() == plain.ada.news(seq)


@pytest.mark.parametrize("route", ["people", "rename-self", "settings"])
def test_nothing_of_their_own_is_opened(plain, route):
    assert look(plain, route).status_code == 403


def test_nothing_can_be_done_from_there(plain):
    url, seq = plain.gm.url("roll-stat", plain.ada.pc, "wits"), plain.campaign.seq
    there = f"http://testserver{plain.gm.url('table')}?as={plain.ada.seat.pk}"
    sent = plain.gm.client.post(url, headers=HTMX | {"HX-Current-URL": there})
    direct = plain.gm.client.post(f"{url}?as={plain.ada.seat.pk}", headers=HTMX)
    assert (sent.status_code, direct.status_code, plain.campaign.seq) == (403, 403, seq)


def test_only_a_gm_looks_and_only_at_this_campaign(plain, table):
    assert plain.ben.get("table", **{"as": plain.ada.seat.pk}).status_code == 403
    assert plain.gm.get("table", **{"as": table.ada.seat.pk}).status_code == 404


def test_a_sheets_secret_is_read_by_its_player_and_the_gm_alone(plain):
    ada = plain.ada
    written = ada.edits("secret", "I am the heir")

    def finds(person):
        pages = [person.reads("character", ada.pc), person.reads("history")]
        return ["the heir" in page for page in [*pages, person.reads("journal", q="heir")]]

    assert (finds(ada), finds(plain.gm), finds(plain.ben)) == ([True] * 3, [True] * 3, [False] * 3)
    assert "heir" in ada.get("export-character", ada.pc).text
    ada.does("undo", written)
    assert finds(plain.ben) == [False] * 3
