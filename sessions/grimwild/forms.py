"""Trays for players at a Grimwild table, beside the roll tray."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.refusals import Missing
from campaigns.web import fields
from characters.grimwild.forms import STATS, mark_choices
from characters.grimwild.sheets import ForSheet
from characters.party import lookup, party, party_choices
from rules.grimwild import rolls, throwing
from rules.grimwild.assisting import buffed_by
from rules.grimwild.effects import Timing
from rules.grimwild.options import options, pick
from rules.grimwild.quarrels import Quarrel
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat
from rules.limits import MAX_DICE, MAX_SENTENCE
from sessions.grimwild.rollers import looking
from sessions.grimwild.tray import option_choices
from sessions.models import Roll
from sessions.rolls.forms import ForRoll, RerollTray, roll_in_tray


class Reroll(RerollTray):
    def prepare(self) -> None:
        self.require_roller()
        roll, roller = self.card(rolls.Roll), looking(self.table, self.row.character_id)
        faces = {index: die.face for index, die in enumerate(roll.dice) if die.own and die.counts}
        self.offer_dice(faces, roller.sheet.invocable(), throwing.unused_aspects(roller, roll))


class UseLate(ForSheet):
    submit = _("Use it")
    key = forms.CharField(widget=forms.HiddenInput)
    index = fields.one(_("The die"), coerce=int)
    push_stat = fields.one(_("The push marks"), coerce=Stat)
    faces = fields.Faces()

    def prepare(self) -> None:
        row = roll_in_tray(self.table, self.route["roll"], self.viewer)
        if not isinstance(roll := row.record, rolls.Roll):
            raise Missing
        offered = throwing.late_options(self.sheet, roll, own=row.character_id == self.character.pk)
        option = pick(offered, self["key"].value())
        self.title = option.label
        self.offer(
            "index", ((index, str(die.face)) for index, die in enumerate(roll.dice) if die.counts)
        )
        self.offer("push_stat", mark_choices(self.sheet))
        sets_a_face = option.effect.changes in ("raise", "overwrite")
        if not (sets_a_face and option.pool):
            self.drop("faces" if sets_a_face else "index")
        if not option.marks:
            self.drop("push_stat")


class Assist(ForSheet):
    title = _("%(name)s lends a hand")
    intro = _("Your die joins their next roll, under your name.")
    submit = _("Lend my die")
    topic = "helping"
    to = fields.one(_("To"), coerce=int, required=True)
    how = fields.one(_("How"), initial="assist", empty="assist")
    option = fields.one(_("With a talent"), empty="")
    push_stat = fields.one(_("A push marks"), coerce=Stat)
    text = fields.Text(_("What you do"), MAX_SENTENCE)

    def prepare(self) -> None:
        allies = list(self.allies)
        self.offer("to", [*allies, (self.character.pk, _("Myself (a setup)"))])
        if len(allies) == 1:
            self.initial.setdefault("to", allies[0][0])
        buffs = self.is_bound or any(
            buffed_by(pc.typed(Sheet), self.character.pk) for pc in party(self.table)
        )
        ways = [("assist", _("Assist, sharing the risk")), ("setup", _("Setup"))]
        if self.sheet.book.lasting_setups:
            ways.append(("scene", _("Setup for the whole scene")))
        if buffs:
            ways.append(("buff", _("From afar, through my buff")))
        self.offer("how", ways)
        offered = options(self.sheet, None, Timing.ASSIST)
        self.offer("option", [("", _("None")), *option_choices(offered)], or_drop=True)
        self.offer(
            "push_stat",
            mark_choices(self.sheet) if any(each.marks for each in offered) else (),
            or_drop=True,
        )


class RollPool(Tray):
    title = _("Roll the pool")
    submit = _("Roll")
    topic = "pools"
    drop_first = fields.Number(_("Dice to drop first"))
    faces = fields.Faces()


class RollTracker(ForSheet, RollPool):
    pass


class RealFaces(ForSheet):
    title = _("Real dice")
    submit = _("Roll")
    faces = fields.Faces()


class SettlePool(ForRoll):
    title = _("Push for the last die")
    submit = _("Push")
    topic = "pools"
    stat = fields.one(_("Mark"), STATS, Stat)

    def prepare(self) -> None:
        self.require_roller()
        if (pc := lookup(self.table, self.row.character_id)) is None:
            return
        if pc.typed(Sheet).book.any_pool_can_be_pressed:
            self.title = _("Push to remove a die")
        self.offer("stat", mark_choices(pc.typed(Sheet)))
        aimed = Roll.of(self.campaign).filter(card="roll", character=pc, pool=self.row.pool_id)
        if last := aimed.order_by("seq").last():
            self.initial["stat"] = last.typed(rolls.Roll).request.stat


class StartQuarrel(ForSheet):
    title = _("%(name)s picks a quarrel")
    intro = _("Nothing is rolled until they agree.")
    submit = _("Propose it")
    topic = "quarrels"
    rival = fields.one(_("With"), coerce=int, required=True)
    stakes = fields.Text(_("Stakes, for winning and for losing"), MAX_SENTENCE, required=True)

    def prepare(self) -> None:
        self.offer("rival", self.allies)


class JoinQuarrel(ForSheet):
    title = _("%(name)s joins the quarrel")
    submit = _("Join")
    topic = "quarrels"
    side = fields.one(_("As"), empty="")
    agenda = fields.Text(_("Your agenda"), MAX_SENTENCE)

    def prepare(self) -> None:
        quarrel = roll_in_tray(self.table, self.route["roll"], self.viewer).record
        leaders = (
            [voice for voice in quarrel.leaders if not voice.out]
            if isinstance(quarrel, Quarrel)
            else []
        )
        sides = [(voice.id, _("Assist %(name)s, 1d") % {"name": voice.name}) for voice in leaders]
        self.offer("side", [*sides, ("", _("A side of my own, 2d"))])


class RollQuarrel(ForSheet):
    title = _("%(name)s rolls in the quarrel")
    submit = _("Roll")
    spark = fields.one(_("Spark, +1d each"), coerce=int, initial=0, empty=0)
    points = fields.one(_("Momentum as spark"), coerce=int, initial=0, empty=0)
    faces = fields.Faces()

    def prepare(self) -> None:
        # What is sent from a stale tray must reach the rules, which say what is missing.
        for name, held in (("spark", self.sheet.spark), ("points", self.momentum)):
            most = MAX_DICE if self.sent else held
            self.offer(name, fields.counts(most) if most else (), or_drop=True)


class Narrate(ForSheet):
    title = _("How does it end for %(name)s?")
    telling = fields.note(_("Your telling"))


class GroupMontage(Tray):
    title = _("Group montage")
    intro = _("Each PC rolls 2d on their own phone, and the best outcome stands for all.")
    submit = _("Begin")
    topic = "rolling"
    characters = fields.many(_("Who"), coerce=int, required=True)
    text = fields.Text(_("What it covers"), MAX_SENTENCE)

    def prepare(self) -> None:
        self.offer("characters", party_choices(self.table))
        self.initial["characters"] = [pc.pk for pc in party(self.table)]


class ShareMoment(ForSheet):
    template = ""
    moment = fields.note(_("Best moment"))
