from campaigns.acting import Act, action
from campaigns.actions.momentum import own_seat, purse_of
from campaigns.models import Kind, Seat
from characters.party import whole_party
from rules import momentum
from rules.refusal import Refusal
from sessions.models import Roll, Stage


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
        own = [pc for pc in party if pc.seat_id == person.pk]
        if not person.is_gm and (
            not person.is_player or (own and all(pc.sheet.is_frozen for pc in own))
        ):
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
