from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.controls import to_subject
from campaigns.models import Entry
from campaigns.refusals import Missing
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from rules.grimwild.challenges import TIERS
from sessions.games import staging_of
from sessions.models import Pool, Prep, Threat
from sessions.scenes.staging import Foe


def _in_play(visit: Visit) -> dict[int, list[Foe]]:
    """For the GM, the copies of each prepared thing that are in play."""
    copies: dict[int, list[Foe]] = defaultdict(list)
    table, viewer = visit.table, visit.viewer
    foes: list[Foe] = [*table.rows(Pool, viewer), *table.rows(Threat, viewer)]
    for foe in foes if viewer.is_gm else ():
        if not foe.is_finished:
            copies[foe.data.get("prep")].append(foe)
    return copies


def _removal(visit: Visit) -> Entry | None:
    """The entry that removed the thing whose page the GM has just come from."""
    pk = number_in(visit.request.GET, "removed") or 0
    gone = Prep.objects.filter(campaign=visit.campaign, pk=pk, removed=True)
    if not (pk and visit.viewer.is_gm and gone.exists()):
        return None
    told = visit.campaign.entries.filter(subject=f"{Prep.label()}:{pk}", action="remove_row")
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
    staging, in_play = staging_of(visit.campaign), _in_play(visit)
    if not staging.prepare_route:
        raise Missing
    preps = sorted(
        visit.table.rows(Prep, visit.viewer),
        key=lambda prep: (Prep.Kind.values.index(prep.kind), prep.name.casefold()),
    )
    own = {prep.name.casefold() for prep in preps if prep.can_be_cast}
    template = "tray.html" if "tray" in visit.request.GET else "list.html"
    return visit.render(
        f"sessions/foes/{template}",
        preps=[(prep, in_play[prep.pk]) for prep in preps],
        stock=[
            Prep(kind=kind, name=name, data=record.model_dump(mode="json"))
            for name, (kind, record) in sorted(staging.stock.items())
            if visit.viewer.is_gm and name.casefold() not in own
        ],
        staging=staging,
        has_factions=any(prep.kind == Prep.Kind.FACTION for prep in preps),
        from_pack=any(prep.source_id for prep in preps),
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
