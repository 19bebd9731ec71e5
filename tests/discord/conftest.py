from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.utils import timezone

from sessions.discord import turns
from sessions.discord.sender import Sender
from tests.discord.server import ADDRESS, Discord, ToLoopback

EVERYTHING = {"beats": "on", "write_ups": "on", "dates": "on"}


class Channel(Discord):
    """The stand-in, a sender that reaches it, and a clock that a test can move on."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.sender, self.ahead, now = self.new_sender(), timedelta(), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + self.ahead)
        self.clock = lambda: timezone.now().timestamp()

    def new_sender(self):
        return Sender(ToLoopback(self))

    def connect(self, cast, address=ADDRESS, **picks):
        cast.gm.does("connect-discord", address=address, **(picks or EVERYTHING))

    def after(self, seconds=0):
        """What the channel holds once all has been sent that may be by then."""
        self.ahead += timedelta(seconds=seconds)
        for _ in range(200):
            self.sender.step()
            if not self.sender.under_way and not turns.waiting():
                return self.texts
            wait(self.sender.under_way)
        pytest.fail("The sender never came to rest.")


@pytest.fixture
def discord(monkeypatch, caplog):
    channel = Channel(monkeypatch)
    yield channel
    channel.close()
    assert channel.breaches == []
    assert [each.message for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


@pytest.fixture
def cast(_module_casts, db, discord):
    """Grimwild with Momentum, connected."""
    first = next(iter(_module_casts.values()))
    discord.connect(first)
    return first
