"""Free dice as people type them: `2d6+1`, `d66`, `4d6kh3`, Grimwild's `3d2t`, and a note after."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from rules.dice import Dice
from rules.grimwild.outcomes import DIE, THORN, Outcome, check_counts, outcome
from rules.limits import MAX_DICE, MAX_NAME
from rules.refusal import Refusal
from rules.schema import Record, Stored

MAX_SIDES = 1000
MAX_MODIFIER = 100_000
D66 = 66  # two d6, read as tens and ones

_SIGN = r"[-+−]"
_KEEP = r"(?:kh|kl|k|dh|dl) *[0-9]*"
_PART = rf"(?:[0-9]* *d *(?:[0-9]+|%)(?: *{_KEEP})?|[0-9]+)"
_LINE = re.compile(
    r"(?:[/!]r(?:oll)? +)?"  # a dice bot's command
    rf"(?P<dice>[0-9]+ *d *6? *\+? *[0-9]+ *t|{_SIGN}? *{_PART}(?: *{_SIGN} *{_PART})*|[0-9]+ *d)"
    r"(?:(?: *#| +!) *(?P<marked>.*)| *[:,] *(?P<clause>.*)| +(?P<note>.+))?",
    re.IGNORECASE | re.ASCII,
)
# What may be more dice, or a bot's option that we don't know, is never taken for a note.
_NO_NOTE = re.compile(r"[-+−*/×<>=0-9]|[a-z]{1,2}[0-9<>=%]", re.IGNORECASE)
_MORE_DICE = re.compile(r"[-+−] *[0-9]|\b[0-9]*d[0-9%]|\b[0-9]+[dt]\b", re.IGNORECASE)
_EDGES = {"adv": "kh1", "advantage": "kh1", "dis": "kl1", "disadv": "kl1", "disadvantage": "kl1"}
_POOL = re.compile(r"([0-9]+)d6?\+?(?:([0-9]+)t)|([0-9]+)d")
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k|dh|dl)([0-9]*))?|([0-9]+))")


class Term(NamedTuple):
    number: int
    sides: int
    sign: int = 1
    keep: int | None = None
    keeps_lowest: bool = False


class Group(Record):
    sides: int
    faces: list[int]
    sign: int = 1
    left_out: list[int] = []  # the places of the faces that don't count
    as_digits: bool = False

    @property
    def shown(self) -> list[tuple[int, bool]]:
        """Each face, and whether it counts."""
        return [(face, at not in self.left_out) for at, face in enumerate(self.faces)]

    @property
    def total(self) -> int:
        kept = [face for face, counts in self.shown if counts]
        return self.sign * (int("".join(map(str, kept))) if self.as_digits else sum(kept))


class FreeRoll(Stored):
    notation: str
    groups: list[Group]
    modifier: int = 0
    # Set for a pool such as 3d2t, which is read rather than added up.
    outcome: Outcome | None = None
    note: str = ""

    @property
    def total(self) -> int:
        return sum(group.total for group in self.groups) + self.modifier


class Notation(NamedTuple):
    text: str
    terms: list[Term]
    modifier: int = 0
    is_pool: bool = False
    note: str = ""


def parse(text: str) -> Notation:
    if len(text) > MAX_NAME:
        raise Refusal("Dice notation can have at most {most} characters.", most=MAX_NAME)
    dice, note = _split(text)
    if pool := _POOL.fullmatch(dice):
        count, thorns = int(pool[1] or pool[3]), int(pool[2] or 0)
        check_counts(count, thorns)
        return Notation(dice, [Term(count, DIE), Term(thorns, THORN)], is_pool=True, note=note)
    found = list(_TERM.finditer(dice if dice.startswith(("+", "-")) else f"+{dice}"))
    terms = [_term(term) for term in found if term[3]]
    modifier = sum(int(term[0]) for term in found if term[6])
    if not terms:
        raise _unreadable(text)
    if terms[0].sign < 0:
        raise Refusal("A roll needs at least 1 die.")
    check_counts(sum(term.number * (1 + (term.sides == D66)) for term in terms))
    if abs(modifier) > MAX_MODIFIER:
        raise Refusal("A modifier can be at most {most}.", most=MAX_MODIFIER)
    return Notation(dice, terms, modifier, note=note)


def _split(text: str) -> tuple[str, str]:
    """The dice, spelled one way, and the note as it was typed."""
    line = _LINE.fullmatch(" ".join(text.split()))
    if line is None or _NO_NOTE.match(line["note"] or ""):
        raise _unreadable(text)
    dice = line["dice"].lower().replace(" ", "").replace("−", "-")
    note = line["note"] or line["clause"] or ""
    word, _, rest = note.partition(" ")
    if (edge := _EDGES.get(word.lower())) and (d20 := re.match(r"1?d20(?=$|[-+])", dice)):
        dice, note = f"2d20{edge}{dice[d20.end() :]}", rest
    unmarked = note.partition("#")[0]
    if _MORE_DICE.search(unmarked):
        raise Refusal(
            "“{text}” isn’t one roll. Put all dice and numbers first, as in 2d6+1d8+5 attack, "
            "or put # before the note.",
            text=text.strip(),
        )
    words = re.findall(r"\w+", unmarked.lower())
    if ("d20" in dice or len(words) == 1) and any(map(_is_like_an_edge, words)):
        raise _misplaced_edge(text)
    return dice, line["marked"] or note.removeprefix("#").strip()


def _is_like_an_edge(word: str) -> bool:
    """Advantage or disadvantage, even with a slip of the thumb."""
    shuffled = any(sorted(word) == sorted(edge) for edge in _EDGES)
    return shuffled or bool(get_close_matches(word, _EDGES, cutoff=0.8))


def _misplaced_edge(text: str) -> Refusal:
    return Refusal(
        "“{text}” isn’t dice notation. For advantage or disadvantage, write d20 adv or d20+2 dis. "
        "A note can follow a #.",
        text=text.strip(),
    )


def _unreadable(text: str) -> Refusal:
    """With a hint, where it is how another dice bot would have it."""
    text, dice = text.strip(), text.partition("#")[0].lower()
    if re.search(r"d[0-9]+ *d[0-9]", dice):
        return Refusal(
            "“{text}” isn’t dice notation. To drop the lowest die, write 4d6dl1. "
            "To add dice, write 2d6+d8.",
            text=text,
        )
    if re.search(r"d[0-9]+!", dice):
        return Refusal(
            "“{text}” isn’t dice notation here, where dice don’t explode. Leave out the !, "
            "and roll again for each highest face.",
            text=text,
        )
    if re.search(r"\b[0-9]*df\b", dice):
        return Refusal(
            "“{text}” isn’t dice notation here. For four Fate dice, 4d3-8 has the same odds.",
            text=text,
        )
    if _EDGES.keys() & re.findall(r"[a-z]+", dice):
        return _misplaced_edge(text)
    return Refusal(
        "“{text}” isn’t dice notation. Try d20 adv, 2d6+1, 4d6kh3 or 3d2t. A note can follow a #.",
        text=text,
    )


def _term(found: re.Match[str]) -> Term:
    number, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
    if not 1 <= number <= MAX_DICE:
        raise Refusal("A roll can have 1 to {most} dice.", most=MAX_DICE)
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal("A die has 2 to {most} sides.", most=MAX_SIDES)
    term = Term(number, sides, -1 if found[1] == "-" else 1)
    if not (how := found[4]):
        return term
    count = int(found[5] or 1)
    keep = number - count if how.startswith("d") else count
    if sides == D66:
        raise Refusal("A d66 is read whole, so none of it is kept or dropped.")
    if not 1 <= keep <= number:
        raise Refusal("Of {number} dice, keep from 1 to {number}.", number=number)
    return term._replace(keep=keep, keeps_lowest=how in ("kl", "dh"))


def _throw(term: Term, dice: Dice) -> list[Group]:
    if term.sides == D66:
        return [
            Group(sides=DIE, faces=dice.roll(2, DIE), sign=term.sign, as_digits=True)
            for _ in range(term.number)
        ]
    faces = dice.roll(term.number, term.sides)
    ranked = sorted(range(term.number), key=faces.__getitem__, reverse=not term.keeps_lowest)
    left_out = sorted(ranked[term.keep :]) if term.keep else []
    return [Group(sides=term.sides, faces=faces, sign=term.sign, left_out=left_out)]


def roll_free(text: str, dice: Dice) -> FreeRoll:
    notation = parse(text)
    groups = [group for term in notation.terms for group in _throw(term, dice)]
    return FreeRoll(
        notation=notation.text,
        groups=groups,
        modifier=notation.modifier,
        outcome=outcome(groups[0].faces, groups[1].faces) if notation.is_pool else None,
        note=notation.note,
    )
