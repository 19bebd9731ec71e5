"""How a stored record gets from one version to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.paths import Path, agree, rewrite
from rules.refusal import Refusal


class FromLaterRelease(Refusal):
    pass


@dataclass(frozen=True)
class Upgrade:
    """One field's new name or new form: `Upgrade("bonds/*/text", renamed="feeling")`.

    It works by path, so it serves a whole record and a single value from the log alike. For that
    reason `convert` is for a plain value, and not for one with fields or items of its own.
    """

    at: str
    renamed: str = ""
    convert: Callable[[Any], Any] = lambda value: value

    def path(self, path: Path) -> Path:
        *parent, name = pattern = tuple(self.at.split("/"))
        if len(path) < len(pattern) or not agree(pattern, path):
            return path
        return (*path[: len(parent)], self.renamed or name, *path[len(pattern) :])

    def value(self, value: Any, path: Path = ()) -> Any:
        """`path` is where the value stood before this upgrade."""
        pattern = tuple(self.at.split("/"))
        converted = rewrite(value, path, pattern, self.convert)
        return rewrite(converted, path, pattern[:-1], self._rename)

    def _rename(self, parent: Any) -> Any:
        if not self.renamed or not isinstance(parent, dict):
            return parent
        old = self.at.rpartition("/")[2]
        return {self.renamed if key == old else key: each for key, each in parent.items()}
