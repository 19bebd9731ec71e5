"""What comes after damage: a treatment without risk, or the player's last word on death."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from campaigns.acting import Act, action
from campaigns.games import GRIMWILD
from campaigns.models import Kind
from campaigns.web import fields
from characters.grimwild.sheets import ForSheet
from characters.models import Character, Status
from characters.party import party, played_and_active
from rules.grimwild import damage, endings
from rules.grimwild.endings import Ending
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm
from rules.limits import MAX_SENTENCE
from rules.schema import Sentence

OUT_OF_PLAY = {
    Ending.SACRIFICE: Status.DEAD,
    Ending.DEATH: Status.DEAD,
    Ending.DEPARTURE: Status.RETIRED,
}
WORDINGS = {
    Ending.SACRIFICE: gettext_noop("{name} gave their life, and their last act succeeds. {text}"),
    Ending.RETIREMENT: gettext_noop("{name} will soon retire, and dies if dropped first. {text}"),
    Ending.DEPARTURE: gettext_noop("{name} has retired. {text}"),
    Ending.DEATH: gettext_noop("{name} has died. {text}"),
    Ending.OTHER: gettext_noop("{name} lives on. {text}"),
}


class TreatSafely(ForSheet):
    title = _("%(name)s treats a harm")
    intro = _("With time, tools and training, and nothing at risk, it takes no roll.")
    submit = _("Treat")
    topic = "damage"
    wound = fields.one(_("Clear"), required=True)

    def prepare(self) -> None:
        wounds = [
            (f"{pc.pk}-{harm}", f"{pc.name}: {damage.next_healed(pc.typed(Sheet), harm)}")
            for pc in party(self.table)
            for harm in damage.healable(pc.typed(Sheet))[: 1 if pc.typed(Sheet).desperate else None]
        ]
        self.offer("wound", wounds)
        if not wounds:
            self.intro = _("Nobody in the party has a harm to treat.")

    def arguments(self) -> dict[str, Any]:
        patient, harm = self.cleaned_data["wound"].split("-")
        return {"patient": int(patient), "harm": Harm(harm)}


@action(game=GRIMWILD)
def treat_safely(act: Act, character: int, patient: int, harm: Harm) -> None:
    healer, treated = played_and_active(act, character), act.get(Character, patient)
    act.log(
        Kind.SHEET,
        "{name} treated {patient}, who is no longer {harm}.",
        about=healer,
        patient=treated.name,
        harm=damage.treat(treated.typed(Sheet), harm),
    )


class ChooseEnding(ForSheet):
    title = _("How does it end for %(name)s?")
    intro = _("The player has the last word. The sheet is kept, whatever they choose.")
    submit = _("So it ends")
    dangerous = True
    ending = fields.one(
        _("Ending"),
        [
            (Ending.SACRIFICE, _("Sacrifice: one last sure success, then death")),
            (Ending.RETIREMENT, _("Retire soon, or die if dropped first")),
            (Ending.DEPARTURE, _("Retire now")),
            (Ending.DEATH, _("Death")),
            (Ending.OTHER, _("Another ending, and play on")),
        ],
        Ending,
        required=True,
    )
    text = fields.Text(_("What happens"), MAX_SENTENCE)


@action(game=GRIMWILD)
def choose_ending(act: Act, character: int, ending: Ending, text: Sentence = "") -> None:
    pc = played_and_active(act, character)
    endings.choose(pc.typed(Sheet), ending)
    pc.status = OUT_OF_PLAY.get(ending, pc.status)
    act.log(Kind.SHEET, WORDINGS[ending], about=pc, text=text)
