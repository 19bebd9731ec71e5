from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.controls import Tray
from campaigns.refusals import sentence
from campaigns.web import fields
from characters.freedom.forms import offer_points
from characters.models import Character
from characters.party import check_played, lookup, party, shown
from characters.roster.forms import ForCharacter
from rules.freedom import checks, threats
from rules.freedom.checks import MAX_ADVANTAGES, MAX_MODIFIER, Check, Declaration
from rules.freedom.degrees import DC_GUIDE, MAX_DC, Degree, Kind, dice_needed
from rules.freedom.parts import MAX_AMOUNT, Resource
from rules.freedom.resting import ACTIVITIES, DOWNTIME_DCS
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.story import SceneType, Story
from rules.refusal import Refusal
from sessions.freedom.checking import looking, maker_at
from sessions.models import Threat
from sessions.rolls.forms import ForRoll, RerollTray

DC_HELP = ", ".join(f"{dc} {name}" for dc, name in DC_GUIDE.items())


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

    def prepare(self) -> None:
        self.maker: Character | Threat
        if "threat" in self.route:
            self.maker = self.table.get(Threat, self.route["threat"], self.viewer)
            self.drop("ability")
        else:
            self.maker = check_played(shown(self.table, self.route["character"]), self.viewer)
        self.title = _("%(name)s makes a Check") % {"name": self.maker}
        self.roller = looking(self.table, self.maker)
        self.foes = {
            f"threat-{each.pk}": each
            for each in self.table.rows(Threat, self.viewer)
            if each != self.maker
        }
        others = {f"character-{each.pk}": each for each in party(self.table) if each != self.maker}
        victims = [(key, str(each)) for key, each in {**self.foes, **others}.items()]
        self.offer("victim", [*victims, ("", _("Something else"))], or_drop=True)
        standing = [key for key, foe in self.foes.items() if not foe.typed(threats.Threat).defeated]
        if not self.sent and len(standing) == 1 and isinstance(self.maker, Character):
            cast(QueryDict, self.data).setdefault("victim", standing[0])
        self.offer("aspects", self.roller.sheet.invocable(), or_drop=True)
        if self.data["kind"] == Kind.LUCK and "ability" in self.fields:
            self.offer("ability", [("", _("None")), *fields.words(Ability)])
        if self.data["kind"] != Kind.ATTACK:
            self.drop("victim")
        if not self.roller.purse.points and "aspects" in self.fields:
            self.fields["aspects"].help_text = _("There is no %(currency)s to pay for one.") % {
                "currency": self.roller.purse.currency
            }
        foe = self.foes.get(self.data.get("victim", "")) if "victim" in self.fields else None
        self.usual_dc = foe.typed(threats.Threat).dc if foe else self.campaign.typed(Story).dc
        self.fields["dc"].widget.attrs["placeholder"] = self.usual_dc

    @cached_property
    def declared(self) -> Declaration:
        chosen = {
            key: value
            for key, value in self.cleaned_data.items()
            if key in Declaration.model_fields
        }
        return Declaration.model_validate(chosen | {"dc": chosen["dc"] or self.usual_dc})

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
        kind, _dash, pk = (self.cleaned_data.get("victim") or "").partition("-")
        rest = {key: self.cleaned_data[key] for key in ("faces", "secret", "call")}
        return {"declared": self.declared, **rest, **({f"target_{kind}": int(pk)} if pk else {})}


