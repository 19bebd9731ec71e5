"""Running scenes: starting one, adding to it, and ending it."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.arguments import FilledName, FilledSentence
from campaigns.models import Audience, Kind
from rules.refusal import Refusal
from rules.schema import Name
from sessions.games import staging_of
from sessions.handouts.actions import clear_screens
from sessions.models import GameSession, Scene
from sessions.scenes.casting import bring_on, check_not_misspelt, find_member
from sessions.scenes.order import placed, put, tonight
from sessions.scenes.preparing import log_prep, new_scene

State = Scene.State


def playing(act: Act) -> Scene | None:
    return next(iter(act.all(Scene.of(act.campaign).filter(stage=State.PLAYING))), None)


def _strike(act: Act, scene: Scene | None, *, tidy: bool, put_away: Sequence[int] = ()) -> None:
    """The game's own end of scene. What is finished is put away, and so is what the GM chose."""
    staging = staging_of(act.campaign)
    for foe in act.all(staging.on_stage(act.campaign)) if tidy else ():
        foe.removed = foe.is_finished or foe.pk in put_away
    staging.end(act)
    if scene:
        scene.stage = State.PLAYED


def finish(act: Act, *, tidy: bool = False, put_away: Sequence[int] = ()) -> None:
    scene = playing(act)
    _strike(act, scene, tidy=tidy or bool(scene), put_away=put_away)
    wording = gettext_noop("The scene ends: {name}.") if scene else gettext_noop("The scene ends.")
    act.log(Kind.SESSION, wording, about=scene, subject=scene)


def begin(act: Act, scene: Scene, set_up: Callable[[], None] = lambda: None) -> None:
    """It ends the scene before it, whose unfinished foes stay in play."""
    staging, night, was_playing = staging_of(act.campaign), tonight(act.campaign), playing(act)
    if was_playing:
        _strike(act, was_playing, tidy=True)
    if night:
        others = [each for each in placed(act, night.pk) if each != scene]
        waiting = next((each for each in others if each.stage == State.WAITING), None)
        put(act, [scene], night.pk, waiting)
    clear_screens(act)
    scene.stage, scene.hidden = State.PLAYING, False
    scene.began_in = act.campaign.session_number if act.campaign.session_open else None
    staging.begin(act, scene)
    set_up()
    cause = act.log(Kind.SESSION, "A scene begins: {name}.", about=scene, subject=scene).seq
    for member in scene.staged.cast:
        bring_on(act, member, cause)


@action(GMS)
def start_scene(act: Act, scene: int) -> None:
    started = act.get(Scene, scene)
    if started.stage != State.WAITING:
        raise Refusal("{name} has been started already.", name=started.title)
    begin(act, started)


def on_the_spot(act: Act, title: str) -> Scene:
    night = tonight(act.campaign)
    return new_scene(act, Scene(title=title), night.pk if night else None)


@action(GMS)
def improvise_scene(act: Act, name: FilledName, type: Name = "") -> None:
    scene = on_the_spot(act, name)
    scene.staged.type = type
    begin(act, scene)


@action(GMS)
def finish_scene(act: Act, scene: int | None = None, put_away: Sequence[int] = ()) -> None:
    """`scene` is the one that the GM meant, so that a stale screen can't end the next."""
    if scene and act.get(Scene, scene).stage != State.PLAYING:
        raise Refusal("That scene has ended already.")
    finish(act, tidy=True, put_away=put_away)


@action(GMS)
def add_line(act: Act, text: FilledSentence, hidden: bool = False) -> None:
    """A foe as it is written, something by its name, or else a note to self."""
    member, scene = find_member(act, text), playing(act)
    if member is None:
        check_not_misspelt(act.campaign, text)
        _note_to_self(act, scene, text)
    elif member.note:
        if scene is None:
            raise Refusal("“{name}” is a note. Show it from the journal.", name=member.text)
        member.stays_hidden = True
        scene.staged.cast += [member]
        log_prep(act, gettext_noop("{who} added {member} to {name}."), scene, member=member.text)
    else:
        # What was prepared stays the GM's until they reveal it.
        is_shown = staging_of(act.campaign).shows_typed and not member.prep
        member.stays_hidden = hidden or not is_shown
        bring_on(act, member)
        if not act.has_logged:
            raise Refusal("{name} is here already.", name=member.text)


def _note_to_self(act: Act, scene: Scene | None, text: str) -> None:
    if scene:
        scene.notes = _with_line(scene.notes, text)
    else:
        night = tonight(act.campaign)
        session = act.get(GameSession, night.pk) if night else act.add(GameSession())
        session.gm_notes = _with_line(session.gm_notes, text)
    act.log(Kind.NOTE, "{who} noted: {text}", audience=Audience.GMS, quiet=True, text=text)


def _with_line(notes: str, text: str) -> str:
    return f"{notes.rstrip()}\n\n{text}".lstrip()
