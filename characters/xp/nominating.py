"""A player puts a friend's moment forward, and a GM grants the bonus or lets it pass."""

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName
from campaigns.models import Audience, Kind
from campaigns.refusals import Forbidden, Missing
from characters.models import Award, Character, Nomination
from characters.models.xp import MAX_WAITING
from characters.xp.actions import check_counts_xp, grant
from rules.refusal import Refusal


@action()
def nominate(act: Act, character: int, reason: FilledName) -> None:
    pc, seat = act.get(Character, character), act.seat
    if seat is None:
        raise Missing
    check_counts_xp(act.campaign)
    if pc.seat_id == seat.pk:
        raise Refusal("Nominate a friend, and leave your own moments to them.")
    own = Nomination.waiting(act.campaign).filter(seat=seat)
    if own.filter(character=pc, reason=reason).exists():
        raise Refusal("You have nominated {name} for that already.", name=pc.name)
    if own.count() >= MAX_WAITING:
        raise Refusal("{most} of your nominations are waiting for the GM.", most=MAX_WAITING)
    number = act.campaign.session_number or None
    act.add(Nomination(character=pc, seat=seat, reason=reason, session_number=number))
    act.log(Kind.XP, "{who} nominated {name} for a bonus: {reason}", about=pc, reason=reason)


def _waiting(act: Act, nomination: int) -> Nomination:
    found = act.get(Nomination, nomination, removed=True)
    if found.removed:
        raise Refusal("That nomination has been answered already.")
    return found


def pay_nomination(act: Act, nomination: Nomination, session_number: int | None) -> Character:
    pc = act.get(Character, nomination.character_id)
    grant(act, pc, 1, Award.Kind.BONUS, nomination.reason, session_number)
    nomination.removed = True
    return pc


@action(GMS)
def grant_nomination(act: Act, nomination: int) -> None:
    named = _waiting(act, nomination)
    pc = pay_nomination(act, named, named.session_number)
    act.log(
        Kind.XP, "{who} gave {name} {amount} XP: {reason}", about=pc, amount=1, reason=named.reason
    )


@action()
def drop_nomination(act: Act, nomination: int) -> None:
    """Nobody is told that their moment was passed over."""
    named = _waiting(act, nomination)
    if not act.viewer.is_gm and named.seat_id != act.viewer.seat_id:
        raise Forbidden("Only whoever made a nomination, or a GM, can drop it.")
    named.removed = True
    act.log(
        Kind.XP,
        "{who} dropped a nomination of {name}: {reason}",
        about=act.get(Character, named.character_id),
        audience=Audience.GMS if act.viewer.is_gm else Audience.SEAT,
        quiet=True,
        reason=named.reason,
    )
