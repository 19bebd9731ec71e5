"""What a Grimwild table shares: its options, concept, group arcs and treasure."""

from typing import ClassVar

from pydantic import Field

from rules.grimwild import fields
from rules.grimwild.proposal import Proposal
from rules.grimwild.settings import CommunitySettings, Settings
from rules.grimwild.sheet import Arc, Leanings
from rules.grimwild.terms import Tier
from rules.limits import MAX_LIST
from rules.refusal import Refusal
from rules.schema import Item, Name
from rules.shared import Shared


class Treasure(Item):
    name: Name = ""
    tier: Tier = Tier.MINOR
    # Empty while the party holds it.
    holder: Name = ""


class Party(Shared):
    terms = fields.PARTY
    editable: ClassVar[tuple[str, ...]] = ("concept", "arcs", "treasure")

    options: Settings = Field(default_factory=Settings)
    packs_loaded: int = 0
    move: Proposal | None = None  # to the Community Edition
    concept: Leanings = Field(default_factory=Leanings)
    arcs: list[Arc] = Field(default_factory=list, max_length=MAX_LIST)
    treasure: list[Treasure] = Field(default_factory=list, max_length=MAX_LIST)

    @property
    def is_set(self) -> bool:
        concept = self.concept
        words = (concept.first, concept.second, concept.rejected)
        return all(words) and any(arc.text for arc in self.arcs)


class CommunityParty(Party):
    options: CommunitySettings = Field(default_factory=CommunitySettings)


def pay_for_carousing(party: Party, treasure: Treasure) -> None:
    if treasure.tier is not Tier.MINOR:
        raise Refusal(
            "Carousing costs a minor treasure, and that one is {tier}.", tier=treasure.tier
        )
    party.treasure.remove(treasure)
