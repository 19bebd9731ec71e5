"""The next game: when and where it is, and who is coming."""

from datetime import time
from typing import Annotated

from django.utils.translation import gettext_noop
from pydantic import Field

from campaigns.acting import EVERYONE, GMS, Act, action
from campaigns.models import Audience, Kind
from campaigns.models.campaign import new_token
from campaigns.refusals import Missing
from campaigns.zones import Day, Lately, zone_named
from rules.refusal import Refusal
from rules.schema import Name, Sentence
from sessions.models import Answer, GameSession
from sessions.scenes.order import holding_scenes
from sessions.schedule.repeating import MAX_WEEKS, call_off, keep_planned, repeat_from, set_when

ANSWERS = {
    Answer.Is.IN: gettext_noop("{who} is coming to {name}."),
    Answer.Is.MAYBE: gettext_noop("{who} may come to {name}."),
    Answer.Is.OUT: gettext_noop("{who} can’t come to {name}."),
}


@action(GMS)
def plan_session(
    act: Act,
    title: Name = "",
    at: Lately | None = None,
    session: int | None = None,
    on: Day | None = None,
    place: Sentence | None = None,
    every: Annotated[int, Field(ge=0, le=MAX_WEEKS)] | None = None,
    hide_title: bool = False,
    time_zone: str = "",
) -> None:
    """With `every`, so many weeks, the nights after it follow this one. 0 ends the repeat."""
    planned = (
        act.get(GameSession, session) if session else holding_scenes(act) or act.add(GameSession())
    )
    is_coming, was = planned.stage == GameSession.State.PLANNED, planned.day
    if time_zone:
        _set_zone(act, time_zone)
    planned.title, planned.secret_title = ("", title) if hide_title and is_coming else (title, "")
    planned.place = planned.place if place is None else place
    set_when(act, planned, at, on)
    if every and not planned.day:
        raise Refusal("Give the first night a date, so that it can repeat.")
    if every is not None and is_coming:
        repeat_from(act, planned, every, was)
    if act.changed:
        wording = (
            gettext_noop("{who} changed {name}.")
            if session
            else gettext_noop("{who} planned {name}.")
        )
        act.log(Kind.SESSION, wording, about=planned)


@action(GMS)
def cancel_session(act: Act, session: int) -> None:
    planned = act.get(GameSession, session)
    if planned.stage != GameSession.State.PLANNED:
        raise Refusal("Only a session that hasn’t started can be cancelled.")
    call_off(act, planned)
    keep_planned(act)
    act.log(Kind.SESSION, "{who} cancelled {name}.", about=planned)


@action()
def answer(act: Act, session: int, says: Answer.Is) -> None:
    planned = act.get(GameSession, session)
    if planned.stage != GameSession.State.PLANNED:
        raise Refusal("That session has started already.")
    if act.seat is None:
        raise Missing
    given = act.all(Answer.of(act.campaign).filter(session=planned, seat=act.seat))
    own = given[0] if given else act.add(Answer(session=planned, seat=act.seat, says=says))
    own.says = says
    if act.changed:
        act.log(Kind.SESSION, ANSWERS[says], about=planned, quiet=True)


@action(GMS)
def set_zone(act: Act, zone: str) -> None:
    _set_zone(act, zone)
    if act.changed:
        act.log(Kind.SESSION, "{who} set the time zone to {zone}.", zone=zone, quiet=True)


def _set_zone(act: Act, zone: str) -> None:
    campaign = act.campaign
    # The first release kept a bare date as noon on the server, which is another day in some zones.
    for session in act.all(GameSession.of(campaign).filter(at__isnull=False, start_seq=None)):
        is_noon = session.at and session.at.astimezone(campaign.zone).time() == time(12)
        if is_noon and session.number and not campaign.time_zone:
            session.on, session.at = session.day, None
    campaign.time_zone = zone_named(zone).key


@action(EVERYONE, when_closed=True)
def set_calendar(act: Act, on: bool) -> None:
    """Make a new private address for one's calendar, which ends the old one, or only end it."""
    if act.seat is None:
        raise Missing
    act.seat.calendar_token = new_token() if on else ""
    wording = (
        gettext_noop("{who} made an address for their calendar.")
        if on
        else gettext_noop("{who} revoked the address of their calendar.")
    )
    act.log(Kind.SESSION, wording, audience=Audience.SEAT, quiet=True, undoable=False)
