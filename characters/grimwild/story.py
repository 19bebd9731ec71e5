"""Actions that shape the story, and the spark and story that they pay or cost."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.actions.momentum import own_seat
from campaigns.arguments import FilledSentence
from campaigns.games import GRIMWILD
from campaigns.log.sentences import clause, clauses
from campaigns.models import Kind
from characters.grimwild.sheets import own_sheet, settings_of
from characters.models import Character
from characters.party import whole_party
from rules import momentum
from rules.grimwild import uses
from rules.grimwild.creation import random_bond
from rules.grimwild.party import Party
from rules.grimwild.sheet import Arc, Bond, Buff, Sheet
from rules.refusal import Refusal
from rules.schema import Name, Sentence, find


def pay_spark(characters: Iterable[Character]) -> dict[str, object]:
    """Give each a spark, and say so as a fact for the log."""
    gained = {pc.name: uses.gain_spark(pc.typed(Sheet)) for pc in characters}
    takers, full = (", ".join(name for name in gained if gained[name] == count) for count in (1, 0))
    return clauses(
        takers and clause("(Spark for {takers}.)", takers=takers),
        full and clause("({full}: at 2 spark already.)", full=full),
    )


def pay_with_momentum(act: Act, pc: Character) -> None:
    if pc.seat_id is None:
        raise Refusal("{name} has no player, and so no Momentum.", name=pc.name)
    momentum.spend(own_seat(act, pc.seat_id))


@action(game=GRIMWILD)
def take_spark(act: Act, character: int) -> None:
    pc, _ = own_sheet(act, character)
    gained = uses.gain_spark(pc.typed(Sheet))
    act.log(
        Kind.SHEET,
        gettext_noop("{name} takes spark.")
        if gained
        else gettext_noop("{name} is at 2 spark already."),
        about=pc,
    )


@action(game=GRIMWILD)
def tangle(act: Act, character: int, text: Sentence = "") -> None:
    pc, _ = own_sheet(act, character)
    act.log(
        Kind.SHEET,
        "{name} is in a tangle. {text} {spark}",
        about=pc,
        text=text,
        spark=pay_spark([pc]),
    )


@action(game=GRIMWILD)
def spend_story(act: Act, character: int, text: Sentence = "", with_momentum: bool = False) -> None:
    pc, sheet = own_sheet(act, character)
    if with_momentum:
        pay_with_momentum(act, pc)
    else:
        uses.spend_story(sheet)
    wording = (
        gettext_noop("{name} spent Momentum as {story}. {text}")
        if with_momentum
        else gettext_noop("{name} spent {story}. {text}")
    )
    act.log(Kind.SHEET, wording, about=pc, text=text, story=sheet.book.story)


@action(game=GRIMWILD)
def set_bond(
    act: Act, character: int, toward: int, text: Name = "", vignette: Sentence = ""
) -> None:
    """A first bond pays nothing. A change pays spark to the PC that it points at."""
    pc, sheet = own_sheet(act, character)
    other = act.get(Character, toward)
    if other is pc:
        raise Refusal("A bond points at someone else.")
    if not text or settings_of(act.campaign).rules.random_feelings:
        text = random_bond(act.actor.dice)
    bond = next((bond for bond in sheet.bonds if bond.character == toward), None)
    if bond is None:
        sheet.bonds += [bond := Bond(target=other.name, character=toward)]
    was, bond.text = bond.text, text
    facts: dict[str, Any] = {"other": other, "text": text}
    if was and was != text and not sheet.builder_step:
        sheet.changed_course = True
        wording = gettext_noop("{name}’s bond toward {other} is now {text}. {vignette} {spark}")
        act.log(Kind.SHEET, wording, about=pc, vignette=vignette, spark=pay_spark([other]), **facts)
    elif was != text:
        act.log(
            Kind.SHEET, "{name}’s bond toward {other} is {text}.", about=pc, quiet=True, **facts
        )


@action(game=GRIMWILD)
def close_arc(act: Act, character: int, arc: str) -> None:
    pc, sheet = own_sheet(act, character)
    closed = _close(find(sheet.arcs, arc), [pc])
    act.log(
        Kind.SHEET,
        "{name} closed the arc “{arc}”. {spark}",
        about=pc,
        arc=closed,
        spark=pay_spark([pc]),
    )


@action(game=GRIMWILD)
def close_group_arc(act: Act, arc: str) -> None:
    """House rule: every PC takes the spark."""
    party = whole_party(act)
    closed = _close(find(act.campaign.typed(Party).arcs, arc), party)
    act.log(
        Kind.SHEET, "The party closed the arc “{arc}”. {spark}", arc=closed, spark=pay_spark(party)
    )


@action(game=GRIMWILD)
def give_buff(act: Act, character: int, to: int, text: FilledSentence, duration: Name = "") -> None:
    pc, _ = own_sheet(act, character)
    ally = act.get(Character, to)
    ally.typed(Sheet).buffs += [Buff(text=text, giver=pc.name, character=pc.pk, duration=duration)]
    act.log(Kind.SHEET, "{name} gave {ally} a buff: {text}", about=pc, ally=ally, text=text)


def _close(arc: Arc, characters: list[Character]) -> str:
    if arc.closed or not arc.text.strip():
        raise Refusal("That arc is closed already, or has no name yet.")
    arc.closed = True
    for pc in characters:
        pc.typed(Sheet).changed_course = True
    return arc.text
