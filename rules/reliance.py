"""A rule says which value decided its result, so that undo never pulls it out from under that.

Adding and spending need no such word, as undo can follow those. Overflowing a cap does, and so does
a second harm, or rolling as many dice as a pool holds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rules.paths import Path

# A record or a row, and the way from it to the value.
Reliance = tuple[object, Path]

_noted: ContextVar[list[Reliance] | None] = ContextVar("relied_on", default=None)


def rely_on(holder: object, *path: str) -> None:
    if (noted := _noted.get()) is not None:
        noted.append((holder, path))


@contextmanager
def noting(noted: list[Reliance]) -> Iterator[None]:
    """Collect in `noted` what the rules rely on meanwhile."""
    token = _noted.set(noted)
    try:
        yield
    finally:
        _noted.reset(token)
