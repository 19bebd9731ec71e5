from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.models import Entry, Picture
from campaigns.refusals import Missing
from campaigns.table import Table
from campaigns.web import markup
from campaigns.web.access import Visit, seated
from campaigns.web.paging import page_asked, page_of
from characters.models import Status
from characters.party import characters, check_played, party, shown, with_xp

PAST_SHOWN, PAST_A_PAGE = 4, 20


def to_character(visit: Visit, entry: Entry | None) -> str | None:
    """Where to go on with a character: the builder's step, or else their sheet."""
    if entry is None or entry.character_id is None:
        return None
    character = shown(Table(visit.campaign), entry.character_id)
    if step := character.builder_step:
        return markup.route(visit.campaign.pk, "build", character.pk, step)
    return markup.route(visit.campaign.pk, "character", character.pk)


def to_step(step: str = "") -> Callable[[Visit, Entry | None], str]:
    """Go on to this step of the builder, or the route's own. Without any, to the sheet."""

    def then(visit: Visit, entry: Entry | None) -> str:
        assert visit.request.resolver_match
        route = visit.request.resolver_match.kwargs
        pc = shown(Table(visit.campaign), route["character"])
        if (following := route.get("step", step)) in pc.sheets.builder:
            return markup.route(visit.campaign.pk, "build", pc.pk, following)
        return markup.route(visit.campaign.pk, "character", pc.pk)

    return then


def to_history(visit: Visit, entry: Entry | None) -> str:
    return markup.route(visit.campaign.pk, "history")


@seated
def roster(visit: Visit) -> HttpResponse:
    """Those in play, and the newest of the dead and retired. `past` pages through all of those."""
    table, query = visit.table, visit.request.GET
    gone, is_past = with_xp(visit.campaign).exclude(status=Status.ACTIVE).reverse(), "past" in query
    page = (
        page_of(gone, page_asked(query), PAST_A_PAGE) if is_past else page_of(gone, 1, PAST_SHOWN)
    )
    active = [] if is_past else sorted(characters(table), key=lambda pc: pc not in party(table))
    rows = [
        (each, table.seats.get(each.seat_id or 0), each.is_played_by(visit.viewer))
        for each in [*active, *table.adopt(page.rows)]
    ]
    return visit.render("characters/roster.html", rows=rows, page=page, is_past=is_past)


@seated
def build(visit: Visit, character: int, step: str) -> HttpResponse:
    pc = check_played(shown(visit.table, character), visit.viewer)
    steps = list(pc.sheets.builder)
    if step not in steps:
        raise Missing
    at = steps.index(step)
    return visit.render(
        "characters/{game}/builder.html",
        character=pc,
        sheet=pc.sheet,
        mine=True,
        step=step,
        title=pc.sheets.builder[step],
        steps=pc.sheets.builder,
        previous=steps[at - 1] if at else "",
        following=next(iter(steps[at + 1 :]), ""),
    )


@seated
def print_sheet(visit: Visit, character: int) -> HttpResponse:
    pc = shown(visit.table, character)
    player = visit.table.seats.get(pc.seat_id or 0)
    return visit.render(
        "characters/{game}/print.html",
        "",
        character=pc,
        sheet=pc.sheet,
        read_only=True,
        player=player,
        has_momentum=visit.campaign.momentum_on and player and player.is_player,
    )


@seated
def portrait(visit: Visit, portrait: int) -> HttpResponse:
    image = get_object_or_404(Picture, campaign=visit.campaign, pk=portrait, is_portrait=True).image
    return HttpResponse(
        bytes(image),
        "image/webp",
        headers={"Cache-Control": "private, max-age=31536000, immutable"},
    )
