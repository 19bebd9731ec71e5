"""Examples for session zero, in either game."""

from tests.examples.example import GM, SEATED, Examples, Send

example = Examples()


@example(GM)
def skip_step(cast):
    return Send("all")


@example(SEATED)
def add_boundary(cast):
    return Send(text="Spiders", off_screen="on")


@example(SEATED)
def pause(cast):
    return Send()


@example(GM)
def end_pause(cast):
    cast.ada.does("pause")
    return Send()
