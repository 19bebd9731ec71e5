"""The scene that is playing, and the night's others."""

from typing import Any

from django.db.models import Q

from campaigns.live.fragments import Fragment
from campaigns.models import Campaign
from campaigns.prepared import prepared
from campaigns.table import Table, kept, once, until
from campaigns.viewers import Viewer
from sessions.cycle.fragments import session_in_progress
from sessions.games import staging_of
from sessions.index.fragments import with_links
from sessions.models import GameSession, Pool, Scene, Threat

_playing = prepared(lambda campaign: Scene.of(campaign).filter(stage=Scene.State.PLAYING))
_placed_or_playing = prepared(
    lambda campaign, session: (
        Scene.of(campaign)
        .filter(Q(session=session) | Q(stage=Scene.State.PLAYING))
        .order_by("position", "pk")
    )
)


@kept(until(Scene))
def scene_playing(table: Table) -> Scene | None:
    return next(iter(table.adopt(_playing(table.campaign.pk))), None)


def scene_seen(table: Table, viewer: Viewer) -> Scene | None:
    scene = scene_playing(table)
    return scene if scene and scene.is_visible(viewer) else None


@once
def coming_sessions(table: Table) -> list[GameSession]:
    return list(filter(None, [session_in_progress(table), *GameSession.coming(table.campaign)]))


@once
def _tonight(table: Table) -> tuple[GameSession | None, list[Scene], Scene | None]:
    """Its session, its scenes, and the one that plays, which may be of no session."""
    night = session_in_progress(table) or GameSession.planned(table.campaign).first()
    found = table.adopt(_placed_or_playing(table.campaign.pk, night.pk if night else 0))
    playing = next((each for each in found if each.stage == Scene.State.PLAYING), None)
    return night, [each for each in found if night and each.session_id == night.pk], playing


def _night(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    night, scenes, playing = _tonight(table)
    return {
        "night": night,
        "scenes": scenes,
        "scene": playing,
        "following": next((each for each in scenes if each.stage == Scene.State.WAITING), None),
    }


def _ending(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    foes = staging_of(table.campaign).on_stage(table.campaign)
    return {"scene": _tonight(table)[2], "asks": not all(foe.is_finished for foe in foes)}


NIGHT = Fragment(
    "night", "sessions/scenes/night.html", with_links({Scene: (), GameSession: ()}), _night
)
ENDING = Fragment(
    "ending",
    "sessions/scenes/ending.html",
    {Scene: (), Pool: (), Threat: (), Campaign: ("scene",)},
    _ending,
)
BACKDROP = Fragment(
    "backdrop",
    "sessions/scenes/backdrop.html",
    {Scene: (), GameSession: ("", "removed", "stage", "title"), Campaign: ("picture_id",)},
    lambda table, viewer, row: {
        "scene": scene_seen(table, viewer),
        "session": session_in_progress(table),
    },
)
