"""An edition as a `Book`: its data, and the few rules that differ.

A sheet, a talent and a campaign's settings each have their `book`. The rules ask it about the
difference at hand, and never which edition it is.
"""

import json
from dataclasses import dataclass, field
from functools import cached_property

from rules.grimwild.catalogue import (
    FIRST_PATHS,
    WORDS,
    PathRule,
    Paths,
    TalentRule,
    Words,
    read_data,
)
from rules.grimwild.deed_rules import Deeds, read_deeds
from rules.grimwild.effects import EFFECTS, Effects, read_effects
from rules.grimwild.moves import COMMUNITY_MOVES, FIRST_MOVES, Moves
from rules.grimwild.terms import Edition, Stakes, Tier

ROLES = (
    *("blaster", "brute", "lurker", "marauder", "marksman", "overseer"),
    *("predator", "protector", "skirmisher", "swarmer", "tactician", "trickster"),
)


@dataclass(frozen=True, eq=False)
class Book:
    """The defaults are the rules of 1.4."""

    edition: Edition
    name: str
    printed: Paths
    words: Words
    effects: Effects

    # Words
    story: str = "story"  # the currency; story rolls and arcs keep their name in every edition
    stakes: tuple[Stakes, ...] = (Stakes.TAME, Stakes.NORMAL, Stakes.DIRE)  # from the mildest
    tiers: tuple[Tier, ...] = (Tier.MINOR, Tier.MAJOR, Tier.MYTHIC)

    # Rolls
    caps_difficulty: bool = True
    potency_lifts_difficulty: bool = True  # or else the GM says what it does
    harm_hinders_every_stat: bool = True
    disaster_doubles_moves: bool = True
    critical_may_pay_spark: bool = False
    riskless_spells: bool = False
    lasting_setups: bool = False  # the roller's own +1d, for up to a scene

    # Damage and items
    free_pushes: bool = True
    has_desperate: bool = False
    safe_treatment: bool = False  # one without risk takes no roll
    has_endings: bool = False  # the player has the last word on death
    deeds: Deeds = field(default_factory=dict)
    emptied_pools_work: bool = False  # a ward or a wild shape, when its roll leaves no die
    # The tiers whose power pool can be potent, with the dice that it pays for that.
    potent_arcana: dict[Tier, int] = field(default_factory=lambda: {Tier.MAJOR: 0, Tier.MYTHIC: 0})
    expendables: bool = False  # potions and scrolls start a tier lower, at trivial
    power_by_tier: bool = False  # an arcana has a function, and a pool that its tier sizes

    # The GM's side
    any_pool_can_be_pressed: bool = False  # when it loses no die; or else only its last die
    linked_pools: bool = False
    opening_suspense: bool = False  # 1 as each later session starts; or else for the recap
    pool_sizes: tuple[int, ...] = (4, 6, 8)  # the usual ones
    challenge_dice: range | None = None
    bonus_suspense_buys_any_move: bool = False
    rites: str = "rites"  # a ritual's challenge
    roles: tuple[str, ...] = ROLES
    moves: Moves = FIRST_MOVES

    @property
    def credit(self) -> str:
        return self.printed.credit

    @cached_property
    def paths(self) -> dict[str, PathRule]:
        return {path.key: path for path in self.printed.paths}

    @cached_property
    def talents(self) -> dict[str, TalentRule]:
        return _by_key(self.printed)


def _by_key(printed: Paths) -> dict[str, TalentRule]:
    of_paths = (talent for path in printed.paths for talent in path.talents)
    every = (*of_paths, *printed.background_talents, *printed.legacy_talents)
    return {talent.key: talent for talent in every}


def _unchanged_effects(printed: Paths) -> Effects:
    """Those of 1.4, for the talents that continue one as it was."""
    by_name = {FIRST.talents[key].name: effects for key, effects in EFFECTS.items()}
    return {
        key: by_name[talent.continues]
        for key, talent in _by_key(printed).items()
        if talent.continues in by_name and not talent.changed
    }


FIRST = Book(Edition.FIRST, "Grimwild 1.4", FIRST_PATHS, WORDS, EFFECTS)
_COMMUNITY_PATHS = Paths.model_validate_json(read_data("community/paths.json"))
COMMUNITY = Book(
    Edition.COMMUNITY,
    "Grimwild Community Edition",
    _COMMUNITY_PATHS,
    # Its file holds only the lists that differ.
    Words.model_validate(dict(WORDS) | json.loads(read_data("community/words.json"))),
    _unchanged_effects(_COMMUNITY_PATHS) | read_effects("community/effects.toml"),
    story="thread",
    stakes=(Stakes.LOW, Stakes.REGULAR, Stakes.HIGH, Stakes.DIRE),
    tiers=tuple(Tier),
    caps_difficulty=False,
    potency_lifts_difficulty=False,
    harm_hinders_every_stat=False,
    disaster_doubles_moves=False,
    critical_may_pay_spark=True,
    riskless_spells=True,
    lasting_setups=True,
    free_pushes=False,
    has_desperate=True,
    safe_treatment=True,
    has_endings=True,
    deeds=read_deeds("community/deeds.toml"),
    emptied_pools_work=True,
    potent_arcana={Tier.MYTHIC: 1},
    expendables=True,
    power_by_tier=True,
    any_pool_can_be_pressed=True,
    linked_pools=True,
    opening_suspense=True,
    pool_sizes=(2, 4, 8),
    challenge_dice=range(2, 9),
    bonus_suspense_buys_any_move=True,
    rites="invocation",
    roles=tuple(role for role in ROLES if role not in ("marauder", "overseer")),
    moves=COMMUNITY_MOVES,
)
BOOKS = {book.edition: book for book in (FIRST, COMMUNITY)}
