"""Examples for scenes, in either game."""

from campaigns.games import GRIMWILD
from sessions.models import GameSession, Scene
from tests.cast import newest
from tests.examples.example import GM, Examples, Send

example = Examples()


def foe(cast):
    return "4d | Troll" if cast.campaign.game is GRIMWILD else "Troll DC 12 HP 9"


def a_scene(cast, title="The bridge", session="", *members):
    cast.gm.does("write-scene", name=title, session=session)
    for member in members:
        cast.gm.does("cast", newest(Scene).pk, text=member)
    return newest(Scene).pk


def a_night(cast, title="Tonight"):
    cast.gm.does("plan-session", name=title)
    return newest(GameSession).pk


@example(GM)
def write_scene(cast):
    return Send(name="The bridge", session=a_night(cast))


@example(GM)
def place_scene(cast):
    first = a_scene(cast, "The gate", night := a_night(cast))
    return Send(scene=a_scene(cast), session=night, before=first)


@example(GM)
def move_scene(cast):
    return Send(a_scene(cast), session=a_night(cast))


@example(GM)
def copy_scene(cast):
    return Send(a_scene(cast, "The bridge", "", foe(cast)))


@example(GM, route="cast")
def add_to_the_cast(cast):
    return Send(a_scene(cast), text=foe(cast))


@example(GM)
def start_scene(cast):
    cast.gm.does("write-note", name="The toll", kind="lore", hidden=True)
    cast.gm.does("improvise-scene", name="The road")
    return Send(a_scene(cast, "The bridge", a_night(cast), foe(cast), "The toll"))


@example(GM)
def improvise_scene(cast):
    return Send(name="An ambush")


@example(GM)
def finish_scene(cast):
    cast.gm.does("start-scene", scene := a_scene(cast, "The bridge", "", foe(cast)))
    tray = cast.gm.sees("finish-scene")
    return Send(scene=scene, put_away=tray.select_one("[name=put_away]")["value"])


@example(GM)
def add_line(cast):
    return Send(text=foe(cast))


@example(GM, route="add-line")
def note_to_self(cast):
    cast.gm.does("improvise-scene", name="The road")
    return Send(text="The ferryman lied")
