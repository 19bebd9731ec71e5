"""The roll tray. It is drawn again at every change, with only the choices that then apply."""

from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.controls import Tray
from campaigns.refusals import sentence
from campaigns.web import fields
from characters.grimwild.forms import STATS, mark_choices
from characters.grimwild.sheets import ForSheet
from characters.party import party
from rules.grimwild import damage
from rules.grimwild.casting import may_be_riskless
from rules.grimwild.effects import Timing
from rules.grimwild.gathering import Plan, gather
from rules.grimwild.options import Option, made_potent, options
from rules.grimwild.rolls import Request
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Kind, Stakes, Stat
from rules.limits import MAX_DICE, MAX_SENTENCE, MAX_THORNS
from rules.momentum import MAX_MOMENTUM
from rules.refusal import Refusal
from sessions.grimwild.rollers import looking
from sessions.grimwild.rolling import check_ally
from sessions.models import Pool

DIFFICULTIES: list[tuple[int, StrOrPromise]] = [
    (0, _("Tough")),
    (1, "+1t"),
    (2, "+2t"),
    (3, "+3t"),
    (4, "+4t"),
]
ODDS = [(1, _("Bad, 1d")), (2, _("Even, 2d")), (3, _("Good, 3d"))]


def option_choices(offered: list[Option]) -> fields.Choices:
    def described(option: Option) -> str:
        held = option.tracker and f"{option.tracker.value}{'d' if option.pool else ' left'}"
        push = option.effect.cost.push and (_("push, marks") if option.marks else _("free push"))
        notes = ", ".join(str(note) for note in (option.effect.when, held, push) if note)
        return f"{option.label} ({notes})" if notes else option.label

    return [(option.key, described(option)) for option in offered if not option.effect.always]


def target_choices(pools: list[Pool]) -> fields.Choices:
    return [("", _("Nothing")), *((pool.pk, f"{pool.written_dice} {pool}") for pool in pools)]


def _could_apply(option: Option, picked: list[Option]) -> bool:
    """What builds on a spell or another effect is offered once that is picked."""
    needs = option.effect.needs
    tags = {"potent", "attack", *(tag for each in picked for tag in each.effect.tags)}
    built_on = any(each.holder is option.holder and each.name == needs.effect for each in picked)
    return option in picked or (set(needs.tags) <= tags and (built_on or not needs.effect))


class QuickRoll(Tray):
    """What Play sends with a stat."""

    template = ""
    pool = fields.hidden_id()
    difficulty = fields.Number(_("Difficulty"), most=MAX_THORNS)
    spark = fields.Number(_("Spark"))
    panache = fields.Number(_("Panache"))
    quarry = fields.flag(_("Quarry"))


