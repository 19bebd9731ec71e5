"""The live screens: a player's table, the GM's screen and the display."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.log import feed
from campaigns.models import Campaign
from campaigns.table import Table
from campaigns.viewers import DISPLAY
from campaigns.views import pictures
from campaigns.views.stream import watch
from campaigns.web.access import Visit, seated, share_url
from characters.models import Character
from characters.party import own_characters, party, shown, spares
from sessions.cycle.fragments import present
from sessions.games import staging_of


@seated
def table(visit: Visit) -> HttpResponse:
    """Wherever this person plays from."""
    if visit.viewer.is_gm:
        return redirect("gm-screen", visit.campaign.pk)
    own = sorted(own_characters(visit.table, visit.viewer), key=lambda pc: pc.sheet.is_frozen)
    last = visit.request.session.get(f"plays-{visit.seat.pk}")
    return _table(visit, next((pc for pc in own if pc.pk == last), own[0] if own else None))


@seated
def character(visit: Visit, character: int) -> HttpResponse:
    pc, own = shown(visit.table, character), own_characters(visit.table, visit.viewer)
    session, key = visit.request.session, f"plays-{visit.seat.pk}"
    if len(own) > 1 and pc in own and session.get(key) != pc.pk:
        session[key] = pc.pk
    return _table(visit, pc)


def _table(visit: Visit, character: Character | None) -> HttpResponse:
    feed.load(visit.table, feed.latest(visit.table, visit.viewer))
    mine = character is not None and character.is_played_by(visit.viewer)
    is_own = character is not None and visit.viewer.plays and character.seat_id == visit.seat.pk
    return visit.render(
        "sessions/table.html",
        "table",
        character=character,
        mine=mine,
        is_own=is_own,
        is_lost=is_own and character and not (character.is_active or visit.viewer.is_gm),
        tab="play" if mine or is_own or character is None else "sheet",
        party=party(visit.table),
        own=own_characters(visit.table, visit.viewer),
        spares=spares(visit.table),
    )


@seated
def gm_screen(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return visit.render("sessions/gm_screen.html", "gm", staging=staging_of(visit.campaign))


def _displayed(token: str) -> Campaign:
    return get_object_or_404(Campaign.all_open(), display_token=token)


@require_safe
@never_cache
def display(request: HttpRequest, token: str) -> HttpResponse:
    table = Table(campaign := _displayed(token))
    context: dict[str, Any] = {
        "table": table,
        "campaign": campaign,
        "viewer": DISPLAY,
        "party": [pc for pc, _attendance in present(table)],
    }
    if campaign.shows_invite and campaign.invite_token:
        context["invite"] = share_url(request, reverse("join", args=[campaign.invite_token]))
    return render(request, "sessions/display.html", context)


@require_safe
def display_picture(request: HttpRequest, token: str, picture: int) -> HttpResponseBase:
    return pictures.serve(request, _displayed(token), DISPLAY, picture)


@require_safe
def display_stream(request: HttpRequest, token: str) -> HttpResponse:
    return watch(request, _displayed(token).pk, screen="display", key=token)
