import gc
import random

import pytest

from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from rules.dice import RandomDice
from tests.cast import Cast, loaded_dice
from tests.checking import rolled_back


def pytest_collection_finish():
    # What is loaded by now stays, so the collector needn't walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def server_dice(monkeypatch, request):
    """The server's dice show what a test has loaded. Otherwise they fall the same on every run."""
    fair, chance = RandomDice.roll, random.Random(request.node.name)
    monkeypatch.setattr(random, "SystemRandom", lambda: chance)

    def roll(self, count, sides):
        return loaded_dice.roll(count, sides) if loaded_dice.faces else fair(self, count, sides)

    monkeypatch.setattr(RandomDice, "roll", roll)
    loaded_dice.faces.clear()
    return loaded_dice


@pytest.fixture
def table(db):
    """Grimwild with Momentum. Ada plays Wren and Ben plays Osk, each with 2 in every stat."""
    return Cast(GRIMWILD, momentum_on=True)


@pytest.fixture
def plain(db):
    """The same table without Momentum, where a roll locks at once."""
    return Cast(GRIMWILD)


@pytest.fixture
def ce(db):
    """The plain table, on the Community Edition."""
    return Cast(GRIMWILD_CE)


@pytest.fixture
def ff(db):
    return Cast(FREEDOM)


@pytest.fixture(scope="module")
def _module_casts(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        casts = {game: Cast(game, momentum_on=True) for game in (GRIMWILD, GRIMWILD_CE, FREEDOM)}
        for cast in casts.values():
            assert cast.spectator
            assert cast.display_token
        yield casts


@pytest.fixture
def casts(_module_casts, db):
    """A table for each game, set up once for a module of many cases. Each case is rolled back."""
    return _module_casts
