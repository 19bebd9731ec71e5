"""Where scenes stand: in which session, and in what order."""

from collections.abc import Sequence

from campaigns.acting import Act
from campaigns.models import Campaign
from sessions.models import GameSession, Scene


def tonight(campaign: Campaign) -> GameSession | None:
    """The session under way, or else the next."""
    if campaign.session_open:
        return GameSession.of(campaign).filter(stage=GameSession.State.OPEN).first()
    return GameSession.planned(campaign).first()


def placed(act: Act, session: int | None) -> list[Scene]:
    return act.all(Scene.placed(act.campaign.pk, session))


def put(act: Act, scenes: Sequence[Scene], session: int | None, before: Scene | None) -> None:
    """At the end, without one to go `before`. Those ahead of that keep their numbers."""
    others = [each for each in placed(act, session) if each not in scenes]
    at = others.index(before) if before in others else len(others)
    position = others[at - 1].position if at else 0
    for scene in [*scenes, *others[at:]]:
        if scene not in scenes and scene.position > position:
            break
        position += 1
        scene.session_id, scene.position = session, position


def unplayed(act: Act, session: GameSession) -> list[Scene]:
    return [each for each in placed(act, session.pk) if each.stage != Scene.State.PLAYED]


def carry_over(act: Act, session: GameSession) -> None:
    """What wasn't played opens the next session, which is planned now if need be."""
    if left := unplayed(act, session):
        following = GameSession.planned(act.campaign).first() or act.add(GameSession())
        put(act, left, following.pk, next(iter(placed(act, following.pk)), None))


def holding_scenes(act: Act) -> GameSession | None:
    """A session with no date or title yet, which only keeps the place of what carried over."""
    blank = GameSession.planned(act.campaign).filter(title="", secret_title="", at=None, on=None)
    holding = blank.filter(pk__in=Scene.of(act.campaign).values("session"))
    return next(iter(act.all(holding[:1])), None)
