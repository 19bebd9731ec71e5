"""A Character's sheet. The starting numbers are house values: the game's own are not public."""

from enum import StrEnum
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.freedom import fields, parts
from rules.freedom.parts import MAX_AMOUNT, Amount, Bonds, Resource, Resources, Tag, Tags
from rules.limits import MAX_LIST
from rules.refusal import Refusal
from rules.schema import Aspect, Bounds, Document, Item, Name, Note, Path, Record

MAX_BONUS = 10
MAX_LEVEL = 99
SUGGESTED_CONDITIONS = ("Blinded", "Charmed", "Confused", "Covered")


class Ability(StrEnum):
    FIGHT = "fight"
    FINESSE = "finesse"
    FLAIR = "flair"
    FOCUS = "focus"
    FLIGHT = "flight"


class Score(Record):
    base: int = Field(ge=0, le=MAX_BONUS)
    stress: int = Field(default=0, ge=0)

    @model_validator(mode="after")
    def _bears_its_stress(self) -> Self:
        if self.stress > self.base:
            raise Refusal(
                "An Ability of +{base} can’t carry {stress} Stress.",
                base=self.base,
                stress=self.stress,
            )
        return self

    @property
    def bonus(self) -> int:
        return self.base - self.stress


class Abilities(Record):
    fight: Score = Field(default_factory=lambda: Score(base=3))
    finesse: Score = Field(default_factory=lambda: Score(base=2))
    flair: Score = Field(default_factory=lambda: Score(base=2))
    focus: Score = Field(default_factory=lambda: Score(base=1))
    flight: Score = Field(default_factory=lambda: Score(base=1))

    def __getitem__(self, ability: str) -> Score:
        score: Score = getattr(self, Ability(ability))
        return score


class Theme(Item):
    name: Name = ""
    benefits: Note = ""


class Feature(Item):
    """A Feature or a Spell. A Spell's `cost` is its Level, in Mana."""

    name: Name = ""
    text: Note = ""
    kind: Literal["feature", "spell"] = "feature"
    resource: Resource = Resource.STAMINA
    cost: Amount = 0
    # How far the payer may raise the cost, as when Upcasting. Up to `cost`, it is fixed.
    max_cost: Amount = 0

    @property
    def paid_in(self) -> Resource:
        return Resource.MANA if self.kind == "spell" else self.resource


class Sheet(Document):
    terms = fields.SHEET
    editable: ClassVar[tuple[str, ...]] = (
        "role",
        "hp",
        "abilities/*/base",
        "resources/*/limit",
        "aspects",
        "bonds",
        "themes",
        "features",
        "conditions",
        "notes",
        "builder_step",
    )

    role: Name = ""
    level: int = Field(default=1, ge=0, le=MAX_LEVEL)
    abilities: Abilities = Field(default_factory=Abilities)
    unplaced_stress: int = Field(default=0, ge=0, le=MAX_BONUS * len(Ability))
    hp: int = Field(default=10, ge=1, le=MAX_AMOUNT)
    damage: Amount = 0
    resources: Resources = Field(default_factory=Resources)
    short_rest_claimed: bool = False
    activities: int = Field(default=0, ge=0)  # attempted in this Downtime
    aspects: Tags = []
    bonds: Bonds = []
    themes: list[Theme] = Field(default=[], max_length=MAX_LIST)
    features: list[Feature] = Field(default=[], max_length=MAX_LIST)
    conditions: Tags = []
    notes: Note = ""
    # Where the builder was left; empty once it is finished.
    builder_step: Name = ""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if not any(self.abilities[ability].base for ability in Ability):
            raise Refusal("At least one Ability needs a bonus above 0.")
        if self.damage > self.hp:
            raise Refusal(
                "{damage} Damage is more than {hp} HP can hold.", damage=self.damage, hp=self.hp
            )
        return self

    @property
    def stress(self) -> int:
        """The Stress placed on Abilities."""
        return sum(self.abilities[ability].stress for ability in Ability)

    @property
    def room_for_stress(self) -> int:
        return sum(self.abilities[ability].bonus for ability in Ability)

    @property
    def overcome(self) -> bool:
        return self.room_for_stress == 0

    @property
    def is_frozen(self) -> bool:
        return self.overcome

    def bounds(self, path: Path, level: int) -> Bounds | None:
        match path:
            case ("abilities", ability, "stress") if ability in tuple(Ability):
                return Bounds(0, self.abilities[ability].base)
            case ("unplaced_stress",):
                return Bounds(0, MAX_BONUS * len(Ability))
            case ("damage",):
                return Bounds(0, self.hp)
            case ("level",):
                return Bounds(0, MAX_LEVEL)
        return self.resources.bounds(path)

    def edit(self, path: Path, value: object) -> None:
        match path:
            case ("conditions", tag, "name"):
                self.check_new_condition(str(value), but=tag)
        if not self.resources.edit_limit(path, value):
            super().edit(path, value)

    def condition(self, name: str) -> Tag | None:
        wanted = name.strip().casefold()
        return next((tag for tag in self.conditions if tag.name.strip().casefold() == wanted), None)

    def check_new_condition(self, name: str, but: str = "") -> None:
        if name.strip() and (held := self.condition(name)) and held.id != but:
            raise Refusal("This Character is {condition} already.", condition=held.name)

    def invocable(self) -> list[Aspect]:
        return parts.invocable(self.aspects, self.bonds)
