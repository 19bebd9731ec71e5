"""What a talent does without an action roll: one tray and one action for them all."""

from collections.abc import Iterable, Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.acting import Act, action
from campaigns.games import GRIMWILD
from campaigns.log.sentences import clause, clauses, said
from campaigns.models import Kind
from campaigns.web import fields
from characters.grimwild.forms import mark_choices
from characters.grimwild.sheets import ForSheet
from characters.models import Character
from characters.party import party, played_and_active, whole_party
from rules.grimwild import deeds
from rules.grimwild.deed_ways import Ally, Doing, ticks
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Talent
from rules.limits import MAX_SENTENCE
from rules.schema import Sentence, find
from sessions.grimwild.warding import last_to_change
from sessions.rolls.actions import call_for


def doing(pc: Character, talent: Talent, deed: str, among: Iterable[Character]) -> Doing:
    sheet = pc.typed(Sheet)
    allies = {each.pk: Ally(each.name, each.typed(Sheet)) for each in among if each.pk != pc.pk}
    return Doing(sheet, talent, deeds.find_deed(sheet, talent, deed), pc.level, allies)


def title(talent: Talent, label: str) -> str:
    return f"{talent.name}: {label}" if label else talent.name


class DoDeed(ForSheet):
    template = "sessions/grimwild/deed_tray.html"
    submits = ("way",)
    tucked = ("faces",)
    way = forms.CharField(required=False, widget=forms.HiddenInput)
    text = fields.Text("", MAX_SENTENCE)
    ticked = fields.many(_("With"))
    stat = fields.one(_("The push marks"), coerce=Stat)
    faces = fields.Faces()

    def prepare(self) -> None:
        talent = find(self.sheet.talents, self.route["talent"])
        now = doing(self.character, talent, self.route["deed"], party(self.table))
        self.title, self.intro = title(talent, now.deed.label), talent.text
        self.submit = now.deed.label or _("Use it")
        self.ways = deeds.ways(now)
        self.fields["text"].label = now.deed.asks or _("Text")
        offered = list(ticks(now))
        self.offer("ticked", [(tick.key, said(tick.label)) for tick in offered])
        self.initial["ticked"] = [tick.key for tick in offered if tick.on]
        self.offer("stat", mark_choices(self.sheet))
        wanted = {
            "text": now.deed.asks,
            "ticked": offered,
            "stat": deeds.marks(now),
            "faces": now.deed.does == "regenerate",
        }
        self.drop(*(name for name, is_wanted in wanted.items() if not is_wanted))


@action(game=GRIMWILD)
def do_deed(
    act: Act,
    character: int,
    talent: str,
    deed: str,
    way: str = "",
    text: Sentence = "",
    ticked: Sequence[str] = (),
    stat: Stat | None = None,
    faces: Sequence[int] = (),
) -> None:
    pc = played_and_active(act, character)
    sheet = pc.typed(Sheet)
    now = doing(pc, find(sheet.talents, talent), deed, whole_party(act))
    now.ticked = ticked
    if now.deed.does == "regenerate":
        now.dice = act.throw(faces)
    blow = deeds.answered(now) if now.deed.answers else None
    chosen = deeds.do(now, way, text, stat)
    act.campaign.suspense += now.deed.suspense
    for pk, called in now.calls:
        roller = act.get(Character, pk) if pk else pc
        call_for(act, roller, called.label, **called.model_dump(exclude={"label"}))
    act.log(
        Kind.SHEET,
        "{name} used {talent}. {what}",
        about=pc,
        cause=last_to_change(pc, f"blows/{blow.id}") if blow else None,
        talent=title(now.talent, now.deed.label),
        what=clauses(
            chosen.key and clause("{way}.", way=chosen.label.model_dump()),
            text and clause("“{text}”", text=text),
            now.deed.suspense and clause("The GM gains 1 suspense."),
            *(each.model_dump() for each in now.remarks),
        ),
    )
