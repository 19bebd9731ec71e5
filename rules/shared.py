from pydantic import Field

from rules import momentum
from rules.limits import MAX_LIST
from rules.schema import Document, Item, Sentence


class Boundary(Item):
    """Something that the table leaves out of its story."""

    text: Sentence = ""
    off_screen: bool = False  # it may happen, but isn't played or described


class Shared(Document):
    """What a table keeps together, whatever its game."""

    options: momentum.Settings = Field(default_factory=momentum.Settings)
    boundaries: list[Boundary] = Field(default_factory=list, max_length=MAX_LIST)
    paused: bool = False
    skipped: list[str] = []  # steps of session zero, or "all"
