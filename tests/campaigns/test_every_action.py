"""The shared check, around an example of every action."""

import importlib
import pkgutil

import pytest

from campaigns.acting import Action
from campaigns.drafting import LongAction
from campaigns.games import GRIMWILD, GRIMWILD_CE
from campaigns.models import Entry
from tests.cast import loaded_dice, words
from tests.checking import checked, rolled_back
from tests.examples import BOTH_EDITIONS, EXAMPLES, OUTSIDE

CASES = [(game, example) for game, examples in EXAMPLES.items() for example in examples]
CASES += [(GRIMWILD, example) for example in OUTSIDE]
CHECKED = CASES + [(GRIMWILD_CE, example) for example in BOTH_EDITIONS]


def prepared(cast, example):
    """Set the scene, and return the step: Ada's if she may take it, or else the GM's."""
    send = example.set_up(cast)
    if example in OUTSIDE:
        return send
    person = cast.ada if "owner" in example.allowed else cast.gm

    def step():
        response = send.post(person.client, send.url(example.route, person.campaign))
        assert response.status_code in (200, 204), words(response.text)
        assert not loaded_dice.faces, "some of the loaded dice were never rolled"

    return step


@pytest.mark.journey
@pytest.mark.parametrize(
    ("game", "example"),
    CHECKED,
    ids=[f"{game.edition}-{each.name}" for game, each in CHECKED],
)
def test_the_log_explains_it_live_screens_equal_a_reload_and_undo_restores_the_state(
    casts, game, example
):
    step = prepared(casts[game], example)
    last = Entry.objects.latest("pk").pk
    with checked(casts[game]):
        step()
    # The check passes over what can't be undone, so only access may be of that kind.
    made = Entry.objects.filter(pk__gt=last)
    assert bool(made) == example.acts
    assert all(entry.undoable for entry in made) == example.undoable


def every_action():
    for package in ("campaigns", "characters", "sessions", "tableside"):
        path = importlib.import_module(package).__path__
        for module in pkgutil.walk_packages(path, f"{package}."):
            if not module.name.endswith("__main__"):
                values = vars(importlib.import_module(module.name)).values()
                yield from (each for each in values if type(each) in (Action, LongAction))


def name(action):
    return f"{action.body.__module__}.{action.body.__name__}"


def test_every_action_has_an_example(casts, monkeypatch):
    lacking = {name(action) for action in every_action()}
    assert lacking

    def noting(call):
        def noted(action, /, *args, **kwargs):
            lacking.discard(name(action))
            return call(action, *args, **kwargs)

        return noted

    for game, example in {id(example): (game, example) for game, example in CASES}.values():
        with rolled_back(), monkeypatch.context() as patch:
            step = prepared(casts[game], example)
            for kind in (Action, LongAction):
                patch.setattr(kind, "__call__", noting(kind.__call__))
            step()
    assert not lacking, "add each to tests/examples"
