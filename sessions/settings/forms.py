from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaigns.controls import Tray
from campaigns.forms.options import chosen_options, option_fields
from campaigns.models import Campaign
from campaigns.web import fields
from characters.games import sheets_of
from characters.models import Character
from characters.party import party


class Settings(Tray):
    title = _("Campaign settings")
    template = "campaigns/settings_tray.html"
    name = fields.Text(_("Name"), required=True)
    momentum_on = fields.flag(_("Momentum and Tension"), help_text=_("A house rule of ours."))
    slow_pace = fields.flag(_("Slow pace"), help_text=_("Each XP box takes 2 XP."))
    starting_level = fields.Number(_("Starting level"), 1, 20, 1)
    edits: tuple[str, ...] = ("name", "momentum_on", "slow_pace", "starting_level")

    def prepare(self) -> None:
        campaign, game = self.campaign, self.campaign.game
        self.initial = {name: getattr(campaign, name) for name in self.fields}
        if game.always_momentum:
            self.drop("momentum_on")
        if not game.has_slow_pace:
            self.drop("slow_pace")
        self.options = option_fields(game, campaign.shared.options)
        self.fields |= self.options
        self.edits += tuple(self.options)
        self.initial["starting_level"] = level = sheets_of(game).starting_level(campaign)
        if level > campaign.starting_level:
            raised = _("The optional rules start PCs at level %(level)s or above.")
            self.fields["starting_level"].help_text = raised % {"level": level}

    def is_tucked(self, name: str) -> bool:
        return name in self.options

    def pace_preview(self) -> list[tuple[str, int, int]]:
        """Each PC's level now, and at the other pace."""
        campaign, sheets = self.campaign, sheets_of(self.campaign.game)
        other = Campaign(
            edition=campaign.edition, data=campaign.data, slow_pace=not campaign.slow_pace
        )
        if sheets.is_slow(other) == sheets.is_slow(campaign) or not sheets.counts_xp(campaign):
            return []
        return [
            (pc.name, pc.level, pc.sheets.level(pc.record, pc.xp, other))
            for pc in party(self.table)
        ]

    def arguments(self) -> dict[str, Any]:
        plain = {
            name: value for name, value in self.cleaned_data.items() if name not in self.options
        }
        if self.shown and plain["starting_level"] == self.initial["starting_level"]:
            del plain["starting_level"]  # it may be an optional rule's, and must go with that rule
        return plain | {"options": chosen_options(self.campaign.game, self.cleaned_data)}


class DeleteCampaign(Tray):
    title = _("Delete this campaign?")
    submit = _("Delete for everyone")
    dangerous = True

    def prepare(self) -> None:
        seats = sum(not seat.removed for seat in self.table.seats.values())
        made, played = Character.of(self.campaign).count(), self.campaign.session_number
        self.intro = _(
            "“%(name)s” goes for the %(people)s here, with %(characters)s, "
            "%(sessions)s, the ledger, the journal and the log. A GM can bring it back "
            "from the list of campaigns for 30 days."
        ) % {
            "name": self.campaign.name,
            "people": ngettext("%d person", "%d people", seats) % seats,
            "characters": ngettext("%d character", "%d characters", made) % made,
            "sessions": ngettext("%d session", "%d sessions", played) % played,
        }
