"""A game that repeats. Its next few nights are sessions like any other, to skip or to move."""

from datetime import UTC, date, datetime, time, timedelta

from campaigns.acting import Act
from campaigns.models import Campaign
from sessions.models import Answer, GameSession
from sessions.scenes.order import put, unplayed

NIGHTS_AHEAD = 4
MAX_WEEKS = 8


def weeks_after(campaign: Campaign, at: datetime, weeks: int) -> datetime:
    """Adding to a local time keeps the wall clock across a clock change."""
    return (at.astimezone(campaign.zone) + timedelta(weeks=weeks)).astimezone(UTC)


def set_when(act: Act, session: GameSession, at: datetime | None, on: date | None) -> None:
    """On another day, everyone is asked again."""
    was, session.at, session.on = session.day, at and at.astimezone(UTC), None if at else on
    if was and was != session.day and session.stage == GameSession.State.PLANNED:
        for answer in act.all(Answer.of(act.campaign).filter(session=session)):
            answer.removed = True


def call_off(act: Act, session: GameSession) -> None:
    """Its scenes go to the shelf."""
    session.removed = True
    put(act, unplayed(act, session), None, None)


def _nights(act: Act) -> list[GameSession]:
    """As they stand in this action, which may have changed some."""
    planned = act.all(GameSession.planned(act.campaign))
    return [each for each in planned if each.repeats and not (each.removed or each.number)]


def _take_next_night(act: Act, session: GameSession) -> None:
    campaign = act.campaign
    assert campaign.repeat_at
    at = campaign.repeat_at
    set_when(act, session, at if campaign.repeat_timed else None, campaign.day_of(at))
    session.place, session.repeats = campaign.repeat_place, True
    campaign.repeat_at = weeks_after(campaign, at, campaign.repeat_weeks)


def repeat_from(act: Act, first: GameSession, weeks: int, since: date | None) -> None:
    """This night sets the time and place of those after it, which keep their calendar events."""
    campaign, day = act.campaign, first.day
    later = [
        each
        for each in _nights(act)
        if each != first and (each.day or date.max) >= (since or date.min)
    ]
    first.repeats, campaign.repeat_weeks, campaign.repeat_at = bool(weeks), weeks, None
    if not (weeks and day):
        for session in later:
            call_off(act, session)
        return
    start = first.at or datetime.combine(day, time(12), campaign.zone)
    campaign.repeat_at = weeks_after(campaign, start, weeks)
    campaign.repeat_timed, campaign.repeat_place = bool(first.at), first.place
    for session in later:
        _take_next_night(act, session)
    keep_planned(act)


def keep_planned(act: Act) -> None:
    campaign, today = act.campaign, act.campaign.day_of(act.now)
    if not (campaign.repeat_weeks and campaign.repeat_at):
        return
    while campaign.day_of(campaign.repeat_at) < today:
        campaign.repeat_at = weeks_after(campaign, campaign.repeat_at, campaign.repeat_weeks)
    ahead = [each for each in _nights(act) if (each.day or today) >= today]
    for _ in range(NIGHTS_AHEAD - len(ahead)):
        _take_next_night(act, act.add(GameSession()))
