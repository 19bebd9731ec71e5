from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.web import fields
from campaigns.web.access import Visit
from characters.models import Status
from characters.party import check_played, party, shown


class ForCharacter(Tray):
    """A tray about the character in the route, for their player or a GM."""

    def __init__(self, visit: Visit, bound: bool, **route: Any) -> None:
        self.character = check_played(shown(visit.table, route["character"]), visit.viewer)
        self.title = str(self.title) % {"name": self.character}
        super().__init__(visit, bound, **route)

    @property
    def allies(self) -> fields.Choices:
        return [(each.pk, each.name) for each in party(self.table) if each is not self.character]

    @property
    def momentum(self) -> int:
        """The Momentum that this character's player could spend."""
        seat = self.table.seats.get(self.character.seat_id or 0)
        return seat.momentum if seat and seat.is_player and self.campaign.momentum_on else 0


class NewCharacter(Tray):
    template = "characters/new.html"
    title = _("A new character")
    name = fields.Text(_("Name"), required=True)
    guided = fields.flag("", widget=forms.HiddenInput)
    submits = ("guided",)


class HandTo(ForCharacter):
    title = _("Who plays %(name)s?")
    seat = fields.one(_("Player"), coerce=int)
    edits = ("seat",)

    def prepare(self) -> None:
        self.offer(
            "seat",
            [*((seat.pk, seat.name) for seat in self.table.players), ("", _("Nobody: a spare"))],
        )
        self.initial["seat"] = self.character.seat_id or ""


class SetStatus(ForCharacter):
    title = _("Is %(name)s still in the story?")
    intro = _("The dead and the retired keep their sheet and history, and can come back.")
    status = fields.one(_("Status"), Status.choices, required=True)
    edits = ("status",)

    def prepare(self) -> None:
        self.initial["status"] = self.character.status


class Delete(ForCharacter):
    title = _("Delete %(name)s?")
    intro = _("You can undo this from the history.")
    submit = _("Delete")
    dangerous = True
