"""Finding what changed between two states, and reaching a value by its path."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.models import Change
from rules.schema import Path

ABSENT: Any = object()


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in after:
            yield from differences(before[key], after[key], (*path, key))
    elif _are_items(before) and _are_items(after) and _keep_order(before, after):
        yield from _item_differences(before, after, path)
    elif _are_words(before) and _are_words(after) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from differences(*pair, (*path, str(index)))
    else:
        yield Change(op=Change.Op.SET, path="/".join(path), before=before, after=after)


def reliances(state: Any, paths: Iterable[Path]) -> Iterator[Change]:
    for path in paths:
        if (value := value_at(state, path)) is not ABSENT:
            yield Change(op=Change.Op.RELY, path="/".join(path), before=value, after=value)


def value_at(state: Any, path: Path) -> Any:
    for step in path:
        key = _key(state, step)
        if key is None:
            return ABSENT
        state = state[key]
    return state


def set_at(state: Any, path: Path, value: Any) -> None:
    parent = value_at(state, path[:-1])
    parent[_key(parent, path[-1])] = value


def overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def _item_differences(before: list[Any], after: list[Any], path: Path) -> Iterator[Change]:
    old, new = ({item["id"]: item for item in items} for items in (before, after))
    # Last first, so that an undo, which runs backwards, finds each position as it was.
    for position, item in reversed(list(enumerate(before))):
        if item["id"] not in new:
            place = "/".join((*path, item["id"]))
            yield Change(op=Change.Op.REMOVE, path=place, before=item, position=position)
    for position, item in enumerate(after):
        if item["id"] in old:
            yield from differences(old[item["id"]], item, (*path, item["id"]))
        else:
            place = "/".join((*path, item["id"]))
            yield Change(op=Change.Op.ADD, path=place, after=item, position=position)


def _keep_order(before: list[Any], after: list[Any]) -> bool:
    """Whether the items that stay do. Otherwise only the whole list says what happened."""
    old, new = ([item["id"] for item in items] for items in (before, after))
    staying = set(old) & set(new)
    return [key for key in old if key in staying] == [key for key in new if key in staying]


def _key(parent: Any, step: str) -> str | int | None:
    if isinstance(parent, dict):
        return step if step in parent else None
    if not isinstance(parent, list):
        return None
    keys = [item["id"] for item in parent] if _are_items(parent) else range(len(parent))
    return next((index for index, key in enumerate(keys) if str(key) == step), None)


def _are_items(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and "id" in each for each in value
    )


def _are_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
