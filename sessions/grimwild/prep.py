"""What the GM prepares: monsters, battlegrounds, factions and crucibles."""

from collections.abc import Sequence

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.refusals import checking_input
from rules.grimwild.challenges import Prepared, bring_in
from rules.grimwild.crucibles import read_tables, roll_table
from rules.refusal import Refusal
from rules.schema import Note
from sessions.grimwild.pools import new_pool
from sessions.models import Prep
from sessions.rolls.actions import announce, place
from sessions.rolls.records import Draws


@action(GMS, GRIMWILD)
def prepare(act: Act, kind: str, name: FilledName, tables: Note = "") -> None:
    prep = Prep(kind=kind, name=name, hidden=True)
    prep.record = Prepared(tables=read_tables(tables))
    act.log(Kind.PLAY, "{who} prepared {name}.", about=act.add(prep), subject=prep, quiet=True)


@action(GMS, GRIMWILD)
def bring_into_scene(act: Act, prep: int, hidden: bool = False) -> None:
    prepared = act.get(Prep, prep)
    cause = None
    # A part's moves and traits are typed a line each, and only now held to a line's length.
    with checking_input("a line"):
        parts = bring_in(prepared.name, prepared.typed(Prepared))
    for part in parts:
        pool = new_pool(
            act,
            part.name,
            part.kind,
            part.dice,
            part.challenge,
            suspense=part.suspense,
            hidden=hidden,
            picture_id=prepared.picture_id,
        )
        entry = act.log(
            Kind.PLAY, "{name} enters the scene.", about=pool, subject=pool, cause=cause
        )
        cause = cause or entry.seq


@action(GMS, GRIMWILD)
def roll_tables(act: Act, prep: int, faces: Sequence[int] = ()) -> None:
    prepared, dice = act.get(Prep, prep), act.throw(faces)
    tables = [table for table in prepared.typed(Prepared).tables if table.results]
    if not tables:
        raise Refusal("{name} has no table to roll yet.", name=prepared.name)
    draws = Draws(draws=[roll_table(table.results, dice, table.name) for table in tables])
    row = place(act, "crucible", draws, hidden=prepared.hidden, real_dice=bool(faces))
    announce(act, row, "{who} rolled on {table}", subject=prepared, table=prepared)
