"""A Bond toward a fellow Character, picked rather than typed."""

from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act, action
from campaigns.arguments import FilledName
from campaigns.controls import Tray
from campaigns.games import FREEDOM
from campaigns.models import Kind
from campaigns.web import fields
from characters.freedom.actions import own_sheet
from characters.models import Character
from characters.party import check_played, shown
from rules.freedom.parts import Bond
from rules.freedom.sheet import Sheet
from rules.refusal import Refusal


def _toward(sheet: Sheet, other: Character) -> Bond | None:
    return next((each for each in sheet.bonds if each.target == other.name), None)


class TieBond(Tray):
    feelings = fields.Text(_("Feelings"), hint=_("Up to five, with commas"), required=True)
    edits = ("feelings",)

    def prepare(self) -> None:
        pc = check_played(shown(self.table, self.route["character"]), self.viewer)
        other = shown(self.table, self.route["toward"])
        self.title = _("%(pc)s’s Bond toward %(name)s") % {"pc": pc, "name": other}
        bond = _toward(pc.typed(Sheet), other)
        self.initial["feelings"] = bond.feelings if bond else ""


@action(game=FREEDOM)
def tie_bond(act: Act, character: int, toward: int, feelings: FilledName) -> None:
    pc, sheet = own_sheet(act, character)
    other = act.get(Character, toward)
    if other is pc:
        raise Refusal("A bond points at someone else.")
    if bond := _toward(sheet, other):
        bond.feelings = feelings
    else:
        sheet.bonds += [Bond(target=other.name, feelings=feelings)]
    if act.changed:
        act.log(
            Kind.SHEET,
            "{name}’s bond toward {other} is {text}.",
            about=pc,
            other=other,
            text=feelings,
            quiet=True,
        )
