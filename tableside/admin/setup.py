"""The form that sets a campaign up, and changes it later."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.options import chosen_options, option_fields
from campaigns.games import GAMES, Game
from campaigns.models.campaign import new_token
from campaigns.web import fields
from campaigns.zones import is_zone
from rules.limits import MAX_NOTE
from tableside.admin.forms import PageForm
from tableside.admin.seats import Players

SETTINGS = ("name", "momentum_on", "slow_pace", "starting_level")
HELP = {
    "momentum_on": _("A house rule: players earn and spend Momentum, and the GM Tension."),
    "slow_pace": _("Each XP box takes 2 XP."),
    "starting_level": _("The level at which new characters begin."),
}


def options_of(games: Iterable[Game]) -> list[str]:
    """The names of the fields that mean something in any of these games."""
    names = []
    for game in games:
        names += ["starting_level"]
        names += ["slow_pace"] if game.has_slow_pace else []
        names += [] if game.always_momentum else ["momentum_on"]
        names += type(game.shared().options).model_fields
    return list(dict.fromkeys(names))


class CampaignForm(PageForm):
    invite = forms.ChoiceField(
        label=_("Change the invite link"),
        required=False,
        choices=[
            ("", _("Leave it as it is")),
            ("new", _("Make a new one")),
            ("off", _("Turn it off")),
        ],
    )
    players = Players(
        _("Players, one to a line"),
        MAX_NOTE,
        help_text=_(
            "Each gets a one-time link to their seat. For someone who has an account, write "
            "@ and their username. Others can join later by the invite link."
        ),
    )
    browsers_zone = fields.browsers_zone()
    # Tells a page that is sent twice from two pages that say the same.
    page_key = forms.CharField(required=False, initial=new_token, widget=forms.HiddenInput)

    refused = ""  # why an action turned this very form down

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["page_key"].show_hidden_initial = False
        if self.instance.pk:
            self.initial.update(self.instance.shared.options.model_dump(mode="json"))
        offered = {edition: options_of([game]) for edition, game in GAMES.items()}
        for name, field in self.fields.items():
            field.help_text = HELP.get(name, field.help_text)
            if editions := [edition for edition in offered if name in offered[edition]]:
                field.widget.attrs["data-editions"] = " ".join(editions)

    def clean_starting_level(self) -> int:
        level: int = self.cleaned_data["starting_level"]
        most = GAMES[self.cleaned_data.get("edition", self.instance.edition)].top_starting_level
        if not 1 <= level <= most:
            raise forms.ValidationError(
                _("The starting level is from 1 to %(most)s.") % {"most": most}
            )
        return level

    def clean(self) -> None:
        super().clean()
        if self.refused:
            raise forms.ValidationError(self.refused)

    def settings(self, *, only_changed: bool) -> dict[str, Any]:
        names = self.changed_data if only_changed else self.cleaned_data
        chosen = {name: self.cleaned_data[name] for name in names}
        settings = {name: chosen[name] for name in SETTINGS if name in chosen}
        if options := chosen_options(self.instance.game, chosen):
            settings["options"] = options
        # Nobody typed the zone, so an unknown one is left for the GM to choose later.
        if not only_changed and is_zone(chosen["browsers_zone"]):
            settings["time_zone"] = chosen["browsers_zone"]
        return settings


for _game in GAMES.values():
    CampaignForm.declared_fields.update(option_fields(_game))
