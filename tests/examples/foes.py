"""Examples for foes, in either game."""

from sessions.games import staging_of
from sessions.models import Prep
from tests.cast import newest
from tests.examples.example import GM, Examples, Send

example = Examples()


def ready_made(cast):
    return next(iter(staging_of(cast.campaign).stock))


def a_foe(cast, name=""):
    cast.gm.does("take-stock", name=name or ready_made(cast))
    return newest(Prep).pk


@example(GM)
def take_stock(cast):
    return Send(name=ready_made(cast))


@example(GM, route="take-stock")
def bring_in_a_ready_made_foe(cast):
    return Send(name=ready_made(cast), bring=1)


@example(GM)
def bring_in(cast):
    return Send(a_foe(cast))


@example(GM, route="bring-in")
def bring_in_for_all_to_see(cast):
    return Send(a_foe(cast), revealed=1)
