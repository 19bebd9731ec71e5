"""What talents do to rolls, as data. Each book has an `effects.toml`."""

import tomllib
from enum import StrEnum
from typing import Literal

from rules.grimwild.catalogue import Printed, read_data
from rules.grimwild.outcomes import Outcome
from rules.grimwild.terms import Harm, Kind, Stat


class Timing(StrEnum):
    BEFORE = "before"  # chosen in the tray
    ASSIST = "assist"  # chosen when assisting an ally
    AFTER = "after"  # on the card of your own roll
    AFTER_ALLY = "after-ally"
    AFTER_ANYONE = "after-anyone"


class Needs(Printed):
    effect: str = ""  # another effect of the same talent
    tags: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    harm: Harm | None = None
    toggle: str = ""
    outcomes: tuple[Outcome, ...] = ()
    listed_in: str = ""  # a text tracker that must hold this effect's label


class Cost(Printed):
    trackers: tuple[str, ...] = ()  # the player picks one
    uses: int = 1
    talent: str = ""  # whose trackers, if not this talent's
    again: bool = False  # one more of what the needed effect costs
    faces: str = ""  # a text tracker of d6 faces, of which one is used up
    line: str = ""  # any other text tracker, of which one line is used up
    word: bool = False  # a word of power, which is burned
    adds: str = ""  # a counter that goes up by 1
    push: bool = False
    story: bool = False
    item: bool = False  # the potion or scroll itself


Trigger = Literal[
    "any",
    "success",
    "perfect",
    "critical",
    "trouble",
    "grim",
    "cut",
    "mark-cleared",
    "perfect-unmarked",
    "spare-mastery",
    "own-six",
    "pool-six",
    "spark-six",
]


class Reward(Printed):
    """With a `when`, only the table can say if it is due, so the card asks."""

    on: Trigger
    when: str = ""
    note: str = ""
    spark: bool = False
    ally_spark: bool = False
    clears_mark: bool = False
    stays_up: bool = False
    refund: bool = False
    extra_points: int = 0
    # One of the talent trackers on the sheet, which moves `by` so much, or is wiped if it is text.
    tracker: str = ""
    by: int = 0
    buys_bonus: bool = False  # on offer while `tracker` can pay for it


class Effect(Printed):
    label: str = ""
    when: str = ""  # for the player to judge
    named_by: str = ""  # a text tracker, each of whose lines is a move of the player's own
    timing: Timing = Timing.BEFORE
    kinds: tuple[Kind, ...] = (Kind.ACTION, Kind.DEFENSE, Kind.MONTAGE)
    always: bool = False  # applies unasked
    one_of: str = ""  # effects that share this word exclude each other
    tags: tuple[str, ...] = ()
    needs: Needs = Needs()
    cost: Cost = Cost()
    waives_cost: bool = False

    # In place of the stat that was tapped.
    stat: Stat | None = None
    bastion: tuple[Stat, ...] = ()
    base_dice: int = 0
    pools: tuple[str, ...] = ()  # the player picks one; its type says how it is rolled
    pool_dice: int = 0
    drops_first: int = 0
    spares: int = 0
    spares_last_die: bool = True
    fewer_dice: int = 0

    dice: int = 0
    dice_per_mark: int = 0
    dice_per_harm_thorn: int = 0
    as_spark: bool = False
    mastery_by_level: tuple[int, ...] = ()
    thorns: int = 0
    thorns_per: str = ""
    conditions_per: str = ""  # a counter of conditions that are always in the way
    unstable: bool = False  # it takes a psion's thorns
    keeps_thorns: bool = False
    ignores: tuple[Literal["difficulty", "mark", "harm", "hand"], ...] = ()
    potent: bool = False
    sharp: bool = False
    interrupts: bool = False
    surges: Literal["two-ones", "always"] | None = None
    twists: bool = False  # as the sorcerer chose, which needn't be a wild surge
    treats: Harm | None = None
    rolls_at_once: bool = False  # a fighting style, which leaves no choice but the stat

    riskless: bool = False
    instead_of_die: bool = False
    ally_dice: int = 0
    five_is_six: bool = False  # on the die of a helper who shares the risk
    changes: Literal["raise", "overwrite", "redo"] | None = None
    bonuses: int = 0
    rewards: tuple[Reward, ...] = ()

    def suits(self, kind: Kind) -> bool:
        return kind in self.kinds or kind.family in self.kinds


Effects = dict[str, dict[str, Effect]]


def read_effects(name: str) -> Effects:
    return {
        talent: {key: Effect.model_validate(effect) for key, effect in effects.items()}
        for talent, effects in tomllib.loads(read_data(name)).items()
    }


EFFECTS = read_effects("effects.toml")
