"""What every stored record is built from.

Edits, the log and undo address a value by its path, such as `bonds/3fa9c1d2/text`. So a list
either holds `Item`s, which keep their id as others come and go, or plain values.
"""

import secrets
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.limits import MAX_NAME, MAX_NOTE, MAX_SENTENCE
from rules.paths import Path as Path
from rules.paths import agree
from rules.refusal import Refusal
from rules.terms import Term
from rules.upgrades import FromLaterRelease, Upgrade

Name = Annotated[str, StringConstraints(max_length=MAX_NAME)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]
Sentence = Annotated[str, StringConstraints(max_length=MAX_SENTENCE)]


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


class Stored(Record):
    """A record that is stored by itself, and so may be older or newer than the code."""

    # By version, what leads to it from the one before. A new field with a default needs nothing.
    upgrades: ClassVar[dict[int, tuple[Upgrade, ...]]] = {}
    # By pattern (`*` is one step), what its fields are called, where their own names won't do.
    terms: ClassVar[dict[str, Term]] = {}

    version: int = 1

    def own_terms(self) -> dict[str, Term]:
        """Further `terms`, which depend on what it holds."""
        return {}

    @classmethod
    def current_version(cls) -> int:
        return int(cls.model_fields["version"].default)

    @classmethod
    def upgrades_since(cls, version: int) -> list[Upgrade]:
        if version > cls.current_version():
            raise FromLaterRelease("That is from a newer release of Tableside. Upgrade to open it.")
        later = range(max(version, 1) + 1, cls.current_version() + 1)
        return [upgrade for each in later for upgrade in cls.upgrades[each]]

    @classmethod
    def upgraded(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Stored JSON in today's form. What names no version is of the first."""
        version = data.get("version", 1)
        if type(version) is not int or version == cls.current_version():
            return data
        for upgrade in cls.upgrades_since(version):
            data = upgrade.value(data)
        return data | {"version": cls.current_version()}

    @classmethod
    def read(cls, data: dict[str, Any]) -> Self:
        return cls.model_validate(cls.upgraded(data))


class Document(Stored):
    """A stored record that is edited a field at a time, such as a sheet."""

    # Patterns (`*` is one step) of the paths that the owner may edit by hand, with all below them.
    # The rest changes only by the rules, or by the GM's hand.
    editable: ClassVar[tuple[str, ...]] = ()

    @property
    def is_frozen(self) -> bool:
        """Whether only the GM may still change it."""
        return False

    def follow_settings(self, options: Any) -> None:
        """Take up whatever the campaign's options add to it."""

    def is_editable(self, path: Path) -> bool:
        patterns = (tuple(pattern.split("/")) for pattern in self.editable)
        return any(len(pattern) <= len(path) and agree(pattern, path) for pattern in patterns)

    def is_suggested(self, path: Path) -> bool:
        """Whether the rules filled in what stands at `path`, so that it is nobody’s edit."""
        return False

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


def records_in(value: object, path: Path = ()) -> Iterator[tuple[Path, Record]]:
    """A record and all those within it, each after its path."""
    if isinstance(value, Record):
        yield path, value
        for name, held in value:
            yield from records_in(held, (*path, name))
    elif isinstance(value, list) and is_item_list(value):
        for item in value:
            yield from records_in(item, (*path, item.id))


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
