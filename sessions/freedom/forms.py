"""Trays at a Freedom Fantasies table, beside the Check tray."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.controls import Tray
from campaigns.web import fields
from characters.freedom.forms import offer_points
from characters.party import party, party_choices
from characters.roster.forms import ForCharacter
from rules.freedom import checks
from rules.freedom.checks import MAX_ADVANTAGES, MAX_MODIFIER, Check
from rules.freedom.degrees import MAX_DC, Kind
from rules.freedom.parts import MAX_AMOUNT, Resource
from rules.freedom.resting import ACTIVITIES, DOWNTIME_DCS
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.story import SceneType, Story
from sessions.freedom import targets
from sessions.freedom.checking import looking, maker_at
from sessions.freedom.tray import DC_HELP
from sessions.models import Threat
from sessions.rolls.forms import ForRoll, RerollTray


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
    victim = fields.one(_("Target"), required=True)
    amount = forms.IntegerField(
        label=_("Damage"),
        min_value=0,
        max_value=MAX_AMOUNT,
        widget=forms.NumberInput({"autofocus": True}),
    )

    def prepare(self) -> None:
        self.require_roller()
        if target := targets.target_at(self.table, self.row, self.viewer):
            self.title = _("Damage to %(name)s") % {"name": target}
        if targets.has_target(self.row):
            self.drop("victim")
        else:
            self._ask_for_target()

    def _ask_for_target(self) -> None:
        """It must be answered while anyone of the other side is there to take the Damage."""
        self.card(Check)
        maker = maker_at(self.table, self.row)
        everyone = targets.candidates(self.table, self.viewer, maker)
        up = {key: each for key, each in everyone.items() if not targets.is_down(each)}
        foes = [key for key, each in up.items() if type(each) is not type(maker)]
        self.offer("victim", [*up.items(), ("other", _("Something else"))])
        self.fields["victim"].required = bool(foes)
        if len(foes) <= 1:
            self.initial["victim"] = foes[0] if foes else "other"

    def arguments(self) -> dict[str, Any]:
        target = targets.named(self.cleaned_data.get("victim"))
        return {"amount": self.cleaned_data["amount"], **target}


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


class PrepareThreat(AddThreat):
    intro = _("You fill in the rest on the next page. What you bring into a Scene is a copy.")


class AbilityDamage(ForRoll):
    title = _("Damage dealt")
    intro = _("The final amount, for each of those who take it.")
    submit = _("Deal it")
    to = fields.many(_("To"), coerce=int)
    amount = fields.Number(_("Damage"), 0, MAX_AMOUNT, 1)

    def prepare(self) -> None:
        self.offer("to", party_choices(self.table))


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
        self.offer("characters", party_choices(self.table))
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
