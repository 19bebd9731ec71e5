"""What a campaign file holds. docs/data.md describes it."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from campaigns.models import Change, Logged, Seat
from characters.models import Award, Character, Nomination, PackItem
from rules.limits import MAX_NOTE
from rules.references import SeatId
from rules.schema import Record
from sessions.models import (
    Answer,
    Attendance,
    Call,
    GameSession,
    Handout,
    Note,
    Pool,
    Prep,
    Roll,
    Scene,
    Threat,
)

FORMAT = "tableside-campaign"
VERSION = 1
# In the order of an export, in which a row's columns refer only to rows before it.
MODELS: tuple[type[Logged], ...] = (
    *(Seat, Character, Award, PackItem, GameSession, Attendance),
    *(Note, Prep, Pool, Threat, Roll, Call, Scene, Answer, Nomination, Handout),
)
# The first release's files lack these.
OPTIONAL: tuple[type[Logged], ...] = (Scene, Answer, Nomination, Handout)


class Person(Record):
    seat: SeatId


class Told(Record):
    wording: str
    facts: dict[str, "str | Person | Told"]


Place = tuple[PositiveInt, NonNegativeInt]  # an entry's seq, and one of its changes


class Payload(Told):
    version: Literal[1]
    undoes: list[int] = []
    # Of an undo: the changes that it left in force, and those left earlier that it took along.
    left: list[Place] = []
    settled: list[Place] = []


class Line(BaseModel):
    model_config = ConfigDict(strict=True)


class RowLine(Line):
    """Its columns and its record's fields stand beside the id, and are the model's to check."""

    id: int


class Passage(Line):
    at: Annotated[int, Field(ge=0, le=MAX_NOTE)]
    text: str


class ChangeLine(Line):
    model: str
    row: int
    path: str
    op: str
    before: Any
    after: Any
    position: int
    version: int = 1

    @model_validator(mode="after")
    def _holds_passages(self) -> Self:
        if self.op == Change.Op.SPLICE:
            Passage.model_validate(self.before)
            Passage.model_validate(self.after)
        return self


class EntryLine(Line):
    seq: int
    revised: int
    at: str
    kind: str
    action: str = ""
    payload: dict[str, Any]
    audience: str
    subject: str
    seat_id: int | None
    actor_name: str
    for_seat_id: int | None
    character_id: int | None
    session_number: int
    cause: int | None
    undone_by: int | None
    undoable: bool
    holds_dice: bool
    has_card: bool
    quiet: bool
    changes: list[ChangeLine]


ENTRY_COLUMNS = [name for name in EntryLine.model_fields if name != "changes"]
CHANGE_COLUMNS = list(ChangeLine.model_fields)
