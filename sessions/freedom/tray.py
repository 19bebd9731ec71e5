"""The Check tray. It is drawn again at every change, with its odds."""

from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.refusals import sentence
from campaigns.web import fields
from characters.models import Character
from characters.party import check_played, shown
from rules.freedom import checks, threats
from rules.freedom.checks import MAX_ADVANTAGES, MAX_MODIFIER, Check, Declaration
from rules.freedom.degrees import DC_GUIDE, MAX_DC, Degree, Kind, dice_needed
from rules.freedom.sheet import Ability
from rules.freedom.story import Story
from rules.refusal import Refusal
from sessions.freedom import targets
from sessions.freedom.checking import looking
from sessions.models import Call, Roll, Threat

DC_HELP = ", ".join(f"{dc} {name}" for dc, name in DC_GUIDE.items())


class Aim(Tray):
    """What Play sends with a tap on an Ability."""

    template = ""
    victim = fields.one(
        _("Target"), error_messages={"invalid_choice": _("It is defeated, or has left the Scene.")}
    )
    advantages = fields.Number(_("Advantage"), most=MAX_ADVANTAGES)
    disadvantages = fields.Number(_("Disadvantage"), most=MAX_ADVANTAGES)

    def prepare(self) -> None:
        check_played(shown(self.table, self.route["character"]), self.viewer)
        foes = self.table.rows(Threat, self.viewer) if self.data.get("victim") else []
        self.offer("victim", ((targets.key_of(foe), foe) for foe in foes if targets.stands(foe)))

    def arguments(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        target = targets.named(chosen.pop("victim"))
        return chosen | target


class CheckTray(Tray):
    """For a Character, or for the Threat that the route names."""

    template = "sessions/freedom/check_tray.html"
    submit = _("Roll")
    topic = "checks"
    previews = True
    tucked = ("faces", "modifier", "note", "secret")

    kind = fields.one(
        _("Check"), fields.words(Kind), Kind, initial=Kind.SKILL, widget=fields.Segments
    )
    ability = fields.one(_("Ability"), fields.words(Ability), Ability)
    victim = fields.one(_("Target"))
    dc = forms.IntegerField(
        label=_("DC"), min_value=1, max_value=MAX_DC, required=False, help_text=DC_HELP
    )
    advantages = fields.Number(_("Advantage"), most=MAX_ADVANTAGES)
    disadvantages = fields.Number(_("Disadvantage"), most=MAX_ADVANTAGES)
    aspects = fields.many(_("Aspects and Bonds: Advantage for 1 point each"))
    modifier = fields.Number(_("Modifier"), -MAX_MODIFIER, MAX_MODIFIER)
    note = fields.Text(_("What for"))
    secret = fields.flag(_("For the GM’s eyes only"))
    faces = fields.Faces(_("d20 faces"), run_together=False)
    call = fields.hidden_id()
    last_kind = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.maker: Character | Threat
        if "threat" in self.route:
            self.maker = self.table.get(Threat, self.route["threat"], self.viewer)
            self.drop("ability")
        else:
            self.maker = check_played(shown(self.table, self.route["character"]), self.viewer)
        self.title = _("%(name)s makes a Check") % {"name": self.maker}
        self.roller = looking(self.table, self.maker)
        self.asked = cast(QueryDict, self.data)
        self.usual_dc = self.campaign.typed(Story).dc
        if first := self._first_attack():
            self._fix_target(first)
        else:
            self._offer_targets()
        self._follow_kind()
        self.offer("aspects", self.roller.sheet.invocable(), or_drop=True)
        if not self.roller.purse.points and "aspects" in self.fields:
            self.fields["aspects"].help_text = _("There is no %(currency)s to pay for one.") % {
                "currency": self.roller.purse.currency
            }
        self.fields["dc"].widget.attrs["placeholder"] = self.usual_dc

    def _first_attack(self) -> Roll | None:
        calls = self.table.rows(Call, self.viewer) if self.asked.get("call") else []
        pc = self.maker.pk if isinstance(self.maker, Character) else None
        own = {str(call.pk): call for call in calls if call.character_id == pc}
        return targets.first_attack(own.get(self.asked.get("call") or ""))

    def _fix_target(self, first: Roll) -> None:
        self.title = _("%(name)s makes an Extra Attack") % {"name": self.maker}
        if target := targets.target_at(self.table, first, self.viewer):
            self.title = _("%(name)s makes an Extra Attack on %(target)s") % {
                "name": self.maker,
                "target": target,
            }
        self.usual_dc = Check.read(first.data).declared.dc
        self.asked["kind"] = Kind.ATTACK
        self.fields["kind"].widget = forms.HiddenInput()
        self.drop("victim")

    def _offer_targets(self) -> None:
        if not self.sent and self.asked.get("victim") and "kind" not in self.visit.request.GET:
            self.asked["kind"] = Kind.ATTACK  # opened from Play, with a Threat picked
        if self.asked["kind"] != Kind.ATTACK:
            self.drop("victim")
            return
        everyone = targets.candidates(self.table, self.viewer, self.maker)
        up = {key: each for key, each in everyone.items() if not targets.is_down(each)}
        foes = [key for key, each in up.items() if isinstance(each, Threat)]
        if not self.sent and len(foes) == 1 and isinstance(self.maker, Character):
            self.asked.setdefault("victim", foes[0])
        picked = self.asked.get("victim") or ""
        listed = [(key, str(each)) for key, each in everyone.items() if key in (*up, picked)]
        self.offer("victim", [*listed, ("", _("Something else"))], or_drop=True)
        if isinstance(foe := everyone.get(picked), Threat):
            self.usual_dc = foe.typed(threats.Threat).dc

    def _follow_kind(self) -> None:
        """Luck adds no Ability unless the GM names one, so switching to it lets go of the last."""
        kind = str(self.asked["kind"])
        if kind == Kind.LUCK and self.asked.get("last_kind", kind) != kind:
            self.asked["ability"] = ""
        self.asked["last_kind"] = kind
        if "ability" in self.fields and (kind == Kind.LUCK or self.asked.get("call")):
            self.offer("ability", [("", _("None")), *fields.words(Ability)])

    @cached_property
    def declared(self) -> Declaration:
        chosen = {
            key: value
            for key, value in self.cleaned_data.items()
            if key in Declaration.model_fields
        }
        settled = {"dc": chosen["dc"] or self.usual_dc, "called": bool(self.cleaned_data["call"])}
        return Declaration.model_validate(chosen | settled)

    def preview(self) -> dict[str, Any]:
        try:
            if not self.is_valid():
                raise self.refusal()
            chances: dict[Degree, Fraction] = checks.chances(self.roller, self.declared)
        except Refusal as refusal:
            return {"refused": sentence(refusal)}
        return {
            "odds": {degree: chance for degree, chance in chances.items() if chance},
            "dice": dice_needed(self.declared.advantage),
            "bonus": checks.bonus(self.roller, self.declared),
            "declared": self.declared,
        }

    def arguments(self) -> dict[str, Any]:
        rest = {key: self.cleaned_data[key] for key in ("faces", "secret", "call")}
        return {"declared": self.declared, **rest, **targets.named(self.cleaned_data.get("victim"))}
