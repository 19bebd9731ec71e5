"""The three live screens, and the fragments that both games have on them."""

from collections.abc import Sequence
from typing import Any

from django.db.models import OuterRef, Q, Subquery

from campaigns import feed, live, markup
from campaigns.games import Game
from campaigns.live import Fragment, Screen, Watch
from campaigns.models import Campaign, Entry, Kind, Seat
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from characters.models import Character
from characters.party import lookup, party
from sessions.cards import buttons, rolls_in_play
from sessions.games import PLAY
from sessions.models import Attendance, Call, GameSession, Pool, Roll, Threat
from sessions.records import Summons

RECENT_CARDS = 8


def on_sheet(name: str, watch: Watch) -> Fragment:
    """A part of the sheet that a table screen has in focus."""

    def focused(table: Table, viewer: Viewer, focus: int | None) -> list[Character]:
        return list(filter(None, [lookup(table, focus)]))

    return Fragment(name, f"characters/{{game}}/{name}.html", watch, _about_character, focused)


def _about_character(table: Table, viewer: Viewer, character: Character) -> dict[str, Any]:
    player = table.seats.get(character.seat_id or 0)
    has_momentum = table.campaign.momentum_on and player and player.is_player
    return {"sheet": character.sheet, "player": player, "has_momentum": has_momentum}


def _latest(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The newest card that the viewer may see, and any other that waits on them."""
    cards = table.campaign.entries.filter(has_card=True, undone_by=None).order_by("-seq")
    recent = table.remember("recent cards", lambda: list(cards[:RECENT_CARDS]))
    newest = next((entry for entry in recent if viewer.sees(entry)), None)
    if newest is None and len(recent) == RECENT_CARDS:
        newest = cards.filter(viewer.entries).first()
    feed.cards.load(table, recent[:1])
    waiting = {roll.seq for roll in rolls_in_play(table) if _waits_on(table, roll, viewer)}
    entries = {entry.seq: entry for entry in recent if entry.seq in waiting or entry is newest}
    if older := waiting - set(entries):
        entries |= {entry.seq: entry for entry in cards.filter(seq__in=older)}
    shown = [
        entry
        for entry in {**entries, **({newest.seq: newest} if newest else {})}.values()
        if viewer.sees(entry)
    ]
    feed.cards.load(table, shown)
    shown.sort(key=lambda entry: -entry.seq)
    return {"cards": [feed.article(table, viewer, entry, "latest") for entry in shown]}


def _waits_on(table: Table, roll: Roll, viewer: Viewer) -> bool:
    own = roll.seat_id is not None and roll.seat_id == viewer.seat_id
    return roll.card == "quarrel" or (own and bool(buttons(table, viewer, roll)))


def _calls(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    calls = []
    for call in table.rows(Call, viewer):
        pc, summons = lookup(table, call.character_id), call.typed(Summons)
        if viewer.is_gm or (pc and pc.is_played_by(viewer)):
            values = {**summons.values, "call": call.pk}
            route, maker = (
                (PLAY[table.campaign.game].roll_route, pc.pk)
                if pc
                else ("threat-check", values.pop("threat", 0))
            )
            controls = [
                make(table.campaign.pk, route, maker, **values)
                for make in (markup.post, markup.opens)
            ]
            calls.append((call, pc, summons.label, *controls))
    return {"calls": calls}


@once
def session_in_progress(table: Table) -> GameSession | None:
    sessions = GameSession.of(table.campaign).filter(stage=GameSession.State.OPEN)
    return sessions.first() if table.campaign.session_open else None


def _recap(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    session = session_in_progress(table)
    if session is None or session.number == 1 or not PLAY[table.campaign.game].has_recap:
        return {"session": session}
    known = table.remember(
        "attendance",
        lambda: {
            each.character_id: each
            for each in Attendance.of(table.campaign).filter(session=session)
        },
    )
    here = [
        (pc, known.get(pc.pk)) for pc in party(table) if pc.pk not in known or known[pc.pk].present
    ]
    # Only those who were there from the start, or were marked present since, are asked again.
    owed = [pc for pc, row in here if (not row.shared if row else session.recap_open)]
    return {
        "session": session,
        "moments": [(pc, row.moment) for pc, row in here if row and row.shared],
        "owed": owed,
        "own_owed": [pc for pc in owed if pc.seat_id == viewer.seat_id],
    }


def _spotlight(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The PC who has gone longest without a roll, or a move that turned to them."""
    turns = Entry.objects.filter(
        Q(has_card=True) | Q(kind=Kind.PLAY), campaign=table.campaign, character_id=OuterRef("pk")
    )
    pcs = Character.objects.filter(pk__in=[pc.pk for pc in party(table)])
    last = dict(pcs.values_list("pk", Subquery(turns.order_by("-seq").values("seq")[:1])))
    return {"waiting": min(party(table), key=lambda pc: last[pc.pk] or 0, default=None)}


LATEST = Fragment(
    "latest",
    "sessions/latest.html",
    {
        Roll: (),
        Seat: ("momentum",),
        Character: (),
        Campaign: ("tension", "suspense"),
        Pool: (),
        Threat: (),
    },
    _latest,
    personal=True,
)
CALLS = Fragment("calls", "sessions/calls.html", {Call: ()}, _calls, personal=True)
SESSION = Fragment(
    "session",
    "sessions/session_bar.html",
    {GameSession: ("", "removed", "stage", "title")},
    lambda table, viewer, row: {"session": session_in_progress(table)},
)
RECAP = Fragment(
    "recap",
    "sessions/recap.html",
    {
        GameSession: ("", "removed", "stage", "recap_open"),
        Attendance: (),
        Character: ("best_moment",),
    },
    _recap,
    personal=True,
)
COUNTERS = Fragment(
    "counters", "sessions/{game}/counters.html", {Campaign: ("suspense", "tension")}
)
SPOTLIGHT = Fragment(
    "spotlight", "sessions/spotlight.html", {Roll: ("",)}, _spotlight, kinds=(Kind.PLAY,)
)

RESHAPING: Watch = {
    Character: ("", "removed", "seat_id", "status", "name"),
    Campaign: ("name", "momentum_on", "slow_pace", "options", "shows_invite"),
}


def install(
    game: Game,
    *,
    sheet: Sequence[Fragment],
    party_card: Watch,
    opposition: Sequence[Fragment],
    stale_on: Watch,
) -> None:
    """`opposition` is what the GM has put into play, and `stale_on` the game's own reshaping."""
    stale = {
        model: (*RESHAPING.get(model, ()), *stale_on.get(model, ()))
        for model in {**RESHAPING, **stale_on}
    }

    def card(name: str) -> Fragment:
        template = f"sessions/{{game}}/{name.replace('-', '_')}.html"
        return Fragment(
            name, template, party_card, _about_character, lambda table, viewer, focus: party(table)
        )

    common, public_card = (SESSION, RECAP, COUNTERS, *opposition), card("party-card")
    live.register(game.key, "table", Screen((*common, *sheet, public_card, LATEST, CALLS), stale))
    live.register(
        game.key, "gm", Screen((*common, card("gm-card"), CALLS, SPOTLIGHT), stale, gm_only=True)
    )
    live.register(
        game.key, "display", Screen((*common, public_card, LATEST), stale, has_feed=False)
    )
