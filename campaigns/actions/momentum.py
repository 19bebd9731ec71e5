"""What both games do with Momentum and Tension, away from any roll."""

from campaigns.acting import Act
from campaigns.models import Campaign, Role, Seat
from campaigns.refusals import Forbidden
from campaigns.table import Table
from rules import momentum
from rules.momentum import Purse
from rules.refusal import Refusal


def _purse(campaign: Campaign, seat: Seat | None) -> Purse:
    """A player pays in Momentum. Whatever the GM runs pays in Tension."""
    return seat if seat and seat.role != Role.GM else campaign


def purse_of(act: Act, seat_id: int | None) -> Purse:
    return _purse(act.campaign, act.find(Seat, seat_id))


def purse_at(table: Table, seat_id: int | None) -> Purse:
    return _purse(table.campaign, table.seats.get(seat_id or 0))


def players(act: Act) -> list[Seat]:
    return act.all(Seat.of(act.campaign).filter(role=Role.PLAYER))


def reset_for_session(act: Act) -> None:
    if act.campaign.momentum_on and act.campaign.shared.options.pool_reset == "each_session":
        act.campaign.tension = momentum.STARTING_TENSION
        for seat in players(act):
            seat.momentum = momentum.STARTING_MOMENTUM


def own_seat(act: Act, seat_id: int) -> Seat:
    seat = act.get(Seat, seat_id)
    if not seat.is_held_by(act.viewer):
        raise Forbidden("Players spend only their own Momentum.")
    if not act.campaign.momentum_on:
        raise Refusal("This table plays without Momentum.")
    return seat
