"""Which character each name in a sheet stands for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from campaigns.table import Table
from characters.models import Character
from characters.party import told_apart
from tableside.porting.files import squash
from tableside.porting.xp.cells import fold, is_everyone
from tableside.porting.xp.grids import tidy
from tableside.porting.xp.history import History
from tableside.porting.xp.questions import Dialogue

NEW, SKIP, PARTY = "new", "skip", "party"


class Match(NamedTuple):
    key: str  # of its answer
    name: str
    choice: str  # a character's id, or one of the three above
    exact: bool


def match_names(table: Table, history: History, dialogue: Dialogue) -> list[Match]:
    """A name goes to the character, or else the player, who has it, unless the GM says."""
    pcs = told_apart(table)
    guesses = _guess(table, pcs, history)
    choices = {*(str(pc.pk) for pc in pcs), NEW, SKIP, PARTY}
    matches = []
    for at, name in enumerate(history.names):
        key, pc = f"column-{at}-{squash(name)}", guesses.get(name)
        if pc:
            guess = str(pc.pk)
        elif is_everyone(name):
            guess = PARTY
        else:
            guess = NEW if any(name in row.xp for row in history.rows) else SKIP
        chosen = dialogue.answers.get(key, "")
        choice = chosen if chosen in choices else guess
        matches.append(Match(key, name, choice, bool(pc and pcs[pc] == name and choice == guess)))
    return matches


def _guess(table: Table, pcs: dict[Character, str], history: History) -> dict[str, Character]:
    def pieces(name: str) -> list[str]:
        """Of "Wren (Ada)" or "Ada / Wren", and of the other headings over it."""
        return [fold(each) for each in (*re.split(r"[(/:,]| [-–—] ", name), *history.names[name])]

    def player(pc: Character) -> list[str]:
        return [fold(str(table.seats[pc.seat_id]))] if pc.seat_id and pc.is_active else []

    def words(name: str) -> list[str]:
        return [fold(word) for word in name.split()]

    # The surest first: what a character is called, and what the sheet calls them.
    ways: list[tuple[Callable[[Character], Iterable[str]], Callable[[str], Iterable[str]]]] = [
        (lambda pc: [tidy(pcs[pc])], lambda name: [name]),
        (lambda pc: [squash(pc.name)], lambda name: [squash(name)]),
        (lambda pc: [fold(pc.name)], pieces),
        (lambda pc: words(pc.name), pieces),
        (player, lambda name: [fold(name)]),
        (lambda pc: [fold(pc.name)], lambda name: words(name)[:1]),
    ]
    guesses: dict[str, Character] = {}
    for ours, theirs in ways:
        called = defaultdict(set)
        for pc in pcs.keys() - guesses.values():
            for word in filter(None, ours(pc)):
                called[word].add(pc)
        for name in history.names:
            found = {pc for word in theirs(name) for pc in called[word]} - {*guesses.values()}
            if len(found) == 1:
                guesses.setdefault(name, *found)
    return guesses