class RollTray(ForSheet):
    template = "sessions/grimwild/roll_tray.html"
    submit = _("Roll")
    topic = "rolling"
    previews = True
    tucked = (
        *(
            "stakes",
            "attack",
            "treats",
            "skip_setups",
            "spark_points",
            "use_points",
            "outside_help",
        ),
        *("extra_dice", "extra_thorns", "note", "secret", "faces", "thorn_faces"),
    )

    field_order = (
        *(
            "ally",
            "words",
            "stat",
            "difficulty",
            "spark",
            "panache",
            "quarry",
            "potent",
            "riskless",
        ),
        *("options", "push_stat", "harms", "kind"),
    )

    kind = fields.one(_("Kind"), fields.words(Kind), Kind, initial=Kind.ACTION, widget=forms.Select)
    stat = fields.one(_("Stat"), STATS, Stat, widget=fields.Segments)
    odds = fields.one(_("Odds"), ODDS, int, initial=2, widget=fields.Segments)
    ally = fields.one(_("For"), coerce=int)
    difficulty = fields.one(_("Difficulty"), DIFFICULTIES, int, initial=0, widget=fields.Segments)
    spark = fields.one(_("Spark, +1d each"), coerce=int, initial=0, widget=fields.Segments)
    panache = fields.one(_("Panache, −1t each"), coerce=int, initial=0, widget=fields.Segments)
    quarry = fields.flag(_("Against a quarry"))
    potent = fields.flag(_("Potent"))
    riskless = fields.flag(_("Nothing is at risk, so it just works"))
    harms = fields.many(_("Harm in the way, +1t each"), coerce=Harm)
    words = fields.many(_("Words of power, 2 to burn"))
    options = fields.many(_("Talents and items"))
    push_stat = fields.one(_("The push marks"), coerce=Stat)
    conditions = fields.many(_("Conditions in the way, +1t each"))
    pool = fields.one(_("Aimed at"), coerce=int)
    aspects = fields.many(_("Aspects and Bonds, +1d for 1 Momentum (house rule)"))

    stakes = fields.one(_("Stakes"), coerce=Stakes)
    attack = fields.flag(
        _("It is an attack"), help_text=_("A critical can then earn an Extra Attack.")
    )
    treats = fields.one(_("It is a treatment for"), [("", _("Nothing")), *fields.words(Harm)], Harm)
    skip_setups = fields.flag(_("Keep assists and setups for a later roll"))
    spark_points = fields.one(_("Momentum as spark"), coerce=int, initial=0)
    use_points = fields.one(_("Momentum for talents’ costs"), coerce=int, initial=0)
    outside_help = fields.Number(_("Outside help"))
    extra_dice = fields.Number(_("More dice"))
    extra_thorns = fields.Number(_("More thorns"), most=MAX_THORNS)
    note = fields.Text(_("What for"), MAX_SENTENCE)
    secret = fields.flag(_("For the GM’s eyes only"))

    faces = fields.Faces(_("d6 faces"))
    thorn_faces = fields.Faces(_("Thorn faces"))
    call = fields.hidden_id()
    move = fields.Text("", MAX_SENTENCE, widget=forms.HiddenInput)

    def prepare(self) -> None:
        """Once it is `sent`, all is accepted, so that the rules can tell a stale screen why not."""
        data = self.asked = cast(QueryDict, self.data)
        what = _("treatment") if data.get("treats") else data["kind"]
        self.title = f"{self.character}: {data.get('move') or what}"
        kind = Kind(data["kind"]) if data["kind"] in tuple(Kind) else Kind.ACTION
        offered = options(self.sheet, kind, Timing.BEFORE)
        # A button can give a field only one value.
        keys = [key for several in data.getlist("options") for key in several.split(",") if key]
        picked = [option for option in offered if option.key in keys]
        data.setlist("options", keys if self.sent else [option.key for option in picked])
        has_base = any(option.sets_base for option in picked)
        self.asks_stat = kind.rolls_a_stat and not (has_base or data.get("stat") or self.sent)
        self._offer_talents(offered, picked)
        self._offer_from_the_sheet(kind)
        if data.get("treats") and not self.sent:
            self._offer_patients()
        self._offer_targets()
        self._offer_the_books_choices(kind, picked)
        self._drop_what_cant_apply(kind, offered, picked)
        if not kind.rolls_a_stat:
            self.order_fields(["kind"])

    @property
    def _points(self) -> int:
        return MAX_MOMENTUM if self.sent else self.momentum

    def _offer_talents(self, offered: list[Option], picked: list[Option]) -> None:
        usable = offered
        if not self.sent:
            # One control makes a casting potent, and says what that costs.
            priced = [each for each in made_potent(offered, picked) if each not in picked]
            if priced:
                self.fields["potent"].help_text = next(iter(option_choices(priced)))[1]
            usable = [
                each
                for each in offered
                if (not each.pool or each.pool.value) and _could_apply(each, picked)
                if each not in priced
            ]
        words = [(each.key, each.detail) for each in usable if each.effect.cost.word]
        self.offer("words", words, or_drop=not self.sent)
        talents = [each for each in usable if not each.effect.cost.word]
        self.offer("options", option_choices(talents), or_drop=not self.sent)
        self.talents = {each.holder.name: each.holder.text for each in usable if each.holder.text}

    def _offer_from_the_sheet(self, kind: Kind) -> None:
        sheet, pc = self.sheet, self.character
        self.offer("spark", fields.counts(MAX_DICE if self.sent else sheet.spark, "{} spark"))
        self.offer("stakes", fields.words(sheet.book.stakes))
        self.offer("push_stat", mark_choices(sheet))
        self.offer("conditions", ((each.id, each.name) for each in sheet.conditions), or_drop=True)
        self.offer("aspects", sheet.invocable(), or_drop=True)
        themselves = [] if kind is Kind.COVER and not self.sent else [(pc.pk, pc.name)]
        self.offer("ally", [*self.allies, *themselves])
        self.offer("spark_points", fields.counts(self._points))
        self.offer("use_points", fields.counts(self._points))

    def _offer_patients(self) -> None:
        """Only those with something to treat. If there is one, they and their harm are picked."""
        harms = {pc: damage.healable(pc.typed(Sheet)) for pc in party(self.table)}
        hurt = [pc for pc in harms if harms[pc] or pc.typed(Sheet).conditions]
        self.offer("ally", [(pc.pk, pc.name) for pc in hurt])
        if not hurt:
            self.intro = _("Nobody in the party has a harm to treat.")
        elif len(hurt) == 1 and not self.asked.get("ally"):
            self.asked["ally"] = str(hurt[0].pk)
            if healable := harms[hurt[0]]:
                self.asked["treats"] = healable[0]

    def _offer_targets(self) -> None:
        pools = [
            pool
            for pool in self.table.rows(Pool, self.viewer)
            if pool.type.is_task and (self.sent or pool.can_be_aimed_at)
        ]
        is_gone = self.asked.get("pool") not in {str(pool.pk) for pool in pools}
        if is_gone and (self.asked.get("call") or not self.sent):
            self.asked["pool"] = ""  # a call still rolls once its target has gone
        self.offer("pool", target_choices(pools), or_drop=True)

    def _drop_what_cant_apply(
        self, kind: Kind, offered: list[Option], picked: list[Option]
    ) -> None:
        story, acts = kind.family is Kind.STORY, kind.family in (Kind.ACTION, Kind.DEFENSE)
        has_base = any(option.sets_base for option in picked)
        helps = any(reward.ally_spark for option in picked for reward in option.effect.rewards)
        helps |= any(option.effect.treats for option in picked)
        paid_for = made_potent(offered, picked) if self.asked.get("potent") else picked
        wanted = {
            ("stat",): kind.rolls_a_stat and not self.asks_stat and (self.sent or not has_base),
            ("odds",): kind is Kind.STORY,
            ("difficulty", "potent", "conditions", "stakes"): not story,
            ("pool",): not story and kind.family is not Kind.DEFENSE,
            ("ally",): kind is Kind.COVER or bool(self.asked.get("treats")) or helps,
            ("treats",): kind is Kind.ACTION,
            ("push_stat",): any(option.marks for option in paid_for),
            ("spark",): self.sent or bool(self.sheet.spark),
            ("aspects",): bool(self._points) and acts,
            ("spark_points", "use_points"): bool(self._points),
            ("attack",): self.campaign.momentum_on and kind.family is Kind.ACTION,
            ("skip_setups",): bool(self.sheet.setups) and not story,
        }
        self.drop(*(name for names, keep in wanted.items() if not keep for name in names))

    def _offer_the_books_choices(self, kind: Kind, picked: list[Option]) -> None:
        sheet, acts = self.sheet, kind.family is not Kind.STORY
        if not sheet.book.caps_difficulty:
            asked = str(self.data.get("difficulty"))
            thorns = [n for n in range(MAX_THORNS + 1) if n < len(DIFFICULTIES) or str(n) == asked]
            self.offer("difficulty", [(count, f"+{count}t" if count else "0") for count in thorns])
            self.fields["difficulty"].help_text = _("0 or 1 is reasonable, and more is doubtful.")
        panache = sheet.tracker("panache")
        held = MAX_DICE if self.sent else panache.value if panache else 0
        self.offer("panache", fields.counts(held) if held else (), or_drop=True)
        base = next((option.effect for option in picked if option.sets_base), None)
        has_stat = bool(base.stat or base.bastion) if base else kind.rolls_a_stat
        ignores = any("harm" in option.effect.ignores for option in picked)
        asks_harm = acts and not (has_stat or ignores or sheet.book.harm_hinders_every_stat)
        harms = [harm for harm in Harm if self.sent or (asks_harm and sheet.has(harm))]
        self.offer("harms", fields.words(harms), or_drop=True)
        if quarries := looking(self.table, self.character.pk).quarries:
            self.fields["quarry"].help_text = ", ".join(quarries)
        if not (self.sent or (quarries and acts)):
            self.drop("quarry")
        if not (self.sent or may_be_riskless(sheet, picked)):
            self.drop("riskless")

    def is_tucked(self, name: str) -> bool:
        return name in self.tucked and not (name == "treats" and self.data.get("treats"))

    def stat_choices(self) -> list[tuple[Stat, Plan | dict[str, str]]]:
        """The roll as each stat would make it."""
        return [(stat, self.preview(stat)) for stat in Stat]

    @cached_property
    def request(self) -> Request:
        given = self.cleaned_data
        asked = {key: value for key, value in given.items() if key in Request.model_fields}
        picked = given.get("options", []) + given.get("words", [])
        return Request.model_validate(asked | {"options": picked})

    def preview(self, stat: Stat | None = None) -> Plan | dict[str, str]:
        """The dice and their odds, or why there can be no such roll."""
        try:
            if not self.is_valid():
                raise self.refusal()
            request = self.request.model_copy(update={"stat": stat} if stat else {})
            check_ally(request)
            return gather(looking(self.table, self.character.pk), request)
        except Refusal as refusal:
            return {"refused": sentence(refusal)}

    def arguments(self) -> dict[str, Any]:
        rest = {
            key: value
            for key, value in self.cleaned_data.items()
            if key not in (*Request.model_fields, "words")
        }
        return {"request": self.request, **rest}
