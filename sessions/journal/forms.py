from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from sessions.models import Note


class WriteNote(Tray):
    title = _("A new note")
    name = fields.Text(_("Title"), required=True)
    kind = fields.one(_("About"), Note.Kind.choices, initial=Note.Kind.LORE, empty=Note.Kind.LORE)
    text = fields.prose(
        _("Text"),
        help_text=_("Markdown works here. [[ links to a name, and only GMs read a %%comment%%."),
    )
    gm_text = fields.prose(_("Your half"), help_text=_("No player ever sees this."))
    hidden = fields.flag(_("Secret, for GMs only"))

    def prepare(self) -> None:
        if not self.viewer.is_gm:
            self.drop("gm_text")
            self.fields["hidden"].label = _("Secret, between you and the GM")

    def arguments(self) -> dict[str, Any]:
        return {"title": self.cleaned_data.pop("name"), **self.cleaned_data}


class ShareNote(Tray):
    title = _("Who can read it")
    intro = _("Your half stays yours, whoever reads the rest.")
    audience = fields.one(
        _("For"),
        [("table", _("The table")), ("gms", _("GMs only")), ("chosen", _("Chosen players"))],
        required=True,
    )
    seats = fields.many(_("Chosen players"), coerce=int)
    edits = ("audience", "seats")

    def prepare(self) -> None:
        note = self.table.get(Note, self.route["note"], self.viewer)
        self.offer("seats", ((seat.pk, seat.name) for seat in self.table.players))
        secret = "chosen" if note.readers else "gms"
        self.initial["audience"] = secret if note.hidden else "table"
        self.initial["seats"] = note.readers if note.hidden else []
