from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from campaigns.games import editions, suggested_edition
from campaigns.web import fields
from campaigns.zones import is_zone
from tableside.accounts.wording import OurLimits
from tableside.models import User


class Plain(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class Credentials(OurLimits, forms.ModelForm[User]):
    """For the first administrator, and for a guest who wants a password."""

    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        validators=[password_validation.validate_password],
    )

    class Meta:
        model = User
        fields = ("username", "email")
        labels = {"email": _("Email (optional)")}
        help_texts = {"username": "", "email": _("Only for resetting your password.")}

    field_order = ("username", "password")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("Someone has that username already."))
        return name

    def save(self, commit: bool = True) -> User:
        self.instance.set_password(self.cleaned_data["password"])
        user: User = super().save(commit)
        return user


class Join(Plain):
    name = fields.Text(_("Your name"), required=True)
    spectator = fields.flag(_("I only want to watch"))
    namesake = fields.flag("", widget=forms.HiddenInput)  # not the one of that name who sits here


class NewCampaign(Plain):
    name = fields.Text(_("Name"), required=True)
    edition = forms.ChoiceField(
        label=_("Game"),
        choices=editions,
        initial=suggested_edition,
        widget=fields.Chips,
        error_messages=fields.UNCHOSEN,
    )
    momentum_on = fields.flag(
        _("Use Momentum and Tension in Grimwild"),
        help_text=_("A house rule. Freedom Fantasies always has them."),
    )
    slow_pace = fields.flag(_("Slow pace in Grimwild"), help_text=_("Each XP box takes 2 XP."))
    time_zone = fields.browsers_zone()

    def clean_time_zone(self) -> str:
        """Nobody typed it, so an unknown one is left for the GM to choose later."""
        named: str = self.cleaned_data["time_zone"]
        return named if is_zone(named) else ""
