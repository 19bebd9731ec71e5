from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields


class Edit(Tray):
    template = ""
    value = forms.CharField(label=_("Text"), required=False, strip=False)
    was = forms.CharField(required=False, strip=False)

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | ({} if "was" in self.data else {"was": None})


class Undo(Tray):
    template = ""
    rest = fields.flag(_("Leave what later play built on"))
    along = fields.hidden_id()
