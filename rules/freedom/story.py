"""What a Freedom Fantasies table shares: its options, its Questions and the Scene."""

from enum import StrEnum

from pydantic import Field

from rules.freedom import fields
from rules.freedom.degrees import MAX_DC
from rules.freedom.parts import Amount
from rules.freedom.settings import Settings
from rules.limits import MAX_LIST
from rules.references import CharacterId, ThreatId
from rules.refusal import Refusal
from rules.schema import Item, Name, Note, Record
from rules.shared import Shared


class SceneType(StrEnum):
    ACTION = "action"
    SUSPENSE = "suspense"
    INTERLUDE = "interlude"
    MONTAGE = "montage"


class Participant(Item):
    """A Character or a Threat, by its id."""

    character: CharacterId | None = None
    threat: ThreatId | None = None
    acted: bool = False


class Scene(Record):
    type: SceneType | None = None  # None between Scenes
    title: Name = ""
    goals: Note = ""
    round: int = 1
    gm_first: bool = False
    gm_phase: bool = False
    participants: list[Participant] = Field(default=[], max_length=MAX_LIST)

    def join(self, *, character: int | None = None, threat: int | None = None) -> bool:
        """Put a latecomer on the turn list. Returns whether there was a list that lacked them."""
        listed = [(each.character, each.threat) for each in self.participants]
        if self.type is None or (character, threat) in listed:
            return False
        self.participants += [Participant(character=character, threat=threat)]
        return True

    def next_phase(self) -> None:
        """House rule: a round is a Player Phase and a GM Phase, with no initiative roll."""
        if self.type is None:
            raise Refusal("No Scene is under way.")
        if self.type is SceneType.ACTION:
            self.gm_phase = not self.gm_phase
        if self.type is not SceneType.ACTION or self.gm_phase == self.gm_first:
            self.round += 1
            for participant in self.participants:
                participant.acted = False


class Question(Item):
    text: Name = ""
    xp: Amount = 1


class Story(Shared):
    terms = fields.STORY

    options: Settings = Field(default_factory=Settings)
    questions: list[Question] = Field(default=[], max_length=MAX_LIST)
    scene: Scene = Field(default_factory=Scene)
    downtime: bool = False
    # What the GM has announced. A Check made in one tap is rolled against it.
    dc: int = Field(default=10, ge=1, le=MAX_DC)
