from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.games import GRIMWILD
from campaigns.refusals import Missing
from campaigns.web.access import Visit, seated
from characters.grimwild.sheets import settings_of
from rules.grimwild.challenges import TIERS, PoolKind
from sessions.foes.views import was_removed
from sessions.models import Pool


def _require_grimwild(visit: Visit) -> None:
    if not visit.campaign.game.is_edition_of(GRIMWILD):
        raise Missing


@seated
def gm_moves(visit: Visit) -> HttpResponse:
    visit.require_gm()
    _require_grimwild(visit)
    moves = settings_of(visit.campaign).book.moves
    kinds = {"story": moves.story, "suspense": moves.suspense, "impact": moves.impact}
    groups = {kind: group for kind, group in kinds.items() if group}
    return visit.render("sessions/grimwild/moves_tray.html", groups=groups)


@seated
def pool_page(visit: Visit, pool: int) -> HttpResponse:
    visit.require_gm()
    if was_removed(visit, Pool, pool):
        return redirect("gm-screen", visit.campaign.pk)
    return visit.render(
        "sessions/grimwild/pool_page.html",
        pool=visit.table.get(Pool, pool, visit.viewer),
        kinds=list(PoolKind),
        tiers=TIERS,
        roles=settings_of(visit.campaign).book.roles,
    )
