"""Rolling Vigor and Wealth, in the flavours that have them."""

from collections.abc import Sequence
from typing import Annotated

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from campaigns.acting import Act, action
from campaigns.games import GRIMWILD
from campaigns.web import fields
from characters.grimwild.sheets import ForSheet, own_sheet, settings_of
from rules.grimwild import means
from rules.grimwild.terms import Harm
from rules.limits import MAX_THORNS
from rules.refusal import Refusal
from rules.schema import remark
from sessions.grimwild.sheet_pools import show_tracker_roll
from sessions.rolls.records import PoolCard


@action(game=GRIMWILD)
def roll_vigor(act: Act, character: int, harm: Harm, faces: Sequence[int] = ()) -> None:
    pc, sheet = own_sheet(act, character)
    if not settings_of(act.campaign).rules.vigor:
        raise Refusal("This campaign’s flavour has no Vigor.")
    roll, cleared = means.roll_vigor(sheet, harm, act.throw(faces))
    said = remark("{name} is no longer {harm}.", name=pc, harm=cleared)
    card = PoolCard(roll=roll, remarks=[said])
    show_tracker_roll(act, pc, means.VIGOR, card, "Vigor", real_dice=bool(faces))


@action(game=GRIMWILD)
def roll_wealth(
    act: Act,
    character: int,
    huge: bool = False,
    difficulty: Annotated[int, Field(ge=0, le=MAX_THORNS)] = 0,
    faces: Sequence[int] = (),
) -> None:
    pc, sheet = own_sheet(act, character)
    if not settings_of(act.campaign).rules.wealth:
        raise Refusal("This campaign’s flavour has no Wealth.")
    roll, thorns, result = means.roll_wealth(
        sheet, act.throw(faces), huge=huge, difficulty=difficulty
    )
    card = PoolCard(roll=roll)
    if thorns:
        card.remarks.append(remark("Thorns: {faces}.", faces=", ".join(map(str, thorns))))
    card.remarks.append(remark("The outcome is {outcome}.", outcome=result))
    show_tracker_roll(act, pc, means.WEALTH, card, "Wealth", real_dice=bool(faces))


class RollVigor(ForSheet):
    title = _("Roll Vigor")
    intro = _("It clears one harm, whatever the dice show. Desperate goes first.")
    submit = _("Roll")
    tucked = ("faces",)
    harm = fields.one(_("Clear"), fields.words(Harm), Harm, required=True)
    faces = fields.Faces()

    def prepare(self) -> None:
        self.initial["harm"] = next(filter(self.sheet.has, Harm), Harm.BLOODIED)


class RollWealth(ForSheet):
    title = _("Roll Wealth")
    submit = _("Roll")
    tucked = ("faces",)
    huge = fields.flag(_("A huge cost: drop 1 die first"))
    difficulty = fields.Number(_("Difficulty, in thorns"), most=MAX_THORNS)
    faces = fields.Faces()
