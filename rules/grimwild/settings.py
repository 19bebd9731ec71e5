"""A campaign's optional rules. A flavour sets a few numbers; the rest of it is advice."""

from enum import StrEnum
from typing import ClassVar, NamedTuple

from pydantic import Field

from rules import momentum
from rules.grimwild.books import COMMUNITY, FIRST, Book
from rules.grimwild.terms import Harm, PoolType, Stakes


class Flavour(StrEnum):
    HEROIC = "heroic_fantasy"
    GRIMDARK = "grimdark"
    LOW = "low_fantasy"
    SWORDS = "swords_and_sorcery"
    NOBLEBRIGHT = "noblebright"
    HIGH = "high_fantasy"
    COZY = "cozy_fantasy"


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


class CommunitySettings(Settings):
    book: ClassVar[Book] = COMMUNITY

    @property
    def rules(self) -> FlavourRules:
        rules = super().rules
        return rules._replace(stakes=Stakes.LOW if rules.stakes is Stakes.TAME else Stakes.REGULAR)
