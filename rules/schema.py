"""What every stored record is built from.

Edits, the log and undo address a value by its path, such as `bonds/3fa9c1d2/text`. So a list
either holds `Item`s, which keep their id as others come and go, or plain values.
"""

import secrets
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.limits import MAX_NAME, MAX_NOTE

Name = Annotated[str, StringConstraints(max_length=MAX_NAME)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]
Path = tuple[str, ...]


class Bounds(NamedTuple):
    """The range of a counter. Without `most` it has no ceiling."""

    least: int = 0
    most: int | None = None

    def clamp(self, value: int) -> int:
        return max(self.least, value if self.most is None else min(value, self.most))


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", validate_assignment=True)


class Item(Record):
    id: str = Field(default_factory=lambda: secrets.token_hex(4), pattern=r"^[\w-]{1,60}$")


class Aspect(NamedTuple):
    """An Aspect or a Bond that a point can be spent on. `key` is unique on its sheet."""

    key: str
    label: str


class BaseSheet(Record):
    """The game's own part of a character. Its name, owner and XP are kept outside."""

    # Patterns (`*` is one step) of the paths that the owner may edit by hand, with all below them.
    # The rest changes only by the rules, or by the GM's hand.
    editable: ClassVar[tuple[str, ...]] = ()

    version: int = 1

    def bounds(self, path: Path, level: int) -> Bounds | None:
        """The range of the counter at `path`, or None if that is no counter."""
        return None

    def invocable(self) -> list[Aspect]:
        """What counts as an Aspect or a Bond for Momentum."""
        return []
