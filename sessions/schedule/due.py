"""Which planned session is the one that starts now."""

from datetime import date, timedelta

from campaigns.models import Campaign
from sessions.models import Answer, GameSession

EARLY = timedelta(days=2)


def session_due(campaign: Campaign, today: date) -> GameSession | None:
    """The nearest that is due, or else one without a date. One far ahead is never used up."""
    planned = GameSession.coming(campaign)
    due = [each for each in planned if each.day and each.day <= today + EARLY]
    undated = next((each for each in planned if not each.day), None)
    return min(due, key=lambda each: abs((each.day or today) - today), default=undated)


def cannot_come(session: GameSession) -> set[int]:
    """Their seats."""
    answers = Answer.of(session.campaign_id).filter(session=session, says=Answer.Is.OUT)
    return set(answers.values_list("seat_id", flat=True))
