"""What every stored record is built from.

Edits, the log and undo address a value by its path, such as `bonds/3fa9c1d2/text`. So a list
either holds `Item`s, which keep their id as others come and go, or plain values.
"""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.limits import MAX_NAME, MAX_NOTE
from rules.refusal import Refusal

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


AnyItem = TypeVar("AnyItem", bound=Item)


class Aspect(NamedTuple):
    """An Aspect or a Bond that a point can be spent on. `key` is unique on its sheet."""

    key: str
    label: str


class Document(Record):
    """A record that is stored by itself and edited a field at a time, such as a sheet."""

    # Patterns (`*` is one step) of the paths that the owner may edit by hand, with all below them.
    # The rest changes only by the rules, or by the GM's hand.
    editable: ClassVar[tuple[str, ...]] = ()

    version: int = 1

    @property
    def is_frozen(self) -> bool:
        """Whether only the GM may still change it."""
        return False

    def follow_settings(self, options: Any) -> None:
        """Take up whatever the campaign's options add to it."""

    def is_editable(self, path: Path) -> bool:
        patterns = (pattern.split("/") for pattern in self.editable)
        return any(
            len(pattern) <= len(path)
            and all(wanted in ("*", step) for wanted, step in zip(pattern, path, strict=False))
            for pattern in patterns
        )

    def bounds(self, path: Path, level: int) -> Bounds | None:
        """The range of the counter at `path`, or None if that is no counter."""
        return None

    def edit(self, path: Path, value: object) -> None:
        """Set one value by hand. Text is read as whatever the field holds."""
        parent = self.at(path[:-1])
        if isinstance(parent, list):
            parent[int(path[-1])] = value
        else:
            setattr(parent, path[-1], value)

    def at(self, path: Path) -> Any:
        found: Any = self
        for step in path:
            if isinstance(found, Record) and step in type(found).model_fields:
                found = getattr(found, step)
            elif isinstance(found, list) and step in map(str, range(len(found))):
                found = find(found, step) if isinstance(found[0], Item) else found[int(step)]
            else:
                found = find(found if is_item_list(found) else [], step)
        return found

    def invocable(self) -> list[Aspect]:
        """What counts as an Aspect or a Bond for Momentum."""
        return []


class Remark(Record):
    """A sentence about what happened. Its `{facts}` stay apart, so that it can be translated."""

    wording: str
    facts: dict[str, str] = {}

    def __str__(self) -> str:
        return self.wording.format(**self.facts)


def remark(wording: str, /, **facts: object) -> Remark:
    return Remark(wording=wording, facts={name: str(fact) for name, fact in facts.items()})


class Offer(NamedTuple):
    """A choice on a roll's card. With a `barred` reason it is shown, but can't be taken."""

    key: str
    label: Remark
    barred: Remark | None = None


def is_item_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, Item) for item in value)


def whole_number(value: object) -> int:
    try:
        return int(str(value))
    except ValueError:
        raise Refusal("That needs a whole number.") from None


def find(items: Iterable[AnyItem], item_id: str) -> AnyItem:
    for item in items:
        if item.id == item_id:
            return item
    raise Refusal("That has been removed in the meantime.")
