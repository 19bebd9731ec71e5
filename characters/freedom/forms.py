from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.actions.momentum import purse_at
from campaigns.controls import Tray
from campaigns.web import fields
from characters.roster.forms import ForCharacter
from rules.freedom.parts import MAX_AMOUNT, Tag
from rules.freedom.sheet import SUGGESTED_CONDITIONS, Sheet
from rules.momentum import Purse
from rules.schema import find


class ForSheet(ForCharacter):
    @property
    def sheet(self) -> Sheet:
        return self.character.typed(Sheet)

    @property
    def purse(self) -> Purse:
        return purse_at(self.table, self.character.seat_id)


def offer_points(form: Tray, purse: Purse, due: int = 0) -> None:
    """Ask how many points stand in for a Resource, or say why none can."""
    field = form.fields["points"]
    field.label = _("Of which in %(currency)s") % {"currency": purse.currency}
    if not purse.points:
        field.help_text = _("There is no %(currency)s left to pay with.") % {
            "currency": purse.currency
        }
    form.offer("points", fields.counts(min(purse.points, 10)))
    form.initial["points"] = max(0, min(due, purse.points))


class Damage(ForSheet):
    template = "characters/freedom/damage_tray.html"
    title = _("Damage to %(name)s")
    submit = _("Take the Damage")
    topic = "stress"
    amount = fields.Number(_("Damage"), 0, MAX_AMOUNT, 1)
    heals = fields.flag(_("Heal it instead"))

    def conditions(self) -> tuple[list[Tag], list[str]]:
        """Those that are held, and the usual ones that aren't."""
        held = [tag for tag in self.sheet.conditions if tag.name]
        return held, [name for name in SUGGESTED_CONDITIONS if not self.sheet.condition(name)]


class Condition(ForSheet):
    title = _("A Condition for %(name)s")
    name = fields.Text(_("Condition"), required=True)


class Pay(ForSheet):
    submit = _("Pay")
    topic = "momentum"
    amount = fields.Number(_("Cost"), 1, MAX_AMOUNT, 1)
    points = fields.one("", coerce=int, empty=0)

    def prepare(self) -> None:
        resource = self.route["resource"]
        self.title = _("Pay %(resource)s") % {"resource": resource.title()}
        offer_points(self, self.purse, 1 - self.sheet.resources[resource].current)


class UseFeature(ForSheet):
    template = "characters/freedom/feature_tray.html"
    submit = _("Use it")
    topic = "momentum"
    amount = fields.Number("", 0, MAX_AMOUNT)
    points = fields.one("", coerce=int, empty=0)

    def prepare(self) -> None:
        self.feature = feature = find(self.sheet.features, self.route["feature"])
        held = self.sheet.resources[feature.paid_in].current
        self.title = feature.name
        self.fields["amount"].label = _("%(resource)s to pay (%(held)s held)") % {
            "resource": feature.paid_in.title(),
            "held": held,
        }
        self.fields["amount"].initial = feature.cost
        offer_points(self, self.purse, feature.cost - held)
        if not (feature.cost or feature.max_cost):
            for name in ("amount", "points"):
                self.fields[name].widget = forms.HiddenInput()


class SpendXP(ForSheet):
    title = _("%(name)s spends XP")
    submit = _("Spend")
    amount = fields.Number(_("XP"), 1, MAX_AMOUNT, 1)
    reason = fields.Text(_("On what"), required=True)
