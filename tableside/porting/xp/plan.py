"""All that an import would do. The preview shows it, and the action carries it out."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.table import Table
from characters.games import sheets_of
from characters.models import Award, Character
from characters.models.character import MAX_CHARACTERS
from characters.party import party, told_apart
from characters.xp.standing import Share, total
from rules.refusal import Refusal
from sessions.ledger.cells import OUTSIDE, Cells, Row
from sessions.models import GameSession
from tableside.porting.xp.history import Held, History, Part
from tableside.porting.xp.matching import NEW, PARTY, SKIP, match_names
from tableside.porting.xp.nights import Night, place_rows
from tableside.porting.xp.questions import Dialogue, listed

REASON = "Imported from a spreadsheet"
MAX_CHANGES = 30_000


@dataclass(eq=False)
class Gainer:
    """A character who has a column, or will be made for one."""

    name: str
    pc: Character | None
    columns: list[str] = field(default_factory=list)
    held: dict[Row, int] = field(default_factory=dict)
    wanted: dict[Row, int] = field(default_factory=dict)
    replaced: list[Share] = field(default_factory=list)
    levels: tuple[int, int] = (1, 1)  # before and after

    @property
    def before(self) -> int:
        return sum(self.held.values())

    @property
    def after(self) -> int:
        return sum((self.held | self.wanted).values()) - total(self.replaced)

    @property
    def changes(self) -> list[Row]:
        return [row for row, xp in self.wanted.items() if xp != self.held.get(row, 0)]

    def parts(self, night: Night) -> list[Part]:
        if not any(name in night.row.parts for name in self.columns):
            return []
        return [part for name in self.columns for part in night.row.parts_of(name)]


class Shown(NamedTuple):
    was: int
    xp: int
    reasons: list[str]


def held_by_name(table: Table) -> Held:
    cells = Cells(table.campaign)
    return {name: _held(cells, pc) for pc, name in told_apart(table).items()}


def _held(cells: Cells, pc: Character) -> dict[Row, int]:
    held: dict[Row, int] = defaultdict(int)
    for share in cells.of(pc.pk):
        held[cells.row_of(share)] += share.xp
    return dict(held)


class Plan:
    def __init__(self, table: Table, history: History, dialogue: Dialogue) -> None:
        self.table, self.history, self.dialogue = table, history, dialogue
        self.nights = place_rows(table.campaign, history, dialogue)
        self.played = [night for night in self.nights if not night.planned]
        self.is_whole = any(night.number in (0, 1) for night in self.played)
        numbers = GameSession.of(table.campaign).values_list("number", flat=True)
        self.cells = Cells(table.campaign, [*numbers, *(night.number for night in self.played)])
        self.matches = match_names(table, history, dialogue)
        self.gainers = self._gainers()
        for gainer in self.gainers:
            self._fill(gainer)
        if not any(night.row.outside for night in self.played):
            self._replace_earlier()
        for gainer in self.gainers:
            self._level(gainer)

    def _gainers(self) -> list[Gainer]:
        pcs = told_apart(self.table)
        known = {str(pc.pk): Gainer(name, pc) for pc, name in pcs.items()}
        gainers: dict[Gainer, None] = {}
        for match in self.matches:
            if match.choice == PARTY:
                playing = [known[str(pc.pk)] for pc in party(self.table)]
                named = [known[each.choice] for each in self.matches if each.choice in known]
                chosen = list(dict.fromkeys([*playing, *named]))
            elif match.choice == NEW:
                chosen = [Gainer(match.name, None)]
            else:
                chosen = [] if match.choice == SKIP else [known[match.choice]]
            for gainer in chosen:
                gainer.columns.append(match.name)
                gainers[gainer] = None
        shared = [match.name for match in self.matches if match.choice == PARTY]
        for gainer in gainers:
            gainer.columns += [] if gainer.pc else shared
            if len(gainer.columns) > 1:
                note = _("%(columns)s add up for %(name)s.")
                self.dialogue.say(note % {"columns": listed(gainer.columns), "name": gainer.name})
        return list(gainers)

    def _fill(self, gainer: Gainer) -> None:
        gainer.held = _held(self.cells, gainer.pc) if gainer.pc else {}
        gainer.wanted = {
            night.number: sum(night.row.xp.get(name, 0) for name in gainer.columns)
            for night in self.played
        }
        first = next((row for row, xp in gainer.wanted.items() if xp), None)
        if self.history.running and first and not self.is_whole:
            # The first of running totals includes all that came before the sheet begins.
            earlier = [row for row in gainer.held.keys() - gainer.wanted if (row or 0) < first]
            gainer.wanted[first] -= sum(gainer.held[row] for row in earlier)

    def _replace_earlier(self) -> None:
        """A whole history accounts for the XP that a character arrived with."""
        choices = {"replace": _("Replace it with this history"), "keep": _("Keep it, and add this")}
        questions = {
            "files": (Award.Kind.IMPORTED, _("XP that came in character files")),
            "start": (Award.Kind.CATCH_UP, _("XP for a starting level, or for catching up")),
        }
        for key, (kind, question) in questions.items():
            found = {
                gainer: shares for gainer in self.gainers if (shares := self._outside(gainer, kind))
            }
            if not found:
                continue
            replaces = key == "files" and self.is_whole and any(gainer.changes for gainer in found)
            if (
                self.dialogue.ask(key, question, choices, "replace" if replaces else "keep")
                == "keep"
            ):
                continue
            for gainer, shares in found.items():
                gainer.replaced += shares

    def _outside(self, gainer: Gainer, kind: Award.Kind) -> list[Share]:
        shares = self.cells.shares(OUTSIDE, gainer.pc.pk) if gainer.pc else []
        return [
            each for each in shares if each.kind == kind and each.xp > 0 and each.reason != REASON
        ]

    def _level(self, gainer: Gainer) -> None:
        campaign = self.table.campaign
        sheets = sheets_of(campaign.game)
        sheet = gainer.pc.record if gainer.pc else sheets.blank(campaign)
        gainer.levels = (
            sheets.level(sheet, gainer.before, campaign),
            sheets.level(sheet, gainer.after, campaign),
        )

    def check(self) -> None:
        """Apart from the making of the plan, as the GM's answers may yet mend these."""
        new = sum(not gainer.pc for gainer in self.gainers)
        if new and new + len(told_apart(self.table)) > MAX_CHARACTERS:
            raise Refusal(
                "That would make more than the limit of {most} characters.", most=MAX_CHARACTERS
            )
        if sum(len(gainer.changes) for gainer in self.gainers) > MAX_CHANGES:
            raise Refusal(
                "That changes more than the limit of {most} cells. Import it in parts.",
                most=f"{MAX_CHANGES:,}",
            )
        for gainer in self.gainers:
            if gainer.after < 0:
                raise Refusal("{name} would have less than 0 XP.", name=gainer.name)

    @property
    def lowered(self) -> int:
        return sum(
            gainer.wanted[row] < gainer.held.get(row, 0)
            for gainer in self.gainers
            for row in gainer.changes
        )

    def new_parts(self, gainer: Gainer, night: Night) -> list[Part]:
        """The awards with reasons that a cell lacks, as far as it rises."""
        if not (parts := gainer.parts(night)):
            return []
        room = gainer.wanted[night.number] - gainer.held.get(night.number, 0)
        shares = self.cells.shares(night.number, gainer.pc.pk) if gainer.pc else []
        reasons = {share.reason for share in shares}
        # What the cell holds already stands for its first awards, so the last are the new ones.
        new = []
        for part in sorted(parts, key=lambda part: part.reason not in reasons)[::-1]:
            if 0 < part.xp <= room:
                new.append(part)
                room -= part.xp
        return new[::-1]

    def shown(self, night: Night) -> list[Shown]:
        if night.planned:
            return []
        return [
            Shown(
                gainer.held.get(night.number, 0),
                gainer.wanted[night.number],
                [part.reason for part in self.new_parts(gainer, night) if part.reason],
            )
            for gainer in self.gainers
        ]

    def summary(self) -> dict[str, Any]:
        totals = {
            each.name: {"xp": [each.before, each.after], "level": each.levels}
            for each in self.gainers
        }
        return {"before_and_after": totals}

    @property
    def digest(self) -> str:
        """It changes with anything that the preview shows, also when the ledger moves under it."""
        nights = [
            (each.number, each.planned, each.day, each.title, each.row.parts)
            for each in self.nights
        ]
        gainers = [
            (each.name, each.pc and each.pc.pk, each.held, each.wanted, each.after)
            for each in self.gainers
        ]
        return hashlib.sha256(repr((nights, gainers)).encode()).hexdigest()
