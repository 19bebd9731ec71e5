"""Fragments about rolls: the latest, those called for, and who has waited longest for one."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet, Subquery

from campaigns.live.fragments import Fragment
from campaigns.log import feed, sentences
from campaigns.models import Campaign, Entry, Kind, Seat
from campaigns.prepared import prepared
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.models import Character
from characters.party import lookup
from sessions.cycle.fragments import present, session_in_progress
from sessions.games import card_of, session_rules
from sessions.models import Attendance, Call, GameSession, Pool, Roll, Threat
from sessions.rolls.cards import draw_offers, kept_face, own_buttons, unfinished_rolls
from sessions.rolls.records import CalledRoll

MAX_WAITING = 3  # on Play at once. Older ones come up as these are answered.


def _latest(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """The beat whose dice last fell, and a line for each other roll that waits on the viewer."""
    rolls = [roll for roll in unfinished_rolls(table) if _waits_on(table, roll, viewer)]
    entries = {each.seq: each for each in _cards(table, viewer, [roll.seq for roll in rolls])}
    session = session_in_progress(table)
    since = (session and session.start_seq) or 0  # a session starts with a clear table
    rolled = [each for each in entries.values() if each.seq > since and _moves_dice(each, viewer)]
    last = sorted(rolled, key=lambda entry: entry.seq)[-1:]
    # A reroll is bookkeeping on its card, which stands in for it.
    cards = [
        feed.numbered(table, each.cause)[0] if each.quiet and each.cause else each for each in last
    ]
    newest = feed.places(table, viewer, cards)
    shown = {entry.seq for entry in newest}
    others = [
        (roll, entry)
        for roll in sorted(rolls, key=lambda roll: (not card_of(roll).is_shared, -roll.seq))
        if viewer.sees(entry := entries[roll.seq]) and not shown & {entry.seq, entry.beat}
    ]
    waiting = [
        {
            "seq": roll.seq,
            "what": sentences.as_html(entry, table.seats),
            "owed": card_of(roll).owed(roll),
            "holds_up_others": card_of(roll).is_shared,
            "face": kept_face(table, viewer, roll),
            "offers": draw_offers(roll.seq, *own_buttons(table, viewer, roll)),
        }
        for roll, entry in others[:MAX_WAITING]
    ]
    return {"cards": feed.beats(table, viewer, newest, "latest").values(), "waiting": waiting}


# They have no card of their own, and bring their beat's back to the top.
_RETURNS = ("reroll", "use_late", "answer_quarrel", "join_quarrel", "roll_quarrel", "narrate")
_MOVES_DICE = Q(has_card=True) | Q(holds_dice=True, beat__isnull=False, action__in=_RETURNS)


def _moves_dice(entry: Entry, viewer: Viewer) -> bool:
    returns = entry.holds_dice and entry.beat and entry.action in _RETURNS
    return bool(entry.has_card or returns) and viewer.sees(entry) and not entry.undone_by


@prepared
def _last_card_and(campaign: int, role: str, seat_id: int | None, *seqs: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign)
    seen = entries.filter(Viewer(role, seat_id).entries, _MOVES_DICE, undone_by=None)
    return entries.filter(seq__in=[Subquery(seen.order_by("-seq").values("seq")[:1]), *seqs])


def _cards(table: Table, viewer: Viewer, seqs: list[int]) -> list[Entry]:
    """These entries, and the newest card that the viewer sees."""
    if seen := next((each for each in reversed(table.recent) if _moves_dice(each, viewer)), None):
        return [seen, *feed.numbered(table, *seqs)]
    return _last_card_and(table.campaign.pk, viewer.role, viewer.seat_id, *seqs)


def _waits_on(table: Table, roll: Roll, viewer: Viewer) -> bool:
    own = roll.seat_id is not None and roll.seat_id == viewer.seat_id
    # A card that outlasts other rolls, such as a quarrel, is anyone's who has a part in it.
    return (own or card_of(roll).lapse is None) and bool(own_buttons(table, viewer, roll))


def open_calls(table: Table, viewer: Viewer) -> Iterator[tuple[Call, Character | None]]:
    """Each with whose it is. A Threat's has no character."""
    for call in table.rows(Call, viewer):
        pc = lookup(table, call.character_id)
        if pc or _threat_stands(table, viewer, call.typed(CalledRoll).values.get("threat")):
            yield call, pc


def _calls(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    calls, rules = [], session_rules(table.campaign.game)
    for call, pc in open_calls(table, viewer):
        called = call.typed(CalledRoll)
        shown: dict[str, Any] = {"call": call, "character": pc, "label": called.label}
        shown["target"] = _target(table, viewer, called.values.get("pool"))
        if viewer.is_gm or (pc and pc.is_played_by(viewer)):
            values = {**called.values, "call": call.pk}
            route, maker = (
                (rules.roll_route, pc.pk) if pc else ("threat-check", values.pop("threat"))
            )
            rolls, adjusts = (
                make(table.campaign.pk, route, maker, **values)
                for make in (markup.post, markup.opens)
            )
            if pc and called.score and rules.score_route:
                shown["score"] = markup.route(
                    table.campaign.pk, rules.score_route, pc.pk, called.score
                )
            instead = rules.instead_of_call(table, call)
            calls.append(shown | {"rolls": rolls, "adjusts": adjusts, "instead": instead})
        elif pc and (assists := rules.assist_call(table, viewer, call)):
            calls.append(shown | {"assists": assists})
    return {"calls": calls}


def _target(table: Table, viewer: Viewer, pk: int | None) -> Pool | None:
    pools = table.rows(Pool, viewer) if pk else []
    return next((pool for pool in pools if pool.pk == pk and pool.can_be_aimed_at), None)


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
        GameSession: ("", "removed", "stage"),
    },
    _latest,
    kinds=(Kind.ROLL, Kind.UNDO),
    personal=True,
)
CALLS = Fragment(
    "calls",
    "sessions/calls.html",
    {
        Call: (),
        Character: ("name", "removed", "seat_id", "setups", "unplaced_stress"),
        Threat: (),
        Pool: (),
    },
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
