from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from characters.roster.forms import ForCharacter
from tableside.porting.pictures.reading import read_picture, read_portrait


class SetPortrait(ForCharacter):
    title = _("Portrait of %(name)s")
    image = forms.FileField(
        label=_("Picture"),
        help_text=_("Save without a picture to remove the portrait."),
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def arguments(self) -> dict[str, Any]:
        file = self.cleaned_data["image"]
        return {"image": read_portrait(file, file.size) if file else None}


class SetPicture(Tray):
    template = ""
    image = forms.FileField(label=_("Picture"))

    def arguments(self) -> dict[str, Any]:
        file = self.cleaned_data["image"]
        return {"picture": read_picture(file, file.size)}
