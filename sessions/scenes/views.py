from collections import defaultdict

from django.db.models import Q
from django.http import HttpResponse
from django.utils.safestring import SafeString

from campaigns.live.drawings import drawn
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from campaigns.web.paging import Page, page_of, typed
from sessions.games import staging_of
from sessions.models import Scene
from sessions.scenes.casting import suggestions
from sessions.scenes.fragments import coming_sessions

SHELVED_A_PAGE = 12


@seated
def prep(visit: Visit) -> HttpResponse:
    """The coming sessions and the shelf, each with its scenes."""
    visit.require_gm()
    nights, shelf, cards = coming_sessions(visit.table), _shelf(visit), defaultdict(list)
    placed = Scene.of(visit.campaign).filter(session__in=nights).order_by("position", "pk")
    for scene in visit.table.adopt([*placed, *reversed(shelf.rows)]):
        cards[scene.session_id].append(_card(visit, scene))
    return visit.render(
        "sessions/scenes/prep.html",
        page=shelf,
        nights=[*((night, cards[night.pk]) for night in nights), (None, cards[None])],
    )


def _card(visit: Visit, scene: Scene) -> SafeString:
    """Its words are drawn afresh, as their links follow the rest of the campaign."""
    campaign = visit.campaign
    shared = {"campaign": campaign, "viewer": visit.viewer, "scene": scene}
    words = markup.draw("sessions/scenes/words.html", table=visit.table, **shared)
    return drawn(
        ("scene", campaign.pk, campaign.edition, scene.pk, scene.row(), words),
        lambda: markup.draw(
            "sessions/scenes/prepared.html", staging=staging_of(campaign), words=words, **shared
        ),
    )


def _shelf(visit: Visit) -> Page[Scene]:
    """From its end, where new scenes go. A link may name a `scene` in place of the page."""
    query = visit.request.GET
    shelved = Scene.shelved(visit.campaign.pk)
    number, wanted = number_in(query, "page"), number_in(query, "scene")
    if not number and wanted and (scene := shelved.filter(pk=wanted).first()):
        after = Q(position__gt=scene.position) | Q(position=scene.position, pk__gt=scene.pk)
        number = shelved.filter(after).count() // SHELVED_A_PAGE + 1
    return page_of(shelved, number or 1, SHELVED_A_PAGE)


@seated
def scene_tray(visit: Visit, scene: int) -> HttpResponse:
    """A look at one of tonight's scenes, which starts nothing."""
    visit.require_gm()
    found = visit.table.get(Scene, scene, visit.viewer)
    return visit.render("sessions/scenes/tray.html", scene=found)


@seated
def names(visit: Visit) -> HttpResponse:
    visit.require_gm()
    found = suggestions(visit.campaign, typed(visit.request.GET))
    return visit.render("sessions/scenes/castable.html", names=found)
