"""Fields that hold the id of a row. Ids differ between installations, so a file translates them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel
from typing_extensions import is_typeddict

from rules.paths import Path


@dataclass(frozen=True)
class IdOf:
    label: str  # the stored label of the row's model


SeatId = Annotated[int, IdOf("seat")]
CharacterId = Annotated[int, IdOf("character")]
ThreatId = Annotated[int, IdOf("threat")]
PoolId = Annotated[int, IdOf("pool")]
PrepId = Annotated[int, IdOf("prep")]
NoteId = Annotated[int, IdOf("note")]
RollId = Annotated[int, IdOf("roll")]


@cache
def references_in(schema: type[BaseModel]) -> dict[Path, str]:
    """The pattern of each such field, with the label of what it refers to."""
    return dict(_references(schema, ()))


def _references(hint: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(hint, IdOf):
        yield path, hint.label
    elif is_typeddict(hint) or (isinstance(hint, type) and issubclass(hint, BaseModel)):
        hints = get_type_hints(hint, include_extras=True)
        for name in getattr(hint, "model_fields", hints):
            yield from _references(hints[name], (*path, name))
    else:
        inside = (*path, "*") if get_origin(hint) is list else path
        for argument in get_args(hint):
            yield from _references(argument, inside)
