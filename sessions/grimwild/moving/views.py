from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.games import GRIMWILD
from campaigns.log.sentences import said
from campaigns.models import Entry
from campaigns.refusals import Missing, sentence
from campaigns.web import markup
from campaigns.web.access import Visit, seated
from characters.models import Character
from characters.party import everyone
from rules.grimwild.conversion import Conversion, Step
from rules.grimwild.party import Party
from rules.refusal import Refusal
from sessions.grimwild.moving.plans import is_ready, new_settings, plan


class Mover(NamedTuple):
    pc: Character
    planned: Conversion | None = None
    problem: str = ""

    @property
    def ready(self) -> bool:
        return self.planned is not None and is_ready(self.pc, self.planned)

    @property
    def steps(self) -> list[tuple[Step, str]]:
        return [(step, said(step.why)) for step in self.planned.steps] if self.planned else []

    @property
    def changes(self) -> list[str]:
        return [said(change) for change in self.planned.changes] if self.planned else []

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [
            (said(each.label), ", ".join(each.options.get(key, key) for key in each.answer if key))
            for each in (self.planned.questions if self.planned else ())
        ]


def _mover(pc: Character) -> Mover:
    try:
        return Mover(pc, plan(pc))
    except Refusal as refusal:
        return Mover(pc, problem=sentence(refusal))


@seated
def move_page(visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    if not campaign.game.is_edition_of(GRIMWILD):
        raise Missing
    if not campaign.typed(Party).move:
        return redirect("gm-screen" if visit.viewer.is_gm else "table", campaign.pk)
    own = [pc for pc in everyone(visit.table) if pc.is_played_by(visit.viewer)]
    return visit.render(
        "sessions/grimwild/moving/page.html",
        movers=[_mover(pc) for pc in own],
        advice=new_settings(campaign).rules.advice,
    )


def to_move_page(visit: Visit, entry: Entry | None) -> str:
    return markup.route(visit.campaign.pk, "edition")
