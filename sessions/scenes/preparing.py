"""Writing scenes ahead of a session. Players learn nothing of it."""

from typing import Any

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName, FilledSentence
from campaigns.models import Audience, Kind
from rules.limits import MAX_NAME
from rules.refusal import Refusal
from sessions.games import staging_of
from sessions.models import GameSession, Scene
from sessions.scenes.casting import check_not_misspelt, find_member
from sessions.scenes.order import placed, put


def new_scene(act: Act, scene: Scene, session: int | None, before: Scene | None = None) -> Scene:
    Scene.check_room(act.campaign.pk)
    scene.hidden, scene.campaign = True, act.campaign
    put(act, [act.add(scene)], session, before)
    return scene


def _coming(act: Act, session: int | None) -> int | None:
    if session and act.get(GameSession, session).stage == GameSession.State.ENDED:
        raise Refusal("That session has ended. Choose a coming one, or the shelf.")
    return session


def log_prep(act: Act, wording: str, scene: Scene, **facts: Any) -> None:
    act.log(
        Kind.PLAY, wording, about=scene, subject=scene, audience=Audience.GMS, quiet=True, **facts
    )


@action(GMS)
def write_scene(act: Act, name: FilledName, session: int | None = None) -> None:
    log_prep(
        act,
        gettext_noop("{who} prepared {name}."),
        new_scene(act, Scene(title=name), _coming(act, session)),
    )


@action(GMS)
def move_scene(act: Act, scene: int, session: int | None = None, before: int | None = None) -> None:
    moved = act.get(Scene, scene)
    if moved.stage != Scene.State.WAITING:
        raise Refusal("{name} has been started, so it stays where it is.", name=moved.title)
    put(act, [moved], _coming(act, session), act.find(Scene, before))
    if act.changed:
        log_prep(act, gettext_noop("{who} moved {name}."), moved)


@action(GMS)
def copy_scene(act: Act, scene: int) -> None:
    original = act.get(Scene, scene)
    ended = original.session and original.session.stage == GameSession.State.ENDED
    session = None if ended else original.session_id
    own = ("removed", "hidden", "stage", "began_in", "title", "session_id")
    copy = Scene(**{name: value for name, value in original.row().items() if name not in own})
    copy.title = f"{original.title[: MAX_NAME - 7]} (copy)"
    later = [each for each in placed(act, session) if each.position > original.position]
    before = None if ended else next(iter(later), None)
    log_prep(act, gettext_noop("{who} prepared {name}."), new_scene(act, copy, session, before))


@action(GMS)
def cast(act: Act, scene: int, text: FilledSentence) -> None:
    staged = act.get(Scene, scene)
    member = find_member(act, text)
    if member is None:
        check_not_misspelt(act.campaign, text)
        raise Refusal(
            "Nothing here is called “{text}”. Pick a name from the list, or write: {hint}",
            text=text,
            hint=staging_of(act.campaign).hint,
        )
    staged.staged.cast += [member]
    log_prep(act, gettext_noop("{who} added {member} to {name}."), staged, member=member.text)
