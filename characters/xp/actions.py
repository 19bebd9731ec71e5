"""The XP ledger. Every XP, from whatever source, passes through `grant`."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.models import Campaign, Kind
from campaigns.zones import Day
from characters.games import sheets_of
from characters.models import Award, Character
from characters.party import whole_party
from characters.xp.standing import Share, standing, total
from rules.refusal import Refusal
from rules.schema import Name

MAX_AWARD = 9999


def counts_xp(campaign: Campaign) -> bool:
    return sheets_of(campaign.game).counts_xp(campaign)


def check_counts_xp(campaign: Campaign) -> None:
    if not counts_xp(campaign):
        raise Refusal("This campaign uses milestones, so there is no XP. The GM levels the party.")


def grant(
    act: Act,
    character: Character,
    amount: int,
    kind: str,
    reason: str,
    session_number: int | None = None,
    *,
    on: date | None = None,
    grow: bool = True,
    withdraws: int | None = None,
) -> None:
    if abs(amount) > MAX_AWARD:
        raise Refusal("One award can be at most {most} XP.", most=MAX_AWARD)
    if grow and kind != Award.Kind.IMPORTED:
        check_counts_xp(act.campaign)
    check_affords(character, amount)
    act.add(
        Award(
            character=character,
            amount=amount,
            kind=kind,
            reason=reason,
            session_number=session_number,
            at=act.now,
            on=on,
            giver=act.seat,
            giver_name="" if act.seat else act.actor.name,
            withdraws_id=withdraws,
        )
    )
    move_xp(character, amount, grow=grow)


def check_affords(character: Character, amount: int) -> None:
    if character.xp + amount >= 0:
        return
    if spent := _spent(character):
        raise Refusal(
            "{name} has only {xp} XP, after spending {spent}. To take more, undo that in History.",
            name=character.name,
            xp=character.xp,
            spent=spent,
        )
    raise Refusal("{name} has only {xp} XP.", name=character.name, xp=character.xp)


def move_xp(character: Character, amount: int, *, grow: bool = True) -> None:
    """Keep the loaded total, and the sheet, in step with awards that came or went."""
    was = character.level
    character.xp += amount
    if grow and character.level != was:
        character.sheets.follow_level(character.record, was, character.level)


def take_back(
    act: Act, character: Character, share: Share, reason: str, amount: int | None = None
) -> None:
    """Withdraw so much of an award, or else all that stands of it."""
    taken, number = amount or share.xp, share.session_number
    grant(act, character, -taken, Award.Kind.CORRECTION, reason, number, withdraws=share.award)


def names(characters: Sequence[Character]) -> str:
    return ", ".join(character.name for character in characters)


@action(GMS)
def award_xp(
    act: Act,
    characters: Sequence[int],
    amount: int = 1,
    reason: Name = "",
    kind: Award.Kind = Award.Kind.BONUS,
    session_number: Annotated[int, Field(ge=0)] | None = None,
    on: Day | None = None,
) -> None:
    chosen = [act.get(Character, pk) for pk in dict.fromkeys(characters)]
    if not chosen or not amount:
        raise Refusal("Choose at least one character, and an amount other than 0.")
    if session_number and session_number > act.campaign.session_number:
        raise Refusal("Session {number} hasn’t been played yet.", number=session_number)
    kind = kind if amount > 0 else Award.Kind.CORRECTION
    reason = reason or str(Award.Kind(kind).label)
    for character in chosen:
        grant(act, character, amount, kind, reason, session_number, on=on)
    act.log(
        Kind.XP,
        gettext_noop("{who} gave {name} {amount} XP: {reason}")
        if amount > 0
        else gettext_noop("{who} took {amount} XP from {name}: {reason}"),
        about=chosen[0] if len(chosen) == 1 else None,
        name=names(chosen),
        amount=abs(amount),
        reason=reason,
    )


@action(GMS)
def withdraw(act: Act, award: int, reason: Name = "") -> None:
    given = act.get(Award, award)
    character, reason = act.get(Character, given.character_id), reason or "Withdrawn"
    own = Award.of(act.campaign).filter(character=character)
    if given.amount > 0:
        amount = total(share for share in standing(own) if share.award == given.pk)
    else:
        amount = 0 if own.filter(withdraws=given).exists() else given.amount
    if given.withdraws_id or not amount:
        raise Refusal("That award has been withdrawn already.")
    number = given.session_number
    grant(act, character, -amount, Award.Kind.CORRECTION, reason, number, withdraws=given.pk)
    wording = gettext_noop("{who} withdrew {amount} XP from {name}: {reason}")
    act.log(Kind.XP, wording, about=character, amount=amount, reason=reason)


@action(GMS)
def catch_up(act: Act, character: int) -> None:
    """Bring a character level with the least experienced of the others."""
    pc = act.get(Character, character)
    others = (_earned(other) for other in whole_party(act) if other is not pc)
    behind = min(others, default=0) - _earned(pc)
    if behind <= 0:
        raise Refusal("{name} is not behind the party.", name=pc.name)
    grant(act, pc, behind, Award.Kind.CATCH_UP, "Catching up with the party")
    act.log(Kind.XP, "{name} caught up by {amount} XP.", about=pc, amount=behind)


def _earned(pc: Character) -> int:
    """XP that went on a Level is experience still."""
    return pc.xp + _spent(pc)


def _spent(pc: Character) -> int:
    spent = pc.awards.filter(removed=False, kind=Award.Kind.SPENT)
    return -sum(spent.values_list("amount", flat=True))
