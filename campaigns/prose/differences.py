"""How one text became another, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple

# Lines are compared first, and then the words of those that differ.
_GRAINS = (re.compile(r"[^\n]+|\n"), re.compile(r"\w+|\W"))
# Comparing is quadratic at worst, so a longer stretch counts as rewritten whole.
MAX_COMPARED = 2000


class Edit(NamedTuple):
    start: int
    end: int
    text: str  # takes the place of what stood from `start` to `end`


def edits(old: str, new: str) -> list[Edit]:
    found = [Edit(0, len(old), new)]
    for grain in _GRAINS:
        found = [finer for edit in found for finer in _refined(old, edit, grain)]
    return found


def _refined(old: str, edit: Edit, grain: re.Pattern[str]) -> Iterator[Edit]:
    before, after = grain.findall(old[edit.start : edit.end]), grain.findall(edit.text)
    places = list(accumulate(map(len, before), initial=edit.start))
    head = _alike(before, after)
    tail = _alike(before[head:][::-1], after[head:][::-1])
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    if max(len(before), len(after)) > MAX_COMPARED:
        yield Edit(places[head], places[head + len(before)], "".join(after))
        return
    # A space or a line's end that two wordings have in common doesn't make them two edits.
    matcher = SequenceMatcher(str.isspace, before, after)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind != "equal":
            yield Edit(places[head + start], places[head + end], "".join(after[first:last]))


def _alike(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))
