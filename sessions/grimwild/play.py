"""The fragments of a Grimwild player's turn: who they are, their aim, their moves, their help."""

from typing import Any

from django.db.models import Q

from campaigns.models import Kind as Log
from campaigns.models import Seat
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.grimwild.game import xp_rows
from characters.models import Character
from characters.party import lookup, own_characters, party
from rules.grimwild import advancement, endings, wards
from rules.grimwild.assisting import lent_by
from rules.grimwild.rolls import quarries
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Kind
from sessions.cycle.fragments import COMINGS, present
from sessions.grimwild.own_moves import move_buttons, reserves, swap_buttons
from sessions.models import Call, Pool, Roll
from sessions.rolls.cards import last_roll
from sessions.rolls.records import CalledRoll
from sessions.table.fragments import on_play


def next_level(pc: Character) -> advancement.Row | None:
    rows = xp_rows(pc.campaign, pc.xp)
    return next((row for row in rows if row.level == pc.level + 1), None)


def _xp_row(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    row = next_level(pc)
    filled = row.boxes.count(advancement.Box.FILLED) if row else 0
    return {"xp_row": row, "filled": filled}


_ACTIONS = Q(card="roll", data__request__kind=Kind.ACTION.value)


def _is_action(roll: Roll) -> bool:
    return roll.card == "roll" and roll.data["request"]["kind"] == Kind.ACTION


def _aim(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    """What the PC's last action was aimed at stays picked."""
    pools = [pool for pool in table.rows(Pool, viewer) if pool.can_be_aimed_at and not pool.hidden]
    return {"pools": pools, "last": last_roll(table, pc, _ACTIONS, _is_action) if pools else None}


def _edges(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    named = quarries([each.typed(Sheet) for each in party(table)])
    return {"panache": pc.typed(Sheet).tracker("panache"), "quarries": named}


def _turn(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    sheet = pc.typed(Sheet)
    return {
        "moves": move_buttons(pc, party(table)),
        "core": next((talent for talent in sheet.talents if talent.core), None),
        "reserves": reserves(pc),
        "blows": [
            (
                blow,
                [(each, each.tracker(each.key)) for each in wards.wards_against(sheet, blow)],
                swap_buttons(pc, blow, party(table)),
            )
            for blow in wards.waiting(sheet)[:1]
        ],
        "faces_death": endings.faces_death(sheet),
        "owes_dropped_roll": wards.owes_dropped_roll(sheet),
    }


def _friends(table: Table, viewer: Viewer, pc: Character) -> dict[str, Any]:
    friends = [friend for friend, _attendance in present(table) if friend != pc]
    return {"friends": [(each, lent_by(each.typed(Sheet), pc.pk)) for each in friends]}


def assist_call(table: Table, viewer: Viewer, call: Call) -> str:
    leader, own = lookup(table, call.character_id), own_characters(table, viewer)
    kind = Kind(str(call.typed(CalledRoll).values.get("kind", Kind.ACTION)))
    if not (leader and own) or kind.family is Kind.STORY or lent_by(leader.typed(Sheet), own[0].pk):
        return ""
    return markup.post(table.campaign.pk, "assist", own[0].pk, to=leader.pk)


FRAGMENTS = (
    on_play("play", {}),
    on_play(
        "head",
        {
            Character: ("spark", "story", "talents", "portrait_id", "builder_step", "path"),
            Seat: ("momentum",),
        },
        _xp_row,
    ),
    on_play(
        "aim",
        {Character: ("spark",), Pool: (), Roll: ("removed", "hidden")},
        _aim,
        kinds=(Log.ROLL,),
    ),
    on_play(
        "turn",
        {
            Character: (
                *("stats", "marks", "bloodied", "rattled", "dropped", "vexed", "conditions"),
                *("blows", "stays_down", "rolled_for_drop", "setups", "talents", "arcana"),
                *("shape", "desperate", "retiring", "regenerating"),
            )
        },
        _turn,
    ),
    on_play("edges", {}, _edges, watch_others={Character: ("talents", "status", "removed")}),
    on_play("friends", {}, _friends, watch_others={Character: ("setups",), **COMINGS}),
)
