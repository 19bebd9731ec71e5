"""The three live screens, and the fragments that both games have on them."""

from collections.abc import Sequence
from typing import Any

from campaigns import feed, live, markup
from campaigns.games import Game
from campaigns.live import Fragment, Screen, Watch
from campaigns.models import Campaign, Entry, Kind, Seat
from campaigns.prepared import prepared
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from characters.models import Character
from characters.party import characters, lookup, party
from sessions.cards import buttons, rolls_in_play
from sessions.games import PLAY
from sessions.models import Attendance, Call, GameSession, Pool, Roll, Threat
from sessions.records import Summons


def on_sheet(name: str, watch: Watch) -> Fragment:
    """A part of the sheet that a table screen has in focus."""

    def focused(table: Table, viewer: Viewer, focus: int | None) -> list[Character]:
        return list(filter(None, [lookup(table, focus)]))

    return Fragment(
        name,
        f"characters/{{game}}/{name}.html",
        watch,
        _about_character,
        focused,
        inputs=_character_inputs,
    )


@once
def _surroundings(table: Table) -> str:
    """What a sheet can show of the campaign and of the other characters."""
    campaign = table.campaign
    rules = (campaign.pk, campaign.edition, campaign.momentum_on, campaign.slow_pace, campaign.data)
    people = [(seat.pk, seat.name, seat.role, seat.removed) for seat in table.seats.values()]
    return repr(
        (rules, people, [(pc.pk, pc.name, pc.seat_id, pc.status) for pc in characters(table)])
    )


def _character_inputs(table: Table, character: Character) -> object:
    player = table.seats.get(character.seat_id or 0)
    own = table.remember(
        ("inputs", character), lambda: repr((character.data, character.portrait_id, character.xp))
    )
    return own, player and player.momentum, _surroundings(table)


def _about_character(table: Table, viewer: Viewer, character: Character) -> dict[str, Any]:
    player = table.seats.get(character.seat_id or 0)
    has_momentum = table.campaign.momentum_on and player and player.is_player
    return {"sheet": character.sheet, "player": player, "has_momentum": has_momentum}


def _latest(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The cards that wait on the viewer, and then the newest that they may see."""
    waiting = [roll.seq for roll in rolls_in_play(table) if _waits_on(table, roll, viewer)]
    known = {entry.seq: entry for entry in table.recent if entry.has_card and not entry.undone_by}
    if not any(map(viewer.sees, known.values())):
        cards = table.campaign.entries.filter(viewer.entries, has_card=True, undone_by=None)
        known |= {entry.seq: entry for entry in cards.order_by("-seq")[:1]}
    if not set(waiting) <= set(known):
        known = _entries_in_play(table) | known
    newest = max((seq for seq, entry in known.items() if viewer.sees(entry)), default=0)
    shown = sorted({newest, *waiting} & set(known), key=lambda seq: (seq not in waiting, -seq))
    entries = [known[seq] for seq in shown if viewer.sees(known[seq])]
    feed.cards.load(table, entries)
    return {"cards": [feed.article(table, viewer, entry, "latest") for entry in entries]}


@once
def _entries_in_play(table: Table) -> dict[int, Entry]:
    entries = feed.numbered(table.campaign.pk, *(roll.seq for roll in rolls_in_play(table)))
    return {entry.seq: entry for entry in entries}


def _waits_on(table: Table, roll: Roll, viewer: Viewer) -> bool:
    own = roll.seat_id is not None and roll.seat_id == viewer.seat_id
    return roll.card == "quarrel" or (own and bool(buttons(table, viewer, roll)))


def _calls(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    calls = []
    for call in table.rows(Call, viewer):
        pc, summons = lookup(table, call.character_id), call.typed(Summons)
        if not (pc or _threat_stands(table, viewer, summons.values.get("threat"))):
            continue
        if viewer.is_gm or (pc and pc.is_played_by(viewer)):
            values = {**summons.values, "call": call.pk}
            route, maker = (
                (PLAY[table.campaign.game].roll_route, pc.pk)
                if pc
                else ("threat-check", values.pop("threat"))
            )
            controls = [
                make(table.campaign.pk, route, maker, **values)
                for make in (markup.post, markup.opens)
            ]
            calls.append((call, pc, summons.label, *controls))
    return {"calls": calls}


def _threat_stands(table: Table, viewer: Viewer, pk: object) -> bool:
    return pk is not None and any(threat.pk == pk for threat in table.rows(Threat, viewer))


_open = prepared(lambda campaign: GameSession.of(campaign).filter(stage=GameSession.State.OPEN))
_attendance = prepared(lambda campaign, session: Attendance.of(campaign).filter(session=session))


@once
def session_in_progress(table: Table) -> GameSession | None:
    return next(iter(_open(table.campaign.pk)), None) if table.campaign.session_open else None


def _recap(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    session = session_in_progress(table)
    if session is None or session.number == 1 or not PLAY[table.campaign.game].has_recap:
        return {"session": session}
    known = table.remember(
        "attendance",
        lambda: {each.character_id: each for each in _attendance(table.campaign.pk, session.pk)},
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
    turns = table.campaign.spotlight
    return {"waiting": min(party(table), key=lambda pc: turns.get(str(pc.pk), 0), default=None)}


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
CALLS = Fragment(
    "calls",
    "sessions/calls.html",
    {Call: (), Character: ("name", "removed", "seat_id"), Threat: ("removed",)},
    _calls,
    personal=True,
)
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
        GameSession: ("", "removed", "stage", "recap_open", "previously"),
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
            name,
            template,
            party_card,
            _about_character,
            lambda table, viewer, focus: party(table),
            inputs=_character_inputs,
        )

    # The whole sheet changes only with the shape of the page, apart from the fragments in it.
    sheet = [*sheet, on_sheet("sheet", {}), on_sheet("controls", {Character: ("talents",)})]
    common, public_card = (SESSION, RECAP, COUNTERS, *opposition), card("party-card")
    live.register(game.key, "table", Screen((*common, *sheet, public_card, LATEST, CALLS), stale))
    live.register(
        game.key, "gm", Screen((*common, card("gm-card"), CALLS, SPOTLIGHT), stale, gm_only=True)
    )
    live.register(
        game.key, "display", Screen((*common, public_card, LATEST), stale, has_feed=False)
    )
