from django.http import HttpResponse

from campaigns.games import GRIMWILD
from campaigns.refusals import Missing
from campaigns.web.access import Visit, seated
from rules.grimwild import moves
from rules.grimwild.challenges import ROLES, TIERS, PoolKind
from sessions.models import Pool, Prep


def _require_grimwild(visit: Visit) -> None:
    if not visit.campaign.game.is_edition_of(GRIMWILD):
        raise Missing


@seated
def gm_moves(visit: Visit) -> HttpResponse:
    visit.require_gm()
    _require_grimwild(visit)
    groups = {
        "story": moves.STORY_MOVES,
        "suspense": moves.SUSPENSE_MOVES,
        "impact": moves.IMPACT_MOVES,
    }
    return visit.render("sessions/grimwild/moves_tray.html", groups=groups)


@seated
def pool_page(visit: Visit, pool: int) -> HttpResponse:
    visit.require_gm()
    return visit.render(
        "sessions/grimwild/pool_page.html",
        pool=visit.table.get(Pool, pool, visit.viewer),
        kinds=list(PoolKind),
    )


@seated
def prep_list(visit: Visit) -> HttpResponse:
    """All that the GM has prepared. Players see what has been revealed of it."""
    _require_grimwild(visit)
    preps = sorted(visit.table.rows(Prep, visit.viewer), key=lambda prep: prep.name.casefold())
    shelves = [
        (kind, [prep for prep in preps if prep.kind == kind])
        for kind in Prep.Kind
        if kind != Prep.Kind.THREAT
    ]
    template = "prep_tray.html" if "tray" in visit.request.GET else "prep_list.html"
    return visit.render(
        f"sessions/grimwild/{template}",
        shelves=shelves,
        has_any=bool(preps),
        from_pack=any(prep.source_id for prep in preps),
    )


@seated
def prep_page(visit: Visit, prep: int) -> HttpResponse:
    prepared = visit.table.get(Prep, prep, visit.viewer)
    goals = [pool for pool in visit.table.rows(Pool, visit.viewer) if pool.faction_id == prep]
    return visit.render(
        "sessions/grimwild/prep_page.html", prep=prepared, goals=goals, tiers=TIERS, roles=ROLES
    )
