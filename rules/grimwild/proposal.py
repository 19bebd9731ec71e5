"""A GM's proposal to move a campaign to the Community Edition, with the choices made so far."""

from pydantic import Field

from rules.references import CharacterId
from rules.schema import Item, Record, Sentence

# By a question's key, what was picked or written.
Answers = dict[str, list[Sentence]]


class Choices(Item):
    character: CharacterId
    answers: Answers = {}


class Proposal(Record):
    legacy: bool = True  # whether the GM allows legacy talents
    choices: list[Choices] = Field(default_factory=list)

    def choices_of(self, character: int) -> Choices | None:
        return next((each for each in self.choices if each.character == character), None)
