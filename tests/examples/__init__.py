"""For every action, a set-up and valid input with which it works.

The permission table sends each example as every kind of visitor, and the shared check of
`tests/checking.py` runs around each. A route or an action that has none fails the suite.

To add one, write a function that is named for the route. It sets the scene and returns what to
send. Whatever has an owner belongs to Ada, who plays Wren.

The `example` of every module here called `community_*` is sent on the Community Edition.
"""

import importlib
import pkgutil

from campaigns.games import FREEDOM, GRIMWILD, GRIMWILD_CE
from tests.examples import (
    both_games,
    discord,
    foes,
    freedom,
    grimwild,
    moving,
    outside,
    pictures,
    scenes,
    week,
    zero,
)

EXAMPLES = {
    GRIMWILD: [
        *both_games.example,
        *scenes.example,
        *week.example,
        *zero.example,
        *discord.example,
        *foes.example,
        *pictures.example,
        *grimwild.example,
        *moving.example,
    ],
    GRIMWILD_CE: [
        example
        for module in pkgutil.iter_modules(__path__)
        if module.name.startswith("community_")
        for example in importlib.import_module(f"{__name__}.{module.name}").example
    ],
    FREEDOM: [
        *both_games.example,
        *scenes.example,
        *week.example,
        *zero.example,
        *foes.example,
        *pictures.example,
        *freedom.example,
    ],
}
# Those that need a rule of 1.4, or load dice for a pool of its size.
FIRST_EDITION_ONLY = {
    *("shift", "forswear", "raise-stat", "redeem", "push", "ward"),
    *("declare-weakness", "use-late", "make-move"),
}
BOTH_EDITIONS = [
    *(each for each in both_games.example if "session" in each.route),
    *(each for each in (*foes.example, *grimwild.example) if each.name not in FIRST_EDITION_ONLY),
]
# Actions that no route of a campaign calls, such as joining it.
OUTSIDE = outside.example
