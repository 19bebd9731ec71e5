from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.models import Role, Seat
from campaigns.web import fields


class AddSeat(Tray):
    title = _("Keep a seat for someone")
    intro = _("You get a one-time link to send them.")
    name = fields.Text(_("Their name"), required=True)
    role = fields.one(_("Role"), Role.choices, required=True, initial=Role.PLAYER)


class AboutSeat(Tray):
    def prepare(self) -> None:
        self.visit.require_gm()
        self.person = self.table.get(Seat, self.route["seat"], self.viewer)
        self.title = str(self.title) % {"name": self.person}


class ChangeRole(AboutSeat):
    title = _("Role of %(name)s")
    role = fields.one(_("Role"), Role.choices, required=True)
    edits = ("role",)

    def prepare(self) -> None:
        super().prepare()
        self.initial["role"] = self.person.role


class RemoveSeat(AboutSeat):
    title = _("Remove %(name)s?")
    intro = _(
        "Their screens stop at once. Their rolls and characters stay, and earn no more XP. "
        "Reset the invite link too, or they can join again."
    )
    submit = _("Remove")
    dangerous = True


class HandOver(AboutSeat):
    title = _("Hand the campaign to %(name)s?")
    intro = _("They become a GM, and you become a player.")
    submit = _("Hand it over")


class Leave(Tray):
    title = _("Leave this campaign?")
    intro = _("Only your seat is given up. Your characters and rolls stay with the table.")
    submit = _("Leave")
    dangerous = True


class RenameSelf(Tray):
    title = _("Your name at this table")
    name = fields.Text(_("Name"), required=True)
    edits = ("name",)

    def prepare(self) -> None:
        self.initial["name"] = self.visit.seat.name