class CallCheck(ForCharacter):
    template = "sessions/freedom/call_tray.html"
    title = _("Ask %(name)s for a Check")
    submits = ("ability",)
    kind = fields.one(_("Check"), fields.words(Kind), initial="skill", empty="skill")
    dc = fields.Number(_("DC"), 1, MAX_DC, 10, help_text=DC_HELP)
    advantages = fields.Number(_("Advantage"), most=MAX_ADVANTAGES)
    disadvantages = fields.Number(_("Disadvantage"), most=MAX_ADVANTAGES)
    note = fields.Text(_("What is at stake"))
    ability = fields.one("", fields.words(Ability), Ability, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.fields["dc"].initial = self.campaign.typed(Story).dc


class Reroll(RerollTray):
    def prepare(self) -> None:
        self.require_roller()
        check, roller = self.card(Check), looking(self.table, maker_at(self.table, self.row))
        faces = {index: die.face for index, die in enumerate(check.dice)}
        self.offer_dice(faces, roller.sheet.invocable(), checks.unused_aspects(roller, check))


class PickOption(ForRoll):
    title = _("Choose")
    submit = _("Take it")
    topic = "stress"
    ability = fields.one(_("Ability"), coerce=Ability)
    seat = fields.one(_("Player"), coerce=int)

    def prepare(self) -> None:
        self.require_roller()
        key, sheet = self.route["key"], maker_at(self.table, self.row).record
        self.offer(
            "seat",
            [
                (seat.pk, f"{seat} ({seat.momentum})")
                for seat in self.table.players
                if key == "gift"
            ],
            or_drop=True,
        )
        if not isinstance(sheet, Sheet) or key not in ("stress", "relief"):
            self.drop("ability")
            return
        scores = {each: sheet.abilities[each] for each in Ability}
        fits = [
            each
            for each, score in scores.items()
            if (score.bonus if key == "stress" else score.stress)
        ]
        self.offer(
            "ability", ((each.value, f"{each.title()} +{scores[each].bonus}") for each in fits)
        )
        self.title = _("Take 1 Stress") if key == "stress" else _("Shed 1 Stress")
        if key == "stress" and sheet.room_for_stress == 1:
            self.intro = _("Careful: this would make you Overcome, and end your Story.")


class DealDamage(ForRoll):
    title: StrOrPromise = _("Damage dealt")
    intro = _("The final amount, after weapon, degree and armour.")
    submit = _("Deal it")
    amount = forms.IntegerField(label=_("Damage"), min_value=0, max_value=MAX_AMOUNT)

    def prepare(self) -> None:
        self.require_roller()
        foes = {each.pk: each for each in self.table.rows(Threat, self.viewer)}
        victim = lookup(self.table, self.row.target_character_id)
        if target := foes.get(self.row.target_threat_id or 0) or victim:
            self.title = _("Damage to %(name)s") % {"name": target}


class AddThreat(Tray):
    title = _("A new Threat")
    intro = _("It stays hidden until you reveal it.")
    topic = "threats"
    name = fields.Text(_("Name"), required=True)
    kind = fields.one(
        _("Kind"),
        fields.words(("character", "environment", "object")),
        initial="character",
        empty="character",
    )
    dc = fields.Number(_("DC to hit"), 1, MAX_DC, 10)
    bonus = fields.Number(_("Check bonus"), -MAX_MODIFIER, MAX_MODIFIER, 2)
    hp = fields.Number(_("HP"), 0, MAX_AMOUNT, 10, help_text=_("With 0, Damage can’t defeat it."))


class ThreatPays(Tray):
    submit = _("Pay")
    resource = fields.one(_("Resource"), fields.words(Resource), Resource, required=True)
    amount = fields.Number(_("Cost"), 1, MAX_AMOUNT, 1)
    points = fields.one("", coerce=int, empty=0)

    def prepare(self) -> None:
        self.title = str(self.table.get(Threat, self.route["threat"], self.viewer))
        offer_points(self, self.campaign)


class SetScene(Tray):
    title = _("A new Scene")
    submit = _("Begin")
    topic = "scenes"
    type = fields.one(
        _("Type"), fields.words(SceneType), SceneType, required=True, initial=SceneType.ACTION
    )
    name = fields.Text(_("Where and when"))
    goals = fields.note(_("Goals"))
    characters = fields.many(_("Who is there"), coerce=int)
    threats = fields.many(_("Threats"), coerce=int)
    gm_first = fields.flag(_("The GM’s Phase comes first"))

    def prepare(self) -> None:
        self.offer("characters", ((pc.pk, pc.name) for pc in party(self.table)))
        self.offer(
            "threats",
            ((each.pk, each.name) for each in self.table.rows(Threat, self.viewer)),
            or_drop=True,
        )
        self.initial["characters"] = [pc.pk for pc in party(self.table)]


class Activity(ForCharacter):
    title = _("Downtime for %(name)s")
    submit = _("Set up the Check")
    topic = "scenes"
    activity = fields.one(_("Activity"), [(each, each) for each in ACTIVITIES], required=True)
    ability = fields.one(_("Ability"), fields.words(Ability), Ability, required=True)

    def prepare(self) -> None:
        super().prepare()
        done = self.character.typed(Sheet).activities
        if done < len(DOWNTIME_DCS):
            self.intro = _("This Activity takes a Check at DC %(dc)s.") % {"dc": DOWNTIME_DCS[done]}
