"""Trays that both games' tables have."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import fields
from campaigns.controls import Tray
from campaigns.models import Seat
from campaigns.models.tracked import AnyRecord
from campaigns.refusals import Forbidden, Missing
from rules.schema import Aspect
from sessions.models import Note, Roll


class FreeDice(Tray):
    template = "sessions/free_dice.html"
    title = _("Free dice")
    submit = _("Roll")
    tucked = ("faces", "note", "secret")
    usual = ("d6", "2d6", "d8", "d20", "d100")
    notation = fields.Text(_("Dice"), required=True, hint="d100, 2d6+1, 3d2t")
    note = fields.Text(_("What for"))
    faces = fields.Faces(run_together=False)
    secret = fields.flag(_("For the GM’s eyes only"))


class ForSeat(Tray):
    def prepare(self) -> None:
        self.seat = self.table.get(Seat, self.route["seat"], self.viewer)
        if not self.seat.is_held_by(self.viewer):
            raise Forbidden("Players spend only their own Momentum.")


class Support(ForSeat):
    template = "sessions/support.html"
    title = _("Support")
    submit = _("Give 1 Momentum")
    topic = "momentum"
    to = fields.one(_("To"), coerce=int, required=True)
    in_reach = fields.flag(
        _("Their character can see or hear mine"), help_text=_("Support needs this to be true.")
    )

    def prepare(self) -> None:
        super().prepare()
        others = [seat for seat in self.table.players if seat != self.seat]
        label = _("%(name)s (has %(held)s)")
        self.offer(
            "to", ((seat.pk, label % {"name": seat, "held": seat.momentum}) for seat in others)
        )


class ForRoll(Tray):
    """A tray about the card in the route."""

    def __init__(self, *args: Any, **route: Any) -> None:
        visit = args[0]
        self.row = visit.table.get(Roll, route["roll"], visit.viewer)
        super().__init__(*args, **route)

    def card(self, schema: type[AnyRecord]) -> AnyRecord:
        if not isinstance(self.row.record, schema):
            raise Missing
        return self.row.record

    def require_roller(self) -> None:
        if not self.row.is_played_by(self.viewer):
            raise Forbidden("Only the roller or a GM can do that.")


class Reroll(ForRoll):
    title = _("Reroll a die")
    submit = _("Reroll")
    topic = "momentum"
    tucked = ("faces",)
    index = fields.one(_("The die"), coerce=int, required=True)
    aspect = fields.one(_("Aspect or Bond, for 1 point"), required=True)
    faces = fields.Faces(_("The face of a real die"), run_together=False)

    def offer_dice(self, faces: dict[int, int], known: list[Aspect], unused: list[Aspect]) -> None:
        self.offer("index", ((index, str(face)) for index, face in faces.items()))
        self.initial["index"] = min(faces, key=faces.__getitem__, default=None)
        # A used one is still accepted, so that the rules can say why it doesn't work.
        self.offer("aspect", known if self.is_bound else unused)


class WriteNote(Tray):
    title = _("A new note")
    name = fields.Text(_("Title"), required=True)
    kind = fields.one(_("About"), Note.Kind.choices, initial=Note.Kind.LORE, empty=Note.Kind.LORE)
    text = fields.note(_("Text"), help_text=_("Markdown works here."))
    hidden = fields.flag(_("Secret, for GMs only"))

    def prepare(self) -> None:
        self.drop(*["hidden"] * (not self.viewer.is_gm))

    def arguments(self) -> dict[str, Any]:
        return {"title": self.cleaned_data.pop("name"), **self.cleaned_data}


def hidden_id() -> forms.IntegerField:
    return forms.IntegerField(
        required=False, min_value=1, max_value=10**15, widget=forms.HiddenInput
    )
