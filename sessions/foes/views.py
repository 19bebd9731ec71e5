from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.controls import to_subject
from campaigns.models import Entry
from campaigns.refusals import Missing
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from campaigns.web.paging import page_asked, typed
from rules.grimwild.challenges import TIERS
from sessions.foes import shelves
from sessions.games import staging_of
from sessions.models import Pool, Prep, Threat
from sessions.scenes.staging import Foe


def _in_play(visit: Visit) -> dict[int, list[Foe]]:
    """For the GM, the copies of each prepared thing that are in play."""
    copies: dict[int, list[Foe]] = defaultdict(list)
    table, viewer = visit.table, visit.viewer
    if not viewer.is_gm:
        return copies
    foes: list[Foe] = [*table.rows(Pool, viewer), *table.rows(Threat, viewer)]
    for foe in foes:
        if not foe.is_finished:
            copies[foe.data.get("prep")].append(foe)
    return copies


def _removal(visit: Visit) -> Entry | None:
    """The entry that removed the thing whose page the GM has just come from."""
    pk = number_in(visit.request.GET, "removed") or 0
    removed = Prep.objects.filter(campaign=visit.campaign, pk=pk, removed=True)
    if not (pk and visit.viewer.is_gm and (gone := removed.first())):
        return None
    told = visit.campaign.entries.filter(subject=gone.as_subject, action="remove_row")
    return told.filter(undone_by=None).order_by("seq").last()


def was_removed(visit: Visit, model: type[Prep | Pool | Threat], pk: int) -> bool:
    row = model.objects.filter(campaign=visit.campaign, pk=pk, removed=True).first()
    return row is not None and row.is_visible(visit.viewer)


def to_taken(visit: Visit, entry: Entry | None) -> str | None:
    """A foe that was taken to be changed opens. One that was brought in leaves the GM be."""
    opens = entry and entry.subject.startswith(f"{Prep.label()}:")
    return to_subject(visit, entry) if opens else None


@seated
def prep_list(visit: Visit) -> HttpResponse:
    """All that the GM has prepared. Players see what has been revealed of it."""
    campaign, viewer, query = visit.campaign, visit.viewer, visit.request.GET
    staging, text, in_tray = staging_of(campaign), typed(query), "tray" in query
    if not staging.prepare_route:
        raise Missing
    page = shelves.prepared_page(campaign, viewer, text, page_asked(query))
    stock = shelves.ready_made(campaign, text) if viewer.is_gm and page.number == 1 else []
    return visit.render(
        "sessions/foes/tray.html" if in_tray else "sessions/foes/list.html",
        query=text,
        page=page,
        in_tray=in_tray,
        own=shelves.own_lines(campaign, viewer, page.rows, _in_play(visit)),
        stock=shelves.stock_lines(campaign, viewer, stock),
        staging=staging,
        has_factions=Prep.of(campaign).filter(kind=Prep.Kind.FACTION).exists,
        from_pack=any(prep.source_id for prep in page.rows),
        removal=_removal(visit),
    )


@seated
def prep_page(visit: Visit, prep: int) -> HttpResponse:
    if was_removed(visit, Prep, prep):
        return redirect(f"{markup.route(visit.campaign.pk, 'prep-list')}?removed={prep}")
    return visit.render(
        "sessions/foes/page.html",
        prep=visit.table.get(Prep, prep, visit.viewer),
        goals=[pool for pool in visit.table.rows(Pool, visit.viewer) if pool.faction_id == prep],
        copies=_in_play(visit)[prep],
        tiers=TIERS,
        roles=staging_of(visit.campaign).roles,
    )
