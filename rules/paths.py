"""Places in a stored record. In a pattern, `*` stands for any item of a list."""

from collections.abc import Callable
from typing import Any

Path = tuple[str, ...]


def agree(pattern: Path, path: Path) -> bool:
    """Whether they lead the same way, as far as both go."""
    return all(wanted in ("*", step) for wanted, step in zip(pattern, path, strict=False))


def rewrite(value: Any, path: Path, pattern: Path, change: Callable[[Any], Any]) -> Any:
    """The JSON `value`, which stands at `path`, with `change` made to all that `pattern` finds."""
    if len(path) > len(pattern) or not agree(pattern, path):
        return value
    if len(path) == len(pattern):
        return change(value)
    step = pattern[len(path)]
    if step == "*" and isinstance(value, list):
        return [rewrite(each, (*path, step), pattern, change) for each in value]
    if isinstance(value, dict) and step in value:
        return value | {step: rewrite(value[step], (*path, step), pattern, change)}
    return value
