"""The tray that previews an import of XP."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Previewed
from campaigns.refusals import sentence
from campaigns.web import fields
from characters.party import told_apart
from rules.refusal import Refusal
from tableside.porting.files import MAX_FILE, read_small
from tableside.porting.xp.dates import ORDERS
from tableside.porting.xp.matching import NEW, PARTY, SKIP, Match
from tableside.porting.xp.nights import Night
from tableside.porting.xp.plan import Plan, Shown, held_by_name
from tableside.porting.xp.questions import Dialogue, Unanswered
from tableside.porting.xp.spreadsheet import read_history

SHOWN_ROWS, SHOWN_CELLS = 300, 3000
MANY_NAMES = 30


class ImportXP(Previewed):
    template = "sessions/import_xp.html"
    title = _("Import XP history")
    intro = _("Bring the sheet as you keep it. Nothing is saved until you have seen the preview.")
    submits = ("seen", "order")
    file = forms.FileField(
        label=_("A CSV, Excel or OpenDocument file"),
        required=False,
        widget=forms.FileInput({"hx-morph-skip": True}),
    )
    cells = fields.Text(
        _("Or paste the cells"), MAX_FILE, strip=False, widget=forms.Textarea({"rows": 3})
    )
    # Drawn among the other questions, when it is asked.
    order = fields.one(_("Dates"), ORDERS.items(), widget=forms.HiddenInput)

    plan: Plan | None = None
    problem = ""

    def examine(self) -> str:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if not (file or cells.strip()):
            raise Refusal("Choose a file, or paste the cells.")
        self.dialogue = Dialogue({key: self.data[key] for key in self.data})
        content = read_small(file) if file else cells.encode()
        if file and cells.strip():
            self.dialogue.say(str(_("The file was read, and not the pasted cells.")))
        try:
            history = read_history(content, self.dialogue, held_by_name(self.table))
            self.plan = Plan(self.table, history, self.dialogue)
            self.plan.check()
        except Unanswered:
            return ""
        except Refusal as refusal:
            # Another answer may mend it, so the questions stay in view.
            if not (self.plan or self.dialogue.questions):
                raise
            self.problem = sentence(refusal)
            return ""
        return self.plan.digest

    def choices(self) -> list[tuple[str, Any]]:
        return [
            *((str(pc.pk), name) for pc, name in told_apart(self.table).items()),
            (PARTY, _("Everyone")),
            (NEW, _("A new spare character")),
            (SKIP, _("Leave it out")),
        ]

    def matches(self) -> list[Match]:
        """In a crowd, a name that is spelled as its character's needs no second look."""
        assert self.plan
        matches = self.plan.matches
        return [each for each in matches if not each.exact or len(matches) <= MANY_NAMES]

    def rows(self) -> list[tuple[Night, list[Shown]]]:
        assert self.plan
        most = min(SHOWN_ROWS, SHOWN_CELLS // max(1, len(self.plan.gainers)))
        return [(night, self.plan.shown(night)) for night in self.plan.nights[:most]]

    def arguments(self) -> dict[str, Any]:
        assert self.plan
        return {"history": self.plan.history, "answers": self.dialogue.answers, "seen": self.digest}
