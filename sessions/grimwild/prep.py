"""What the GM prepares: monsters, battlegrounds, factions and crucibles."""

from collections.abc import Sequence
from typing import Literal

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.games import GRIMWILD
from rules.grimwild.challenges import Prepared
from rules.grimwild.crucibles import read_tables, roll_table
from rules.refusal import Refusal
from rules.schema import Note
from sessions.models import Prep
from sessions.rolls.actions import announce, place
from sessions.rolls.records import Draws
from sessions.scenes.casting import new_prep

PrepKind = Literal["monster", "battleground", "faction", "crucible"]


@action(GMS, GRIMWILD)
def prepare(act: Act, kind: PrepKind, name: FilledName, tables: Note = "") -> None:
    new_prep(act, kind, name, Prepared(tables=read_tables(tables)))


@action(GMS, GRIMWILD)
def roll_tables(act: Act, prep: int, faces: Sequence[int] = ()) -> None:
    prepared, dice = act.get(Prep, prep), act.throw(faces)
    tables = [table for table in prepared.typed(Prepared).tables if table.results]
    if not tables:
        raise Refusal("{name} has no table to roll yet.", name=prepared.name)
    draws = Draws(draws=[roll_table(table.results, dice, table.name) for table in tables])
    # A monster's table of ideas is part of the GM's half.
    secret = prepared.hidden or prepared.kind != Prep.Kind.CRUCIBLE
    row = place(act, "crucible", draws, hidden=secret, real_dice=bool(faces))
    announce(act, row, "{who} rolled on {table}", subject=prepared, table=prepared)
