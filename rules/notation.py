"""Free dice in ordinary notation: `d100`, `2d6+1`, `d8+d6-2`, and Grimwild's `3d2t`."""

import re
from typing import NamedTuple

from rules.dice import Dice
from rules.grimwild.outcomes import DIE, THORN, Outcome, check_counts, outcome
from rules.limits import MAX_DICE, MAX_NAME
from rules.refusal import Refusal
from rules.schema import Record, Stored

MAX_SIDES = 1000
MAX_MODIFIER = 100_000

_POOL = re.compile(r"([0-9]+)d6?\+?(?:([0-9]+)t)|([0-9]+)d")
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)|([0-9]+))")


class Term(NamedTuple):
    number: int
    sides: int
    sign: int = 1


class Group(Record):
    sides: int
    faces: list[int]
    sign: int = 1


class FreeRoll(Stored):
    notation: str
    groups: list[Group]
    modifier: int = 0
    # Set for a pool such as 3d2t, which is read rather than added up.
    outcome: Outcome | None = None
    note: str = ""

    @property
    def total(self) -> int:
        return sum(group.sign * sum(group.faces) for group in self.groups) + self.modifier


class Notation(NamedTuple):
    text: str
    terms: list[Term]
    modifier: int = 0
    is_pool: bool = False


def parse(text: str) -> Notation:
    if len(text) > MAX_NAME:
        raise Refusal("Dice notation can have at most {most} characters.", most=MAX_NAME)
    text = re.sub(r"\s*([-+dt])\s*", r"\1", text.strip().lower().replace("−", "-"))
    if pool := _POOL.fullmatch(text):
        dice, thorns = int(pool[1] or pool[3]), int(pool[2] or 0)
        check_counts(dice, thorns)
        return Notation(text, [Term(dice, DIE), Term(thorns, THORN)], is_pool=True)
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    found = list(_TERM.finditer(signed))
    if "".join(term[0] for term in found) != signed or not any(term[3] for term in found):
        raise Refusal("“{text}” isn’t dice notation. Try d20, 2d6+1 or 3d2t.", text=text)
    terms = [_term(term) for term in found if term[3]]
    modifier = sum(int(term[0]) for term in found if term[4])
    if terms[0].sign < 0:
        raise Refusal("A roll needs at least 1 die.")
    check_counts(sum(term.number for term in terms))
    if abs(modifier) > MAX_MODIFIER:
        raise Refusal("A modifier can be at most {most}.", most=MAX_MODIFIER)
    return Notation(text, terms, modifier)


def _term(found: re.Match[str]) -> Term:
    number, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
    if not 1 <= number <= MAX_DICE:
        raise Refusal("A roll can have 1 to {most} dice.", most=MAX_DICE)
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal("A die has 2 to {most} sides.", most=MAX_SIDES)
    return Term(number, sides, -1 if found[1] == "-" else 1)


def roll_free(text: str, dice: Dice) -> FreeRoll:
    notation = parse(text)
    groups = [
        Group(sides=term.sides, faces=dice.roll(term.number, term.sides), sign=term.sign)
        for term in notation.terms
    ]
    read = outcome(groups[0].faces, groups[1].faces) if notation.is_pool else None
    return FreeRoll(notation=notation.text, groups=groups, modifier=notation.modifier, outcome=read)
