from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from sessions.models import Webhook


class Connect(Tray):
    title = _("Post to Discord")
    address = fields.Text(
        _("Webhook address"),
        500,
        hint="https://discord.com/api/webhooks/…",
        help_text=_("In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL."),
    )
    beats = fields.flag(_("Rolls, and what comes of them"), initial=True)
    write_ups = fields.flag(_("Write-ups and XP"), initial=True)
    dates = fields.flag(_("The next game’s date"), initial=True)
    edits = ("beats", "write_ups", "dates")

    def prepare(self) -> None:
        webhook = Webhook.at(self.campaign)
        self.initial = {name: getattr(webhook, name, True) for name in self.edits}
        if webhook and not webhook.is_gone:
            self.fields["address"].help_text = _("Leave it empty to keep the one that you have.")
        else:
            self.submit = _("Connect")


class Disconnect(Tray):
    title = _("Disconnect Discord?")
    intro = _("What was posted stays there, and is no longer edited when you hide or void it.")
    submit = _("Disconnect")
    dangerous = True
