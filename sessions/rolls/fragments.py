"""Fragments about rolls: the latest, those called for, and who has waited longest for one."""

from typing import Any

from campaigns.live.fragments import Fragment
from campaigns.live.screens import screens_at
from campaigns.log import feed
from campaigns.models import Campaign, Entry, Kind, Seat
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.models import Character
from characters.party import lookup
from sessions.cycle.fragments import present
from sessions.games import session_rules
from sessions.models import Attendance, Call, GameSession, Pool, Roll, Threat
from sessions.rolls.cards import buttons, unfinished_rolls
from sessions.rolls.records import CalledRoll


def _latest(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The cards that wait on the viewer, and then the newest that they may see."""
    waiting = [roll.seq for roll in unfinished_rolls(table) if _waits_on(table, roll, viewer)]
    known = {entry.seq: entry for entry in table.recent if entry.has_card and not entry.undone_by}
    if not any(map(viewer.sees, known.values())):
        cards = table.campaign.entries.filter(viewer.entries, has_card=True, undone_by=None)
        known |= {entry.seq: entry for entry in cards.order_by("-seq")[:1]}
    if not set(waiting) <= set(known):
        known = _unfinished_entries(table) | known
    newest = max((seq for seq, entry in known.items() if viewer.sees(entry)), default=0)
    shown = sorted({newest, *waiting} & set(known), key=lambda seq: (seq not in waiting, -seq))
    entries = [known[seq] for seq in shown if viewer.sees(known[seq])]
    screens_at(table).cards.load(table, entries)
    return {"cards": [feed.article(table, viewer, entry, "latest") for entry in entries]}


@once
def _unfinished_entries(table: Table) -> dict[int, Entry]:
    entries = feed.numbered(table, *(roll.seq for roll in unfinished_rolls(table)))
    return {entry.seq: entry for entry in entries}


def _waits_on(table: Table, roll: Roll, viewer: Viewer) -> bool:
    own = roll.seat_id is not None and roll.seat_id == viewer.seat_id
    return roll.card == "quarrel" or (own and bool(buttons(table, viewer, roll)))


def _calls(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    calls = []
    for call in table.rows(Call, viewer):
        pc, called = lookup(table, call.character_id), call.typed(CalledRoll)
        if not (pc or _threat_stands(table, viewer, called.values.get("threat"))):
            continue
        if viewer.is_gm or (pc and pc.is_played_by(viewer)):
            values = {**called.values, "call": call.pk}
            route, maker = (
                (session_rules(table.campaign.game).roll_route, pc.pk)
                if pc
                else ("threat-check", values.pop("threat"))
            )
            controls = [
                make(table.campaign.pk, route, maker, **values)
                for make in (markup.post, markup.opens)
            ]
            calls.append((call, pc, called.label, *controls))
    return {"calls": calls}


def _threat_stands(table: Table, viewer: Viewer, pk: object) -> bool:
    return pk is not None and any(threat.pk == pk for threat in table.rows(Threat, viewer))


def _spotlight(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The PC who has gone longest without a roll, or a move that turned to them."""
    turns = table.campaign.spotlight
    here = (pc for pc, _attendance in present(table))
    return {"waiting": min(here, key=lambda pc: turns.get(str(pc.pk), 0), default=None)}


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
SPOTLIGHT = Fragment(
    "spotlight",
    "sessions/spotlight.html",
    {Roll: ("",), Attendance: (), GameSession: ("", "removed", "stage")},
    _spotlight,
    kinds=(Kind.PLAY,),
)
