"""What both games do with foes: prepare one, bring it in, and show its move."""

from typing import Any

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.models import Kind
from rules.refusal import Refusal
from sessions.games import staging_of
from sessions.models import Prep, Stage, Threat
from sessions.rolls.actions import place
from sessions.rolls.records import MoveCard
from sessions.scenes.casting import bring_on, own_copy
from sessions.scenes.records import Member
from sessions.scenes.staging import Foe


def _bring(act: Act, prep: Prep, *, hidden: bool) -> None:
    if not prep.can_be_cast:
        raise Refusal("{name} is nothing that can enter a scene.", name=prep.name)
    bring_on(act, Member(text=prep.name, prep=prep.pk, stays_hidden=hidden))


@action(GMS)
def bring_into_scene(act: Act, prep: int, hidden: bool = False, revealed: bool = False) -> None:
    """Unless the GM says which, it arrives as secret as it was prepared."""
    prepared = act.get(Prep, prep)
    _bring(act, prepared, hidden=hidden or (prepared.hidden and not revealed))


@action(GMS)
def take_stock(act: Act, name: FilledName, bring: bool = False) -> None:
    """Make one of the game's ready-made foes the campaign's own."""
    if name not in staging_of(act.campaign).stock:
        raise Refusal("No ready-made foe is called “{name}”.", name=name)
    taken = next(
        (each for each in Prep.of(act.campaign).filter(name=name) if each.can_be_cast), None
    )
    if taken and not bring:
        raise Refusal("{name} is among your own already.", name=name)
    prep = taken or own_copy(act, name)
    if bring:
        _bring(act, prep, hidden=True)


def show_move(act: Act, foe: Foe, move: str, wording: str, /, **facts: Any) -> None:
    """Put a foe's move on the table, as a card that is as secret as the foe."""
    whose = {"threat" if isinstance(foe, Threat) else "pool": foe}
    place(act, "move", MoveCard(move=move), None, stage=Stage.PAST, **whose).seat = None
    act.log(Kind.PLAY, wording, about=foe, subject=foe, has_card=True, **facts)
