from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from campaigns.web.access import number_in
from characters.models import Award
from characters.party import among, characters, everyone, party
from characters.xp.actions import MAX_AWARD


class AwardXP(Tray):
    title = _("Award XP")
    submit = _("Award")
    tucked = ("kind", "at")
    reason = fields.Text(_("Reason"), hint=_("A standout session"))
    characters = fields.many(_("To"), coerce=int, required=True)
    amount = fields.Number(_("XP"), -MAX_AWARD, MAX_AWARD, 1, help_text=_("Below 0 takes XP away."))
    kind = fields.one(
        _("Kind"),
        [
            (kind.value, kind.label)
            for kind in (Award.Kind.BONUS, Award.Kind.CATCH_UP, Award.Kind.CORRECTION)
        ],
        initial=Award.Kind.BONUS,
        empty=Award.Kind.BONUS,
    )
    session_number = forms.IntegerField(label=_("For session"), min_value=0, required=False)
    at = forms.DateField(
        label=_("Or on a date"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def prepare(self) -> None:
        # Someone out of play is offered only to a button that names them.
        named = [number_in(self.visit.request.GET, "characters")]
        offered = among(self.table, [*(pc.pk for pc in characters(self.table)), *named])
        pcs = everyone(self.table) if self.sent else offered
        self.offer("characters", ((each.pk, each.name) for each in pcs))
        self.initial["session_number"] = self.campaign.session_number or None
        self.fields["reason"].widget.attrs["autofocus"] = True

    def arguments(self) -> dict[str, Any]:
        on = self.cleaned_data.pop("at")
        return self.cleaned_data | ({"on": on, "session_number": None} if on else {})


class Withdraw(Tray):
    title = _("Withdraw this award")
    submit = _("Withdraw")
    reason = fields.Text(_("Why"))


class Nominate(Tray):
    title = _("Nominate a friend’s moment")
    intro = _("The table hears of it, and the GM may give it a bonus XP.")
    submit = _("Nominate")
    character = fields.one(_("Who"), coerce=int, required=True)
    reason = fields.Text(_("For what"), hint=_("Holding the bridge alone"), required=True)

    def prepare(self) -> None:
        friends = [pc for pc in party(self.table) if pc.seat_id != self.viewer.seat_id]
        self.offer("character", ((pc.pk, pc.name) for pc in friends))
        self.fields["reason"].widget.attrs["autofocus"] = "character" in self.initial
        if not friends:
            self.intro = _("Nobody else has a character yet.")
