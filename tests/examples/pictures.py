"""Examples for pictures, handouts and the audience of notes, in either game."""

from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.models import Handout, Note
from tests.cast import newest
from tests.characters.samples import picture
from tests.examples.example import GM, PLAYERS, Examples, Send
from tests.examples.scenes import a_scene

example = Examples()


def a_picture(person, model, row, content=None):
    file = SimpleUploadedFile("map.png", content or picture((64, 36)))
    return person.does("set-picture", model, row, image=file)


def a_note(person, title="The toll", **fields):
    person.does("write-note", name=title, **fields)
    return newest(Note).pk


@example(GM)
def set_picture(cast):
    cast.gm.does("start-scene", scene := a_scene(cast))
    return Send("scene", scene, image=picture((64, 36)))


@example(PLAYERS, route="set-picture")
def picture_a_note(cast):
    return Send("note", a_note(cast.gm), image=picture((64, 36)))


@example(GM)
def remove_picture(cast):
    a_picture(cast.gm, "campaign", cast.campaign.pk)
    return Send("campaign", cast.campaign.pk)


def a_pictured_scene(cast):
    a_picture(cast.gm, "scene", scene := a_scene(cast))
    return scene


@example(GM)
def show(cast):
    return Send("scene", a_pictured_scene(cast))


@example(GM, route="show")
def show_a_secret_note(cast):
    cast.gm.does("show", "scene", a_pictured_scene(cast))
    return Send("note", a_note(cast.gm, hidden=True, text="Two coins"))


@example(GM)
def show_to(cast):
    return Send("note", a_note(cast.gm, hidden=True), seats=cast.ada.seat.pk)


@example(GM)
def put_handout_away(cast):
    cast.gm.does("show", "scene", a_pictured_scene(cast))
    return Send(newest(Handout).pk)


@example(GM)
def take_handout_back(cast):
    cast.gm.does("show", "note", a_note(cast.gm, hidden=True))
    return Send(newest(Handout).pk)


@example(GM, undoable=False)
def share_note(cast):
    return Send(a_note(cast.ada, hidden=True), audience="chosen", seats=cast.ben.seat.pk)


@example(PLAYERS, route="write-note")
def write_a_secret_note(cast):
    return Send(name="My oath", hidden=True)
