"""Wild Shape, whose pool is rolled before the table."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act, action
from campaigns.arguments import FilledName
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.web import fields
from characters.grimwild.sheets import ForSheet, own_sheet
from rules.grimwild import shapes, uses
from rules.grimwild.terms import Stat
from sessions.rolls.actions import announce, place
from sessions.rolls.records import PoolCard


class Shift(ForSheet):
    title = _("%(name)s takes a wild shape")
    submit = _("Shift")
    tucked = ("faces",)
    beast = fields.Text(_("Beast"), required=True)
    wild_talents = fields.one(
        _("Wild talents"),
        fields.counts(shapes.MAX_WILD_TALENTS),
        int,
        initial=0,
        empty=0,
        widget=fields.Segments,
        help_text=_("Flight, venom, swimming or great size, say. Each costs a die first."),
    )
    brawn, agility, wits, presence = (
        fields.one(
            stat.label,
            [(dice, str(dice)) for dice in (1, 2, 3)],
            int,
            required=True,
            widget=fields.Segments,
        )
        for stat in Stat
    )
    faces = fields.Faces()

    def prepare(self) -> None:
        self.intro = _("Rearrange your %(total)s stat points for as long as the shape lasts.") % {
            "total": self.sheet.stats.total
        }
        stats = self.sheet.stats_in_play.model_dump()
        self.initial.update(stats, beast=shapes.true_shape(self.sheet))

    def arguments(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        stats = {stat: asked.pop(stat) for stat in Stat}
        return {"stats": stats, **asked}


@action(game=GRIMWILD)
def shift(
    act: Act,
    character: int,
    beast: FilledName,
    stats: dict[Stat, int],
    wild_talents: int = 0,
    faces: Sequence[int] = (),
) -> None:
    pc, sheet = own_sheet(act, character)
    roll = shapes.shift(sheet, beast, stats, wild_talents, act.throw(faces))
    if roll is None:
        act.log(Kind.SHEET, "{name} took their true shape: {beast}.", about=pc, beast=beast)
        return
    said = uses.what_came_of(sheet, shapes.POOL, roll)
    row = place(act, "pool", PoolCard(roll=roll, remarks=said), pc, real_dice=bool(faces))
    announce(act, row, "{name} rolled Wild Shape for {beast}", beast=beast)
