"""Examples for a campaign's Discord channel. No sender runs, so nothing is sent."""

from tests.discord.server import ADDRESS
from tests.examples.example import GM, Examples, Send

example = Examples()


@example(GM, undoable=False)
def connect_discord(cast):
    return Send(address=ADDRESS, beats="on")


@example(GM, undoable=False)
def try_discord(cast):
    cast.gm.does("connect-discord", address=ADDRESS)
    return Send()


@example(GM, undoable=False)
def disconnect_discord(cast):
    cast.gm.does("connect-discord", address=ADDRESS)
    return Send()
