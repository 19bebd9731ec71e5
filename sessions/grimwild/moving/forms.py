from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.controls import Tray
from campaigns.log.sentences import said
from campaigns.web import fields
from characters.grimwild.sheets import ForSheet
from characters.party import everyone
from rules.grimwild.conversion import Question
from rules.grimwild.party import Party
from rules.limits import MAX_SENTENCE
from sessions.grimwild.moving.plans import check_movable, is_ready, plan, proposal_of

MOST_CHIPS = 12


class ProposeMove(Tray):
    title = _("Move to the Community Edition")
    intro = _(
        "Each player sees their sheet before and after, and makes their choices. "
        "Nothing changes until you move the campaign."
    )
    submit = _("Propose it")
    legacy = fields.flag(
        _("Allow legacy talents"),
        help_text=_("Talents that the new edition retired. Without them, each is a free pick."),
    )

    def prepare(self) -> None:
        check_movable(self.campaign)
        proposal = self.campaign.typed(Party).move
        self.initial["legacy"] = proposal.legacy if proposal else True


class ChooseForMove(ForSheet):
    submit = _("Ready to move")

    def prepare(self) -> None:
        self.title = _("%(name)s’s choices") % {"name": self.character.name}
        self.questions = plan(self.character).questions
        if not self.questions:
            self.intro = _("There is nothing to choose.")
        for question in self.questions:
            self._add(question)

    def _add(self, question: Question) -> None:
        key, label, options = question.key, said(question.label), question.options
        if not options:
            for at, name in enumerate(_lines(question)):
                self.fields[name] = fields.Text(f"{label} {at + 1}", MAX_SENTENCE)
                self.initial[name] = "".join(question.answer[at : at + 1])
        elif question.most > 1:
            hint = _("Pick %(count)s.") % {"count": question.most}
            self.fields[key] = fields.many(label, options.items(), help_text=hint)
            self.initial[key] = question.answer
        else:
            widget = forms.Select if len(options) > MOST_CHIPS else fields.Chips
            self.fields[key] = fields.one(label, options.items(), widget=widget)
            if widget is forms.Select:
                self.fields[key].help_text = _("The page then shows what your pick does.")
            self.initial[key] = "".join(question.answer)

    def arguments(self) -> dict[str, Any]:
        answers = {}
        for question in self.questions:
            if not question.options:
                answers[question.key] = [self.cleaned_data[name] for name in _lines(question)]
            elif given := self.cleaned_data[question.key]:
                answers[question.key] = given if question.most > 1 else [given]
        return {"answers": answers}


def _lines(question: Question) -> list[str]:
    return [f"{question.key}-{at + 1}" for at in range(question.most)]


class MoveCampaign(Tray):
    title = _("Move to the Community Edition")
    submit = _("Move the campaign")

    def prepare(self) -> None:
        proposal_of(self.campaign)
        self.intro = _("Every sheet changes at once. To undo it, later play must be undone too.")
        if late := [pc.name for pc in everyone(self.table) if not is_ready(pc, plan(pc))]:
            self.intro = _(
                "Not ready yet: %(names)s. They move as the page shows, and keep any free pick "
                "for later. To undo it, later play must be undone too."
            ) % {"names": ", ".join(late)}
