"""Crucibles, which are 6 by 6 word tables, and plain random tables."""

import re
from collections.abc import Sequence

from rules.dice import Dice
from rules.grimwild.challenges import Table, lines
from rules.grimwild.outcomes import DIE
from rules.notation import MAX_SIDES
from rules.refusal import Refusal
from rules.schema import Record

_NUMBERING = re.compile(r"^[0-9]{1,4}[.):]\s+")
_LITTLE_WORDS = frozenset(
    ("a", "an", "and", "are", "at", "for", "from", "in", "is", "of", "on", "the", "to", "with")
)


class Drawn(Record):
    table: str = ""
    sides: int
    faces: list[int]
    words: list[str]


def indexes(first: int, second: int) -> list[int]:
    """Two d6 are read both ways, as column then row. Doubles give one word."""
    both = ((second - 1) * DIE + first - 1, (first - 1) * DIE + second - 1)
    return list(dict.fromkeys(both))


def roll_table(results: Sequence[str], dice: Dice, name: str = "") -> Drawn:
    """A table of 36 is a crucible. Any other takes one die of its own size."""
    if not 1 <= len(results) <= MAX_SIDES:
        raise Refusal("A table needs 1 to {most} results to be rolled.", most=MAX_SIDES)
    if len(results) == DIE * DIE:
        faces = dice.roll(2, DIE)
        words = [results[index] for index in indexes(*faces)]
        return Drawn(table=name, sides=DIE, faces=faces, words=words)
    faces = dice.roll(1, len(results))
    return Drawn(table=name, sides=len(results), faces=faces, words=[results[faces[0] - 1]])


def read_tables(text: str) -> list[Table]:
    """Pasted tables, a blank line between them: a result to a line, or six rows of six."""
    return [_read_table(block) for block in re.split(r"\n\s*\n", text.strip()) if block.strip()]


def _read_table(block: str) -> Table:
    rows = _unnumbered(lines(block))
    for separator in (r"\t", r"\|", ";", ",", r"\s"):
        cells = [
            [cell.strip() for cell in re.split(separator, row) if cell.strip()] for row in rows
        ]
        flat = [cell for row in cells for cell in row]
        in_sixes = len(cells) == DIE and all(len(row) == DIE for row in cells)
        if in_sixes and separator == r"\s" and _is_prose(flat):
            break
        if in_sixes or (len(cells) == 1 and len(flat) > 1):
            return Table(rows="\n".join(flat))
    return Table(rows="\n".join(rows))


def _unnumbered(rows: list[str]) -> list[str]:
    """A bare number belongs to its result, as in “3 wolves”, unless the rows count up from 1."""
    split = [row.split(maxsplit=1) for row in rows]
    counted = all(len(row) == 2 and row[0] == str(at) for at, row in enumerate(split, 1))
    if counted and len(rows) > 1:
        return [row[1] for row in split]
    return [_NUMBERING.sub("", row) for row in rows]


def _is_prose(words: list[str]) -> bool:
    """Whether six lines of six words are six sentences, rather than a crucible's grid."""
    rows = [words[at : at + DIE] for at in range(0, len(words), DIE)]
    return any(word.casefold() in _LITTLE_WORDS or word[-1] in ".,;:!?" for word in words) or all(
        row[0][0].isupper() and row[1][0].islower() for row in rows
    )
