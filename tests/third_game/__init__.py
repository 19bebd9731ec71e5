"""Toss, a whole tiny game: a sheet with luck, and a coin. It is all that "Adding a game" lists."""

from django.urls import path

from campaigns.acting import action
from campaigns.controls import control
from campaigns.games import Game
from campaigns.live.fragments import Fragment
from campaigns.models import Seat
from characters.games import Sheets
from characters.models import Character
from characters.party import played
from rules.schema import Document, Name, Stored
from rules.shared import Shared
from sessions.games import EVERY_GAMES_CARDS, SessionRules
from sessions.rolls.actions import announce, place
from sessions.rolls.offers import Card
from sessions.table.fragments import on_sheet
from sessions.table.screens import screens_for


class Sheet(Document):
    editable = ("builder_step",)

    luck: int = 0
    builder_step: Name = ""


class Coin(Stored):
    heads: bool


TOSS = Game("toss", "toss-1", "Toss", Shared)


@action(game=TOSS)
def toss(act, character):
    pc = played(act, character)
    coin = Coin(heads=act.throw().roll(1, 2) == [2])
    pc.sheet.luck += coin.heads
    announce(act, place(act, "coin", coin, pc), "{name} tossed a coin")


urlpatterns = [path("characters/<id:character>/toss", control(toss), name="toss")]

SHEETS = Sheets(
    schema=Sheet,
    urls=__name__,
    builder={"luck": "Luck"},
    blank=lambda campaign: Sheet(),
    starting_xp=lambda campaign: 0,
    level=lambda sheet, xp, campaign: 1 + xp,
    calling=lambda sheet: "Gambler",
    level_up_waits=lambda sheet, xp, campaign: False,
)
SESSION_RULES = SessionRules(
    urls=__name__,
    cards=EVERY_GAMES_CARDS | {"coin": Card(Coin, "sessions/toss/coin.html")},
    screens=screens_for(
        sheet=[on_sheet("play", {Character: ("luck",)}), on_sheet("level-up", {})],
        party_card={Character: ("luck",), Seat: ("momentum",)},
        opposition=[
            Fragment(name, "sessions/toss/empty.html", {}) for name in ("opposition", "shared")
        ],
        stale_on={},
    ),
    chances=lambda odds: {},
    roll_route="toss",
    topics=(),
)

_EMPTY = '<div id="{{ id }}"></div>'
_LUCK = '<div id="{{ id }}">{{ character.name }} has {{ sheet.luck }} luck.</div>'
TEMPLATES = {
    "characters/toss/play.html": _LUCK,
    "characters/toss/sheet.html": _EMPTY,
    "characters/toss/level-up.html": _EMPTY,
    "characters/toss/controls.html": (
        '<div id="{{ id }}"><button {% post "toss" character.pk %}>Toss</button></div>'
    ),
    "characters/toss/builder.html": '{% extends "characters/builder.html" %}',
    "characters/toss/print.html": '{% extends "characters/print.html" %}',
    "characters/toss/ways_in.html": "",
    "sessions/toss/coin.html": "<p>{{ roll.heads|yesno:'Heads,Tails' }}</p>",
    "sessions/toss/party_card.html": _LUCK,
    "sessions/toss/gm_card.html": _LUCK,
    "sessions/toss/counters.html": _EMPTY,
    "sessions/toss/empty.html": _EMPTY,
    **{
        f"sessions/toss/{name}.html": ""
        for name in ("gm_controls", "gm_more", "gm_scene", "menu", "settings")
    },
}
ROW = {
    "game": f"{__name__}.TOSS",
    "sheets": f"{__name__}.SHEETS",
    "sessions": f"{__name__}.SESSION_RULES",
}
