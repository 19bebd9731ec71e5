from collections import defaultdict

from django.db.models import Q
from django.http import HttpResponse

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
    nights, placed = coming_sessions(visit.table), defaultdict(list)
    scenes = Scene.of(visit.campaign).filter(session__in=nights)
    for scene in visit.table.adopt(list(scenes.order_by("position", "pk"))):
        placed[scene.session_id].append(scene)
    shelf = _shelf(visit)
    return visit.render(
        "sessions/scenes/prep.html",
        page=shelf,
        nights=[
            *((night, placed[night.pk]) for night in nights),
            (None, visit.table.adopt(shelf.rows[::-1])),
        ],
        staging=staging_of(visit.campaign),
    )


def _shelf(visit: Visit) -> Page[Scene]:
    """From its end, where new scenes go. A link may name a `scene` in place of the page."""
    query = visit.request.GET
    shelved = Scene.placed(visit.campaign.pk, None).filter(stage=Scene.State.WAITING).reverse()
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
