"""The scene that is playing, and the night's others."""

from typing import Any

from campaigns.live.fragments import Fragment
from campaigns.models import Campaign
from campaigns.prepared import prepared
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from sessions.cycle.fragments import session_in_progress
from sessions.games import staging_of
from sessions.models import GameSession, Note, Pool, Prep, Scene, Threat
from sessions.scenes.casting import castable

_playing = prepared(lambda campaign: Scene.of(campaign).filter(stage=Scene.State.PLAYING))
_placed = prepared(Scene.placed)


@once
def scene_playing(table: Table) -> Scene | None:
    return next(iter(table.adopt(_playing(table.campaign.pk))), None)


def scene_seen(table: Table, viewer: Viewer) -> Scene | None:
    scene = scene_playing(table)
    return scene if scene and scene.is_visible(viewer) else None


@once
def coming_sessions(table: Table) -> list[GameSession]:
    return list(filter(None, [session_in_progress(table), *GameSession.planned(table.campaign)]))


def _night(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    night = session_in_progress(table) or GameSession.planned(table.campaign).first()
    scenes = table.adopt(_placed(table.campaign.pk, night.pk)) if night else []
    return {
        "night": night,
        "scenes": scenes,
        "scene": scene_playing(table),
        "following": next((each for each in scenes if each.stage == Scene.State.WAITING), None),
    }


def _ending(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    foes = staging_of(table.campaign).on_stage(table.campaign)
    return {"scene": scene_playing(table), "asks": not all(foe.is_finished for foe in foes)}


NIGHT = Fragment("night", "sessions/scenes/night.html", {Scene: (), GameSession: ()}, _night)
ENDING = Fragment(
    "ending",
    "sessions/scenes/ending.html",
    {Scene: (), Pool: (), Threat: (), Campaign: ("scene",)},
    _ending,
)
NAMES = Fragment(
    "castable",
    "sessions/scenes/castable.html",
    {
        Prep: ("", "removed", "name"),
        Threat: ("", "removed", "name"),
        Note: ("", "removed", "title"),
    },
    lambda table, viewer, row: {"names": castable(table.campaign)},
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
