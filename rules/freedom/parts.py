"""What Characters and Threats both have: Resources, Aspects and Bonds."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from rules.limits import MAX_LIST
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Aspect, Bounds, Item, Name, Path, Record, whole_number

MAX_AMOUNT = 999
MAX_FEELINGS = 5

Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


class Resource(StrEnum):
    STAMINA = "stamina"
    DRIVE = "drive"
    MANA = "mana"
    FAVOUR = "favour"


class Reserve(Record):
    current: Amount = 0
    limit: Amount = 0

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if self.current > self.limit:
            raise Refusal("That Resource has a Limit of {limit}.", limit=self.limit)
        return self

    def set_limit(self, limit: int) -> None:
        """House rule: a higher Limit arrives filled, and a lower one only trims."""
        if not 0 <= limit <= MAX_AMOUNT:
            raise Refusal("A Limit is from 0 to {most}.", most=MAX_AMOUNT)
        raised = max(0, limit - self.limit)
        self.current = min(self.current, limit)
        self.limit = limit
        self.current += raised


class Resources(Record):
    stamina: Reserve = Field(default_factory=Reserve)
    drive: Reserve = Field(default_factory=Reserve)
    mana: Reserve = Field(default_factory=Reserve)
    favour: Reserve = Field(default_factory=Reserve)

    def __getitem__(self, resource: str) -> Reserve:
        reserve: Reserve = getattr(self, Resource(resource))
        return reserve

    def refill(self) -> None:
        for resource in Resource:
            if self[resource].current < self[resource].limit:
                rely_on(self[resource], "current")
            self[resource].current = self[resource].limit

    def edit_limit(self, path: Path, value: object) -> bool:
        """Set the Limit at `path`, if that is one."""
        match path:
            case ("resources", resource, "limit"):
                self[resource].set_limit(whole_number(value))
                return True
        return False

    def bounds(self, path: Path) -> Bounds | None:
        match path:
            case ("resources", resource, "current") if resource in tuple(Resource):
                return Bounds(0, self[resource].limit)
        return None


class Tag(Item):
    """An Aspect or a Condition: a word or two."""

    name: Name = ""


class Bond(Item):
    target: Name = ""
    # Adjectives with commas between them, as a player writes them down.
    feelings: Name = ""

    @field_validator("feelings")
    @classmethod
    def _few_enough(cls, feelings: str) -> str:
        if len(split_words(feelings)) > MAX_FEELINGS:
            raise Refusal("A Bond holds at most {most} Feelings.", most=MAX_FEELINGS)
        return feelings

    @property
    def label(self) -> str:
        feelings = ", ".join(split_words(self.feelings))
        return f"{self.target} ({feelings})" if feelings else self.target


Tags = Annotated[list[Tag], Field(max_length=MAX_LIST)]
Bonds = Annotated[list[Bond], Field(max_length=MAX_LIST)]


def split_words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def invocable(aspects: list[Tag], bonds: list[Bond]) -> list[Aspect]:
    """House rule: a Bond counts once, however many Feelings it holds."""
    return [
        *(Aspect(f"aspect-{tag.id}", tag.name) for tag in aspects if tag.name.strip()),
        *(Aspect(f"bond-{bond.id}", bond.label) for bond in bonds if bond.target.strip()),
    ]
