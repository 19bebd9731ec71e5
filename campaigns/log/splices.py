"""A save of a long text is logged as the passage that changed, since autosave makes so many.

Such a change, a splice, builds on the one before it at the same path. `make_whole` turns it back
into the two full texts, in memory, for whatever reads values from the log.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.models import Change

LONG = 1000  # characters
LONGEST_RUN = 200  # of splices, so that no text takes more steps than this to read

Field = tuple[str, int, str]
Passage = dict[str, Any]  # its `text`, and the index `at` which it starts


def shorten(changes: Iterable[Change]) -> None:
    """Call it on an action's changes before they are saved."""
    seen: set[Field] = set()
    for change in changes:
        field = _field(change)
        if field not in seen and _is_long(change):
            old, new = _passages(change.before, change.after)
            if len(old["text"]) < len(change.before) / 2 and _continues_run(change):
                change.op, change.before, change.after = Change.Op.SPLICE, old, new
        seen.add(field)


def make_whole(changes: Iterable[Change]) -> None:
    wanted: dict[Field, dict[int, Change]] = defaultdict(dict)
    for change in changes:
        if change.op == Change.Op.SPLICE:
            wanted[_field(change)][change.pk] = change
    for field, splices in wanted.items():
        for pk, before, after in _texts(field, min(splices), max(splices)):
            if splice := splices.get(pk):
                splice.op, splice.before, splice.after = Change.Op.SET, before, after


def spliced(text: str, old: Any, new: Any) -> str:
    """`old` and `new` are passages, as they come from the log."""
    return f"{text[: old['at']]}{new['text']}{text[old['at'] + len(old['text']) :]}"


def _field(change: Change) -> Field:
    return change.model, change.row, change.path


def _is_long(change: Change) -> bool:
    texts = isinstance(change.before, str) and isinstance(change.after, str)
    return change.op == Change.Op.SET and texts and len(change.before) >= LONG


def _passages(before: str, after: str) -> tuple[Passage, Passage]:
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return (
        {"at": start, "text": before[start : len(before) - end]},
        {"at": start, "text": after[start : len(after) - end]},
    )


def _shared_start(one: str, other: str) -> int:
    places = range(min(len(one), len(other)))
    return bisect_left(places, True, key=lambda at: one[: at + 1] != other[: at + 1])


def _continues_run(change: Change) -> bool:
    """It doesn't if the text last changed as part of something larger, such as its list."""
    steps, last = 0, None
    for _pk, _before, after in _texts(_field(change)):
        steps, last = steps + 1, after
    return steps <= LONGEST_RUN and last == change.before


def _texts(
    field: Field, first: int | None = None, last: int | None = None
) -> Iterator[tuple[int, Any, Any]]:
    """Ids and whole texts, from the start of the run that holds `first`, or else of the newest."""
    model, row, path = field
    saves = Change.objects.filter(
        model=model, row=row, path=path, op__in=(Change.Op.SET, Change.Op.SPLICE)
    )
    whole = (saves.filter(pk__lte=first) if first else saves).filter(op=Change.Op.SET)
    saves = saves.filter(pk__gte=whole.values_list("pk", flat=True).last() or 0)
    rows = (saves.filter(pk__lte=last) if last else saves).values_list(
        "pk", "op", "before", "after"
    )
    text = ""
    for pk, op, before, after in rows:
        if op == Change.Op.SPLICE:
            before, after = text, spliced(text, before, after)
        yield pk, before, after
        text = str(after)
