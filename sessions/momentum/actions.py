from campaigns.acting import Act, action
from campaigns.actions.momentum import own_seat, purse_of
from campaigns.models import Kind, Seat
from characters.models import Character
from characters.party import whole_party
from rules import momentum
from rules.refusal import Refusal
from rules.schema import Sentence
from sessions.models import Roll, Stage


def _is_overcome(person: Seat, party: list[Character]) -> bool:
    """Whether they have characters, and none who can act."""
    own = [pc for pc in party if pc.seat_id == person.pk]
    return bool(own) and all(pc.sheet.is_frozen for pc in own)


@action()
def spend_momentum(act: Act, seat: int, reason: Sentence = "") -> None:
    spender = own_seat(act, seat)
    if not act.viewer.is_gm and _is_overcome(spender, whole_party(act)):
        raise Refusal("Your character is Overcome. Your Momentum is kept for the next one.")
    momentum.spend(spender)
    act.log(Kind.MOMENTUM, "{name} spent 1 Momentum. {reason}", about=spender, reason=reason)


@action()
def support(act: Act, seat: int, to: int, in_reach: bool, roll: int | None = None) -> None:
    """Pass a point to another player, whose character sees or hears the giver's.

    Given on their `roll`, it is part of that beat.
    """
    giver, receiver = own_seat(act, seat), act.get(Seat, to)
    if not in_reach:
        raise Refusal("Support needs their character to see or hear yours. Tick the box if so.")
    party = whole_party(act)
    for person in (giver, receiver):
        if not person.is_gm and (not person.is_player or _is_overcome(person, party)):
            raise Refusal("{name} has no character who can take part in Support.", name=person.name)
    momentum.support(purse_of(act, giver.pk), purse_of(act, receiver.pk))
    helped = act.get(Roll, roll) if roll else None
    act.log(
        Kind.MOMENTUM,
        "{name} gave {receiver} 1 Momentum in Support.",
        about=giver,
        cause=helped.seq if helped and helped.stage == Stage.OPEN else None,
        receiver=receiver,
    )
