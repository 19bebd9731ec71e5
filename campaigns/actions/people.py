"""Who sits at the table. All of it concerns access, so none of it can be undone."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.acting import EVERYONE, GMS, UNSAID, Act, action
from campaigns.arguments import FilledName
from campaigns.models import Audience, Kind, Role, Seat
from campaigns.models.campaign import new_token
from campaigns.refusals import Missing
from rules.refusal import Refusal

MAX_SEATS = 100


def _log(act: Act, wording: str, **facts: Any) -> None:
    act.log(Kind.PEOPLE, wording, undoable=False, **facts)


def seat_user(act: Act, name: str, role: str, user_id: int | None) -> Seat:
    """Give someone a seat: their old one if they had left. One without a user waits for a claim."""
    seats = act.all(Seat.objects.filter(campaign=act.campaign))
    own = next((seat for seat in seats if user_id and seat.user_id == user_id), None)
    if own and not own.removed:
        return own
    if sum(not seat.removed for seat in seats) >= MAX_SEATS:
        raise Refusal("This campaign is full: it has {most} seats.", most=MAX_SEATS)
    if own:
        own.removed, own.role = False, role
        return own
    token = "" if user_id else new_token()
    return act.add(
        Seat(name=name, role=role, user_id=user_id, claim_token=token, seen_seq=act.campaign.seq)
    )


@action(GMS)
def add_seat(
    act: Act, name: FilledName, role: Role = Role.PLAYER, user_id: int | None = None
) -> None:
    seat = seat_user(act, name, role, user_id)
    _log(
        act,
        gettext_noop("{who} gave {person} a seat as {role}."),
        person=seat,
        role=Role(seat.role).label,
    )


@action(GMS)
def join(act: Act, token: str, name: FilledName, user_id: int, spectator: bool = False) -> None:
    if not token or token != act.campaign.invite_token:
        raise Missing
    seat = seat_user(act, name, Role.SPECTATOR if spectator else Role.PLAYER, user_id)
    _log(act, gettext_noop("{name} joined the table."), name=seat)


@action(GMS, when_closed=True)
def claim_seat(act: Act, token: str, user_id: int) -> None:
    seats = act.all(Seat.objects.filter(campaign=act.campaign))
    seat = next((each for each in seats if token and each.claim_token == token), None)
    if seat is None or seat.removed or seat.has_password:
        raise Missing
    wording = (
        gettext_noop("{name} took their seat on a new device.")
        if seat.user_id
        else gettext_noop("{name} joined the table.")
    )
    _move_seat(act, seat, user_id)
    _log(act, wording, name=seat)


@action(GMS, when_closed=True)
def ask_for_seat(act: Act, token: str, seat: int, user_id: int) -> None:
    """Someone with the invite says that a seat is theirs. It opens nothing until a GM agrees."""
    if not token or token != act.campaign.invite_token:
        raise Missing
    target = act.get(Seat, seat)
    if target.is_asked_for and target.asker_id == user_id:
        return
    for other in act.all(Seat.of(act.campaign).filter(asker=user_id)):
        other.asker_id = None
    target.asker_id, target.asked_at = user_id, act.now
    wording = gettext_noop("Someone asked for the seat of {person}.")
    _log(act, wording, person=target, audience=Audience.GMS, quiet=True)


@action(GMS, when_closed=True)
def answer_asker(act: Act, seat: int, asker: int, let_in: bool) -> None:
    """Only the seat moves, so whoever is let in reaches no account and no other campaign."""
    target = act.get(Seat, seat)
    if not target.is_asked_for or target.asker_id != asker:
        raise Refusal("That device is no longer asking for this seat.")
    if not let_in:
        target.asker_id = None
        wording = gettext_noop("{who} turned down a request for the seat of {person}.")
        _log(act, wording, person=target, audience=Audience.GMS, quiet=True)
        return
    if target is act.seat:
        raise Refusal("That is your own seat. Add the device under Your account instead.")
    _move_seat(act, target, asker)
    _log(act, gettext_noop("{who} let {person} back into their seat."), person=target)


def _move_seat(act: Act, seat: Seat, user_id: int) -> None:
    for other in act.all(Seat.objects.filter(campaign=act.campaign)):
        if other.user_id == user_id and other is not seat:
            if not other.removed:
                raise Refusal("You sit at this table as {name} already.", name=other.name)
            other.user_id = None
            _log(act, UNSAID, quiet=True)
    seat.user_id, seat.claim_token, seat.calendar_token = user_id, "", ""
    seat.asker_id = None


@action(GMS, when_closed=True)
def offer_seat(act: Act, seat: int, on: bool = True) -> None:
    """Make, or withdraw, the one-time link by which a guest gets back to their seat."""
    target = act.get(Seat, seat)
    if on and target.has_password:
        raise Refusal(
            "{name} has a password. If it is forgotten, they can ask for their seat on the "
            "invite page.",
            name=target.name,
        )
    target.claim_token = new_token() if on else ""
    wording = (
        gettext_noop("{who} made a sign-in link for {person}.")
        if on
        else gettext_noop("{who} withdrew the link for {person}.")
    )
    _log(act, wording, person=target, quiet=True)


@action(GMS)
def change_role(act: Act, seat: int, role: Role) -> None:
    target = act.get(Seat, seat)
    if target.role != role:
        _check_not_last_gm(act, target)
        target.role = role
        _log(act, gettext_noop("{who} made {person} a {role}."), person=target, role=role.label)


@action(GMS)
def hand_over(act: Act, seat: int) -> None:
    heir = act.get(Seat, seat)
    if heir is act.seat or heir.user_id is None:
        raise Refusal("Hand the campaign to someone else who has taken their seat.")
    heir.role = Role.GM
    if act.seat:
        act.seat.role = Role.PLAYER
    _log(act, gettext_noop("{who} handed the campaign to {person}."), person=heir)


@action(GMS, when_closed=True)
def remove_seat(act: Act, seat: int) -> None:
    target = act.get(Seat, seat)
    _vacate(act, target)
    _log(act, gettext_noop("{who} removed {person} from the table."), person=target)


@action(EVERYONE, when_closed=True)
def leave(act: Act) -> None:
    _vacate(act, act.get(Seat, act.actor.seat_id))
    _log(act, gettext_noop("{who} left the table."))


@action(GMS, when_closed=True)
def forget(act: Act, seat: int) -> None:
    """Their account is being deleted. The seat stays, under a neutral name."""
    target = act.get(Seat, seat, removed=True)
    if act.campaign.is_open:
        _check_not_last_gm(act, target)
    target.name, target.user_id, target.removed = _("A former member"), None, True
    target.claim_token = target.calendar_token = ""
    _log(act, gettext_noop("{person} deleted their account."), person=target)


@action(EVERYONE)
def rename_self(act: Act, name: FilledName) -> None:
    act.get(Seat, act.actor.seat_id).name = name
    _log(act, gettext_noop("{who} changed their name."), quiet=True)


@action(GMS, when_closed=True)
def set_invite(act: Act, on: bool) -> None:
    for seat in act.all(Seat.of(act.campaign).filter(asker__isnull=False)):
        seat.asker_id = None
    act.campaign.invite_token = new_token() if on else ""
    _log(
        act,
        gettext_noop("{who} made a new invite link.")
        if on
        else gettext_noop("{who} turned the invite link off."),
        quiet=True,
    )


@action(GMS, when_closed=True)
def set_display(act: Act, on: bool) -> None:
    act.campaign.display_token = new_token() if on else ""
    _log(
        act,
        gettext_noop("{who} made a new display link.")
        if on
        else gettext_noop("{who} revoked the display link."),
        quiet=True,
    )


def _vacate(act: Act, seat: Seat) -> None:
    _check_not_last_gm(act, seat)
    seat.removed, seat.claim_token, seat.calendar_token = True, "", ""
    seat.asker_id = None


def is_only_gm(seat: Seat) -> bool:
    others = Seat.of(seat.campaign).filter(role=Role.GM, user__isnull=False).exclude(pk=seat.pk)
    return bool(seat.is_gm and seat.user_id and not seat.removed and not others.exists())


def _check_not_last_gm(act: Act, seat: Seat) -> None:
    if is_only_gm(seat):
        raise Refusal(
            "{name} is the last GM of {campaign}. Hand it over first, or delete it.",
            name=seat.name,
            campaign=act.campaign.name,
        )


@action(GMS)
def reassign_seat(act: Act, seat: int, name: FilledName, user_id: int | None) -> None:
    """For the admin panel: say who sits here."""
    target = act.get(Seat, seat)
    if user_id is None:
        _check_not_last_gm(act, target)
    elif Seat.objects.filter(campaign=act.campaign, user_id=user_id).exclude(pk=seat).exists():
        raise Refusal("That user has had another seat here. Add them on a new line instead.")
    if target.user_id != user_id:
        target.calendar_token = ""
    target.name, target.user_id = name, user_id
    target.claim_token = "" if user_id else target.claim_token or new_token()
    _log(act, gettext_noop("{who} changed the seat of {person}."), person=target)
