"""What became of nights that people were counting on."""

from datetime import date, datetime

from campaigns.models import Campaign, Change
from sessions.models import GameSession


def called_off(campaign: Campaign) -> list[GameSession]:
    """Those still ahead. One whose planning was only undone was never a game."""
    gone = GameSession.objects.filter(campaign=campaign, removed=True, number=None)
    today, found = campaign.day_of(), list(gone.order_by("-pk")[:20])
    for session in found:
        session.campaign = campaign
    if not (ahead := {each.pk: each for each in found if each.day and each.day >= today}):
        return []
    cancelled = Change.objects.filter(
        model=GameSession.label(),
        row__in=ahead,
        path="removed",
        entry__action="cancel_session",
        entry__undone_by=None,
    )
    pks = sorted(set(cancelled.values_list("row", flat=True)))
    return sorted((ahead[pk] for pk in pks), key=lambda each: each.day or today)


def moved_from(session: GameSession) -> date | None:
    """Its day before the last move that stands."""
    moves = Change.objects.filter(
        model=session.label(),
        row=session.pk,
        path__in=("at", "on"),
        entry__action="plan_session",
        entry__undone_by=None,
    )
    for path, before in moves.order_by("-pk").values_list("path", "before")[:6]:
        if before:
            was = (
                date.fromisoformat(before)
                if path == "on"
                else session.campaign.day_of(datetime.fromisoformat(before))
            )
            if was != session.day:
                return was
    return None
