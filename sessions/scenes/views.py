from collections import defaultdict

from django.db.models import Q
from django.http import HttpResponse

from campaigns.web.access import Visit, seated
from sessions.games import staging_of
from sessions.models import Scene
from sessions.scenes.casting import castable
from sessions.scenes.fragments import coming_sessions


@seated
def prep(visit: Visit) -> HttpResponse:
    """The coming sessions and the shelf, each with its scenes."""
    visit.require_gm()
    nights, placed = coming_sessions(visit.table), defaultdict(list)
    shelved = Q(session=None, stage=Scene.State.WAITING)
    scenes = Scene.of(visit.campaign).filter(Q(session__in=nights) | shelved)
    for scene in visit.table.adopt(list(scenes.order_by("position", "pk"))):
        placed[scene.session_id].append(scene)
    return visit.render(
        "sessions/scenes/prep.html",
        nights=[*((night, placed[night.pk]) for night in nights), (None, placed[None])],
        staging=staging_of(visit.campaign),
    )


@seated
def scene_tray(visit: Visit, scene: int) -> HttpResponse:
    """A look at one of tonight's scenes, which starts nothing."""
    visit.require_gm()
    found = visit.table.get(Scene, scene, visit.viewer)
    return visit.render("sessions/scenes/tray.html", scene=found)


@seated
def names(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return visit.render("sessions/scenes/castable.html", names=castable(visit.campaign))
