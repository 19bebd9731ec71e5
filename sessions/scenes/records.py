"""What a scene holds beside its words."""

from typing import ClassVar

from pydantic import Field

from rules.limits import MAX_LIST
from rules.references import NoteId, PrepId, ThreatId
from rules.schema import Document, Item, Name, Sentence


class Member(Item):
    """One of a cast: a thing that the campaign has, or else a pool or Threat as it was typed."""

    text: Sentence = ""
    prep: PrepId | None = None
    threat: ThreatId | None = None
    note: NoteId | None = None
    stays_hidden: bool = False


class Staged(Document):
    editable: ClassVar[tuple[str, ...]] = ("type", "cast")

    type: Name = ""  # in a game whose scenes have types
    cast: list[Member] = Field(default=[], max_length=MAX_LIST)
