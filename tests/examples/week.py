"""Examples for the next game and the story, in either game."""

from characters.models import Nomination
from sessions.models import GameSession, Roll
from tests.cast import newest
from tests.examples.example import GM, OWNER, PLAYERS, SEATED, Examples, Send
from tests.examples.scenes import a_night

example = Examples()


def a_played_session(cast):
    cast.play_session()
    return newest(GameSession).pk


@example(GM, route="plan-session")
def plan_a_repeat(cast):
    return Send(on="2099-03-05", time="19:30", zone="Europe/Berlin", every=2, place="At Ada’s")


@example(PLAYERS)
def answer(cast):
    return Send(a_night(cast), "maybe")


@example(GM)
def set_zone(cast):
    return Send(zone="Pacific/Auckland")


@example(SEATED, undoable=False)
def reset_calendar(cast):
    return Send()


@example(SEATED, undoable=False)
def close_calendar(cast):
    return Send()


@example(PLAYERS)
def star(cast):
    cast.ben.does("free-dice", notation="d20")
    return Send(newest(Roll).pk)


@example(PLAYERS)
def unstar(cast):
    cast.ben.does("star", *star(cast).args)
    return Send(newest(Roll).pk)


@example(GM)
def redraft(cast):
    cast.gm.edits("write_up", "Mine", "gamesession", session := a_played_session(cast))
    return Send(session)


@example(GM)
def publish(cast):
    return Send(a_played_session(cast))


@example(GM)
def unpublish(cast):
    cast.gm.does("publish", session := a_played_session(cast))
    return Send(session)


@example(GM)
def remove_session(cast):
    return Send(a_played_session(cast))


@example(PLAYERS)
def nominate(cast):
    return Send(character=cast.player("Cleo", "Tam").pc, reason="The bridge")


@example(GM)
def grant_nomination(cast):
    cast.ada.does("nominate", character=cast.ben.pc, reason="The bridge")
    return Send(newest(Nomination).pk)


@example(OWNER)
def drop_nomination(cast):
    return grant_nomination(cast)
