from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from sessions.models import Note


class WriteNote(Tray):
    title = _("A new note")
    name = fields.Text(_("Title"), required=True)
    kind = fields.one(_("About"), Note.Kind.choices, initial=Note.Kind.LORE, empty=Note.Kind.LORE)
    text = fields.note(_("Text"), help_text=_("Markdown works here."))
    hidden = fields.flag(_("Secret, for GMs only"))

    def prepare(self) -> None:
        if not self.viewer.is_gm:
            self.drop("hidden")

    def arguments(self) -> dict[str, Any]:
        return {"title": self.cleaned_data.pop("name"), **self.cleaned_data}
