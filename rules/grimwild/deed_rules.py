"""What talents do without an action roll, as data: `deeds.toml` holds it. See `deeds`."""

import tomllib
from typing import Literal

from rules.grimwild.catalogue import Printed, read_data

STORY, SPARK, PUSH = "story", "spark", "push"


class Called(Printed):
    """A roll that follows."""

    label: str
    kind: Literal["story", "defense"] = "story"
    stat: str = ""
    odds: int = 0


class Deed(Printed):
    label: str = ""  # beside the talent's name
    pays: str = ""  # a counter's key, or story, spark or push
    needs: str = ""  # a tracker that mustn't be empty
    does: str = ""  # the name of its ways, in `deed_ways.WAYS`
    words: tuple[str, ...] = ()  # the player picks one
    asks: str = ""  # the label of a text to type
    writes: str = ""  # the text tracker that takes the word or the text
    replaces: bool = False  # what was written there
    fills: tuple[str, ...] = ()  # the emptiest of these pools
    extra_dice: int = 0
    empties: str = ""
    gains: str = ""  # a counter's key, or spark
    sets_up: bool = False
    suspense: int = 0
    calls: Called | None = None
    answers: tuple[str, ...] = ()  # incoming damage, beside which alone it is offered
    not_on_disaster: bool = False


Deeds = dict[str, dict[str, Deed]]


def read_deeds(name: str) -> Deeds:
    return {
        talent: {key: Deed.model_validate(deed) for key, deed in deeds.items()}
        for talent, deeds in tomllib.loads(read_data(name)).items()
    }
