"""The XP ledger. Every XP, from whatever source, passes through `grant`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from django.db.models import Sum
from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import GMS, Act, action
from campaigns.models import Kind
from campaigns.refusals import Conflict
from characters.models import Award, Character
from characters.party import whole_party
from rules.refusal import Refusal
from rules.schema import Name, whole_number

MAX_AWARD = 9999


def grant(
    act: Act,
    character: Character,
    amount: int,
    kind: str,
    reason: str,
    session_number: int | None = None,
    *,
    at: datetime | None = None,
    grow: bool = True,
    withdraws: Award | None = None,
) -> None:
    if abs(amount) > MAX_AWARD:
        raise Refusal("One award can be at most {most} XP.", most=MAX_AWARD)
    if character.xp + amount < 0:
        raise Refusal("{name} has only {xp} XP.", name=character.name, xp=character.xp)
    was = character.level
    act.add(
        Award(
            character=character,
            amount=amount,
            kind=kind,
            reason=reason,
            session_number=session_number,
            at=at or act.now,
            giver=act.seat,
            giver_name="" if act.seat else act.actor.name,
            withdraws=withdraws,
        )
    )
    character.xp += amount
    if grow and character.level != was:
        character.sheets.follow_level(character.record, was, character.level)


def names(characters: Sequence[Character]) -> str:
    return ", ".join(character.name for character in characters)


def session_total(character: Character, session_number: int | None) -> int:
    """What a cell of the ledger shows. XP that was spent is no part of what a session gave."""
    awards = character.awards.filter(removed=False, session_number=session_number)
    total: int = awards.aggregate(xp=Sum("amount", default=0))["xp"]
    return total


@action(GMS)
def award_xp(
    act: Act,
    characters: Sequence[int],
    amount: int = 1,
    reason: Name = "",
    kind: Award.Kind = Award.Kind.BONUS,
    session_number: Annotated[int, Field(ge=1)] | None = None,
    at: datetime | None = None,
) -> None:
    chosen = [act.get(Character, pk) for pk in dict.fromkeys(characters)]
    if not chosen or not amount:
        raise Refusal("Choose at least one character, and an amount other than 0.")
    if session_number and session_number > act.campaign.session_number:
        raise Refusal("Session {number} hasn’t been played yet.", number=session_number)
    kind = kind if amount > 0 else Award.Kind.CORRECTION
    reason = reason or str(Award.Kind(kind).label)
    for character in chosen:
        grant(act, character, amount, kind, reason, session_number, at=at)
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
    if given.withdraws_id or given.withdrawals.filter(removed=False).exists():
        raise Refusal("That award has been withdrawn already.")
    character, reason = act.get(Character, given.character_id), reason or "Withdrawn"
    grant(
        act,
        character,
        -given.amount,
        Award.Kind.CORRECTION,
        reason,
        given.session_number,
        withdraws=given,
    )
    wording = gettext_noop("{who} withdrew {amount} XP from {name}: {reason}")
    act.log(Kind.XP, wording, about=character, amount=given.amount, reason=reason)


@action(GMS)
def correct_cell(act: Act, number: int, character: int, value: str, was: str | None = None) -> None:
    """Make a session's XP for one character come to `value`."""
    pc, wanted = act.get(Character, character), whole_number(value.strip() or 0)
    if not 1 <= number <= act.campaign.session_number:
        raise Refusal("Session {number} hasn’t been played yet.", number=number)
    held = session_total(pc, number)
    if held == wanted:
        return
    if was is not None and whole_number(was.strip() or 0) != held:
        raise Conflict(str(held))
    grant(act, pc, wanted - held, Award.Kind.CORRECTION, "Corrected in the ledger", number)
    wording = gettext_noop("{who} corrected session {number} for {name}: {before} → {after} XP.")
    act.log(Kind.XP, wording, about=pc, number=number, before=held, after=wanted)


@action(GMS)
def catch_up(act: Act, character: int) -> None:
    """Bring a character level with the least experienced of the others."""
    pc = act.get(Character, character)
    behind = min((other.xp for other in whole_party(act) if other is not pc), default=0) - pc.xp
    if behind <= 0:
        raise Refusal("{name} is not behind the party.", name=pc.name)
    grant(act, pc, behind, Award.Kind.CATCH_UP, "Catching up with the party")
    act.log(Kind.XP, "{name} caught up by {amount} XP.", about=pc, amount=behind)
