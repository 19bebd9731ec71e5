"""Actions that one talent alone has: a druid's shape and herbs, and a paladin's oath."""

from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from characters.grimwild.casters import one_caster_at_most
from characters.grimwild.sheets import own_sheet, settings_of
from rules.grimwild import herbs, oaths, shapes
from rules.grimwild.resets import roll_gifts
from rules.schema import Name


@action(game=GRIMWILD)
def shift_back(act: Act, character: int) -> None:
    pc, sheet = own_sheet(act, character)
    shapes.shift_back(sheet)
    act.log(Kind.SHEET, "{name} is back in their own shape.", about=pc)


@action(game=GRIMWILD)
def name_herbs(act: Act, character: int, minor: Name = "", major: Name = "") -> None:
    pc, sheet = own_sheet(act, character)
    minor, major = herbs.name_herbs(sheet, act.actor.dice, minor, major)
    if act.changed:
        act.log(
            Kind.SHEET,
            gettext_noop("{name} has two herbs: {minor} and {major}.")
            if sheet.book.expendables
            else gettext_noop("{name} has a minor potion of {minor} and a major one of {major}."),
            about=pc,
            minor=minor,
            major=major,
        )


@action(game=GRIMWILD)
def forswear(act: Act, character: int, talent: str) -> None:
    pc, sheet = own_sheet(act, character)
    with one_caster_at_most(act, pc):
        taken = oaths.forswear(sheet, talent, pc.level, settings_of(act.campaign))
    if taken.key == "pact":
        roll_gifts(sheet, act.actor.dice)
    act.log(
        Kind.SHEET,
        "{name} has broken their oath, and takes {talent} in place of Oathsworn.",
        about=pc,
        talent=taken.name,
    )


@action(game=GRIMWILD)
def redeem(act: Act, character: int, keep: str = "") -> None:
    pc, sheet = own_sheet(act, character)
    oaths.redeem(sheet, pc.level, keep)
    act.log(Kind.SHEET, "{name} is redeemed, and Oathsworn again.", about=pc)
