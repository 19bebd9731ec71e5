"""Trays for rolls, which both games share."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.models.tracked import AnyRecord
from campaigns.refusals import Forbidden, Missing
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import fields
from campaigns.web.access import Visit
from rules.refusal import Refusal
from rules.schema import Aspect
from sessions.models import Roll


class FreeDice(Tray):
    template = "sessions/free_dice.html"
    title = _("Free dice")
    submit = _("Roll")
    tucked = ("faces", "note", "secret")
    usual = ("d6", "2d6", "d8", "d20", "d100")
    notation = fields.Text(_("Dice"), required=True, hint="2d6+1 fire, d66, 4d6kh3, 3d2t")
    note = fields.Text(_("What for"))
    faces = fields.Faces(run_together=False)
    secret = fields.flag(_("For the GM’s eyes only"))


def roll_in_tray(table: Table, pk: int, viewer: Viewer) -> Roll:
    row = Roll.objects.filter(campaign=table.campaign, pk=pk).first()
    if row is None or not row.is_visible(viewer):
        raise Missing
    if row.removed:
        raise Refusal("The GM voided that roll.")
    return table.adopt([row])[0]


class ForRoll(Tray):
    """A tray about the card in the route."""

    def __init__(self, visit: Visit, bound: bool, **route: Any) -> None:
        self.row = roll_in_tray(visit.table, route["roll"], visit.viewer)
        super().__init__(visit, bound, **route)

    def card(self, schema: type[AnyRecord]) -> AnyRecord:
        if not isinstance(self.row.record, schema):
            raise Missing
        return self.row.record

    def require_roller(self) -> None:
        if not self.row.is_played_by(self.viewer):
            raise Forbidden("Only the roller or a GM can do that.")


class RerollTray(ForRoll):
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
