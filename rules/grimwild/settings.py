"""A campaign's optional rules. A flavour sets a few numbers; the rest of it is advice."""

from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from pydantic import Field

from rules import momentum
from rules.grimwild.advancement import MAX_LEVEL
from rules.grimwild.books import COMMUNITY, FIRST, Book
from rules.grimwild.terms import Harm, PoolType, Reset, Stakes


class Flavour(StrEnum):
    HEROIC = "heroic_fantasy"
    GRIMDARK = "grimdark"
    LOW = "low_fantasy"
    SWORDS = "swords_and_sorcery"
    NOBLEBRIGHT = "noblebright"
    HIGH = "high_fantasy"
    COZY = "cozy_fantasy"


class KeptPool(NamedTuple):
    """One that an optional rule gives every PC."""

    label: str
    pool_type: PoolType
    dice: int = 4
    reset: Reset = Reset.NEVER


VIGOR = KeptPool("Vigor", PoolType.RESOURCE, 3, Reset.REST)
WEALTH = KeptPool("Wealth", PoolType.POWER)


class FlavourRules(NamedTuple):
    dropped_dice: int = 2
    starting_level: int = 1
    stakes: Stakes = Stakes.NORMAL
    casters: bool = True
    potent_spells: bool = True
    rolls_clear_marks: bool = True
    random_feelings: bool = False  # vex and bonds are rolled, not picked
    scene_clears_marks: bool = False
    scene_heals: tuple[Harm, ...] = ()
    everyone_tracks: tuple[str, PoolType] | None = None
    carrying_limit: bool = False
    xp_needs_change: bool = False
    advice: tuple[str, ...] = ()
    slow_pace: bool = False
    level_cap: int = MAX_LEVEL
    one_caster: bool = False
    dangerous_magic: bool = False  # two 1s twist any spell
    token_initiative: bool = False
    xp_for_carousing: bool = False
    xp_for_change: bool = False  # 1 more, for a changed bond or a closed arc
    vigor: bool = False
    wealth: bool = False
    encumbrance: bool = False

    @property
    def pools(self) -> list[KeptPool]:
        tracked = [KeptPool(*self.everyone_tracks)] if self.everyone_tracks else []
        return tracked + [VIGOR] * self.vigor + [WEALTH] * self.wealth


FLAVOURS = {
    Flavour.HEROIC: FlavourRules(),
    Flavour.GRIMDARK: FlavourRules(
        dropped_dice=1,
        potent_spells=False,
        rolls_clear_marks=False,
        random_feelings=True,
        everyone_tracks=("Supplies", PoolType.RESOURCE),
        advice=("Only rest clears a mark.", "Vex and bonds are rolled, not picked."),
    ),
    Flavour.LOW: FlavourRules(
        dropped_dice=1,
        potent_spells=False,
        carrying_limit=True,
        advice=(
            "A PC carries Brawn + 4 slots: small things take half, big ones 2 or more.",
            "Lean on hints, and let vex cost more in company.",
        ),
    ),
    Flavour.SWORDS: FlavourRules(
        dropped_dice=1,
        casters=False,
        scene_clears_marks=True,
        scene_heals=tuple(Harm),
        everyone_tracks=("Renown", PoolType.TIMER),
        advice=("No PC casts spells.", "Deal vex often, and let it cost less in company."),
    ),
    Flavour.NOBLEBRIGHT: FlavourRules(
        dropped_dice=3,
        starting_level=2,
        scene_heals=(Harm.RATTLED,),
        advice=(
            "Each PC starts with one minor arcana.",
            "A mark is the usual damage, and a PC dies only if their player agrees.",
            "Vex costs more in company.",
        ),
    ),
    Flavour.HIGH: FlavourRules(
        starting_level=3,
        advice=(
            "Each PC starts with two minor arcana or one major.",
            "Mooks and toughs fall without a roll.",
        ),
    ),
    Flavour.COZY: FlavourRules(
        stakes=Stakes.TAME,
        xp_needs_change=True,
        advice=(
            "A mark is the usual damage.",
            "A session earns a PC XP only if they changed a bond or closed an arc.",
        ),
    ),
}


def _revised(flavour: Flavour, **changes: Any) -> FlavourRules:
    return FLAVOURS[flavour]._replace(**{"stakes": Stakes.REGULAR, **changes}, potent_spells=True)


COMMUNITY_FLAVOURS = {
    Flavour.HEROIC: _revised(Flavour.HEROIC),
    Flavour.GRIMDARK: _revised(
        Flavour.GRIMDARK, advice=(*FLAVOURS[Flavour.GRIMDARK].advice, "Tone potency down.")
    ),
    Flavour.LOW: _revised(
        Flavour.LOW,
        slow_pace=True,
        level_cap=3,
        one_caster=True,
        wealth=True,
        carrying_limit=False,
        encumbrance=True,
        advice=(
            "The pace is slow, levels end at 3, and one PC at most casts spells.",
            "Each PC has Wealth, and carries 2 + Brawn slots.",
            "Tone potency down, lean on hints, and let vex cost more in company.",
        ),
    ),
    Flavour.SWORDS: _revised(
        Flavour.SWORDS,
        slow_pace=True,
        casters=True,
        one_caster=True,
        dangerous_magic=True,
        xp_for_carousing=True,
        vigor=True,
        advice=(
            "The pace is slow, carousing earns 1 XP, and each PC has Vigor.",
            "One PC at most casts spells, and two 1s twist any spell.",
            "Deal vex often, and let it cost less in company.",
        ),
    ),
    Flavour.NOBLEBRIGHT: _revised(
        Flavour.NOBLEBRIGHT,
        advice=(
            "Each PC starts with one minor arcana.",
            "A PC dies only if their player agrees.",
            "Vex costs more in company.",
        ),
    ),
    Flavour.HIGH: _revised(
        Flavour.HIGH,
        token_initiative=True,
        advice=(
            "Each PC starts with two minor arcana or one major.",
            "Mooks fall without a roll, and intense scenes use token initiative.",
        ),
    ),
    Flavour.COZY: _revised(
        Flavour.COZY,
        stakes=Stakes.LOW,
        slow_pace=True,
        level_cap=3,
        xp_needs_change=False,
        xp_for_change=True,
        advice=(
            "Stakes are low, the pace is slow, and levels end at 3.",
            "A PC who changed a bond or closed an arc takes 1 more XP for the session.",
        ),
    ),
}


class Settings(momentum.Settings):
    book: ClassVar[Book] = FIRST

    flavour: Flavour = Field(
        default=Flavour.HEROIC,
        title="Flavour",
        description="The book’s optional rules. Heroic fantasy changes nothing.",
    )
    token_initiative: bool = Field(
        default=False,
        title="Token initiative",
        description="In an intense scene each player has 2 tokens, and a major beat costs one.",
    )

    @property
    def rules(self) -> FlavourRules:
        return FLAVOURS[self.flavour]

    @property
    def uses_tokens(self) -> bool:
        return self.token_initiative or self.rules.token_initiative

    @property
    def counts_xp(self) -> bool:
        return True


class CommunitySettings(Settings):
    book: ClassVar[Book] = COMMUNITY

    milestones: bool = Field(
        default=False,
        title="Milestones",
        description="No XP: the GM levels the party. Nobody’s level falls when this changes.",
    )

    @property
    def rules(self) -> FlavourRules:
        return COMMUNITY_FLAVOURS[self.flavour]

    @property
    def counts_xp(self) -> bool:
        return not self.milestones
