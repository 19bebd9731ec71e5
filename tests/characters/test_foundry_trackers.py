"""A talent's trackers arrive from Foundry as they stood. The actors here are synthetic."""

import pytest

from rules.grimwild.catalogue import TALENTS
from tests.characters.samples import foundry_actor, pool
from tests.characters.test_importing import read, values


def points(label, value):
    return {"type": "points", "label": label, "points": {"value": value, "max": 9}}


def dice(label, count):
    return pool(count, count) | {"label": label}


def arrives(key, trackers):
    item = {"type": "talent", "name": TALENTS[key].name, "system": {"trackers": trackers}}
    return values(read(foundry_actor() | {"items": [item]}).sheet.talent(key))


def test_every_talents_trackers_find_their_own_in_any_order():
    assert len(TALENTS) == 112
    for key, rule in TALENTS.items():
        counted = [each for each in rule.trackers if each.kind in ("points", "pool")]
        stood = {each.key: 10 + at for at, each in enumerate(counted)}
        theirs = [
            (dice if each.kind == "pool" else points)(each.label, stood[each.key])
            for each in reversed(counted)
        ]
        assert arrives(key, theirs) == stood, key


@pytest.mark.parametrize(("smite", "tenet"), [("Smite", "Tenet {} Violation"), ("Castigo", "Voto")])
def test_each_tenet_keeps_its_own_state(smite, tenet):
    tenets = [points(tenet.format(at), state) for at, state in enumerate((1, 0, 2), 1)]
    assert arrives("oathsworn", [points(smite, 2), *tenets]) == {
        "smite": 2,
        "affirmation": 1,
        "tenet-1-state": 1,
        "tenet-3-state": 2,
    }


@pytest.mark.parametrize(("gone", "left"), [(0, {"wisps": 2}), (1, {"wisps": 1}), (2, {})])
def test_wisps_are_counted_by_those_that_are_left(gone, left):
    assert arrives("wisps", [points("Sacrificied", gone)]) == left


@pytest.mark.parametrize(
    ("key", "ours", "size"),
    [("anchorshot", "tethered", 4), ("awaken", "awakened", 3), ("swiftwing", "glide", 3)],
)
def test_a_pool_that_starts_on_use_is_running_only_if_it_has_lost_dice(key, ours, size):
    assert ours not in arrives(key, [dice("Power Pool", size)])
    assert arrives(key, [dice("Power Pool", size - 1)])[ours] == size - 1


def test_a_companion_arrives_hurt():
    assert arrives("animal-companion", [points("Marked", 0), dice("Hurt", 4)]) == {"hurt": 1}


def test_a_frenzy_in_hand_is_not_a_frenzy_under_way():
    assert arrives("frenzy", [points("Frenzy", 1)]) == {"free-frenzies": 1}
