"""A campaign's options. Each settles something that the game's pages leave open."""

from typing import Literal

from pydantic import Field

from rules import momentum


class Settings(momentum.Settings):
    natural_one_fails: bool = Field(
        default=False,
        title="A natural 1 always fails",
        description="House rule. Otherwise a kept 1 counts like any other number.",
    )
    gm_check_points: Literal["critical_only", "mirrored"] = Field(
        default="critical_only",
        title="Points from the GM’s Checks",
        description=(
            "House rule. When mirrored, the GM’s Fantastic Skill Check also offers Tension, "
            "and a Partial one offers a player Momentum."
        ),
    )
    gm_extra_attack: bool = Field(
        default=True,
        title="The GM can take Extra Attacks",
        description="House rule. Otherwise the GM’s Critical Attack always earns Tension.",
    )
    extra_attack_chains: bool = Field(
        default=True,
        title="Extra Attacks chain",
        description="House rule. A Critical on an Extra Attack can be traded for yet another.",
    )
    reroll_keeps: Literal["new", "higher"] = Field(
        default="new",
        title="The face that a reroll keeps",
        description="House rule. The new face stands even if it is worse, or the higher one does.",
    )
    overflow_stress: Literal["per_point", "per_hit"] = Field(
        default="per_point",
        title="Stress from Damage beyond HP",
        description="House rule. 1 Stress for each point over, or 1 for the whole hit.",
    )
    xp_per_level: int = Field(
        default=20,
        ge=1,
        le=9999,
        title="XP for a Level",
        description="The game asks for 20. Any other price is a house rule.",
    )
