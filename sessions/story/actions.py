from django.utils.translation import gettext_noop

from campaigns.acting import GMS, Act, action
from campaigns.models import Audience, Kind
from rules.refusal import Refusal
from sessions.models import GameSession, Roll
from sessions.story.drafting import draft_write_up


@action()
def star(act: Act, roll: int, on: bool) -> None:
    starred = act.get(Roll, roll)
    starred.starred = on
    if act.changed:
        act.log(
            Kind.NOTE,
            gettext_noop("{who} starred a roll.")
            if on
            else gettext_noop("{who} took a star away."),
            subject=starred if starred.hidden else starred.source,
            audience=Audience.SEAT if starred.hidden else Audience.TABLE,
            quiet=True,
        )


@action(GMS)
def redraft(act: Act, session: int) -> None:
    played = act.get(GameSession, session)
    if played.published or played.number is None:
        raise Refusal("Only a played session’s unpublished write-up can be drafted.")
    played.write_up = draft_write_up(act, played)
    if act.changed:
        act.log(
            Kind.NOTE,
            "{who} drafted the write-up of {name}.",
            about=played,
            audience=Audience.GMS,
            quiet=True,
        )


@action(GMS)
def publish(act: Act, session: int, on: bool) -> None:
    played = act.get(GameSession, session)
    if on and not played.write_up.strip():
        raise Refusal("Write something first, or draft it from the session.")
    played.published = on
    wording = (
        gettext_noop("{who} published the write-up of {name}.")
        if on
        else gettext_noop("{who} took back the write-up of {name}.")
    )
    if act.changed:
        act.log(Kind.NOTE, wording, about=played)
