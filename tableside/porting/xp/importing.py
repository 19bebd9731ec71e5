"""Filling the ledger from a spreadsheet. Each cell comes to its figure, so twice is harmless."""

import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.acting import GMS, Act, action
from campaigns.controls import Previewed
from campaigns.models import Campaign, Kind
from campaigns.refusals import sentence
from campaigns.web import fields
from characters.games import sheets_of
from characters.models import Award, Character
from characters.party import told_apart
from characters.roster.actions import enrol
from rules.refusal import Refusal
from sessions.ledger.cells import Cells, set_cells
from sessions.models import GameSession
from tableside.porting.files import MAX_FILE, decode, read_small, squash
from tableside.porting.xp.spreadsheet import DayOrMonth, History, read_history

NEW, SKIP = "new", "skip"


@action(GMS)
def import_xp(act: Act, history: History, columns: list[str]) -> None:
    """`columns` holds, for each name, a character's id, or "new" or "skip"."""
    campaign = act.campaign
    pcs = [
        None
        if column == SKIP
        else enrol(act, name, sheets_of(campaign.game).blank(campaign), 0)
        if column == NEW
        else act.get(Character, int(column))
        for name, column in zip(history.names, columns, strict=True)
    ]
    if len(set(filter(None, pcs))) < len(list(filter(None, pcs))):
        raise Refusal("Two columns go to the same character.")
    _add_sessions(act, history)
    wanted = {
        (row.number, pc): xp
        for row in history.rows
        for pc, xp in zip(pcs, row.xp, strict=True)
        if pc
    }
    if net := set_cells(act, wanted, Award.Kind.IMPORTED, "Imported from a spreadsheet"):
        totals = ", ".join(f"{pc.name} {amount:+}" for pc, amount in net.items())
        act.log(Kind.XP, "{who} imported XP from a spreadsheet: {totals}.", totals=totals)
    elif act.changed:
        act.log(Kind.XP, "{who} imported sessions from a spreadsheet. No XP changed.")


def _check_not_ahead(campaign: Campaign, history: History) -> None:
    last = max(row.number or 0 for row in history.rows)
    if campaign.session_open and last > campaign.session_number:
        raise Refusal("End the session that is under way before importing later ones.")


def _add_sessions(act: Act, history: History) -> None:
    campaign = act.campaign
    _check_not_ahead(campaign, history)
    known = set(GameSession.of(campaign).values_list("number", flat=True))
    for row in history.rows:
        if row.number and row.number not in known:
            act.add(
                GameSession(
                    number=row.number,
                    title=row.title,
                    on=row.day,
                    stage=GameSession.State.ENDED,
                )
            )
            campaign.session_number = max(campaign.session_number, row.number)


class ImportXP(Previewed):
    template = "sessions/import_xp.html"
    title = _("Import XP history")
    intro = _(
        "A row for each session, with a column called Session or Date, and one for each character."
    )
    file = forms.FileField(
        label=_("CSV file"), required=False, widget=forms.FileInput({"hx-morph-skip": True})
    )
    cells = fields.Text(
        _("Or paste the cells"), MAX_FILE, strip=False, widget=forms.Textarea({"rows": 3})
    )
    order = fields.one(_("Dates"), [("day", _("Day first")), ("month", _("Month first"))])

    def prepare(self) -> None:
        if "order" not in self.data:
            self.drop("order")

    def examine(self) -> str:
        file, order = self.cleaned_data["file"], self.cleaned_data.get("order")
        text = decode(read_small(file) if file else self.cleaned_data["cells"].encode())
        if not text.strip():
            raise Refusal("Choose a file, or paste the cells.")
        try:
            self.history = read_history(text, order == "day" if order else None)
        except DayOrMonth as question:
            self.fields["order"] = fields.one(sentence(question), self.base_fields["order"].choices)  # type: ignore[attr-defined]
            return ""
        _check_not_ahead(self.campaign, self.history)
        self._match_columns()
        self._compare()
        return hashlib.sha256(f"{text}{order}{self.columns}".encode()).hexdigest()

    def _compare(self) -> None:
        """Set each figure beside the one that it would replace."""
        held = Cells(self.campaign)
        ids = [int(choice) if choice.isdecimal() else 0 for _key, _name, choice in self.columns]
        self.rows = [
            (row, [(held.xp(row.number, pk), xp) for pk, xp in zip(ids, row.xp, strict=True)])
            for row in self.history.rows
        ]
        self.lowered = sum(xp < was for _row, cells in self.rows for was, xp in cells)

    def _match_columns(self) -> None:
        """A column goes to the character, or else the player, of that name, unless the GM says."""
        pcs = told_apart(self.table)
        self.choices = [
            *((str(pc.pk), name) for pc, name in pcs.items()),
            (NEW, _("A new spare character")),
            (SKIP, _("Leave it out")),
        ]
        self.columns = []
        for at, name in enumerate(self.history.names):
            tests = (
                [pc for pc in pcs if pcs[pc] == name],
                [pc for pc in pcs if squash(pc.name) == squash(name)],
                [
                    pc
                    for pc in pcs
                    if squash(name)
                    in (
                        *map(squash, pc.name.split()),
                        squash(str(self.table.seats.get(pc.seat_id or 0, "?"))),
                    )
                ],
            )
            guess = next((str(found[0].pk) for found in tests if len(found) == 1), NEW)
            chosen = self.data.get(f"column-{at}-{squash(name)}")
            self.columns.append(
                (
                    f"column-{at}-{squash(name)}",
                    name,
                    chosen if chosen in dict(self.choices) else guess,
                )
            )

    def arguments(self) -> dict[str, Any]:
        return {
            "history": self.history,
            "columns": [choice for _key, _name, choice in self.columns],
        }
