"""Freedom Fantasies' place at the table: its card, its part in a session, its live fragments."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from campaigns.live.fragments import Fragment
from campaigns.models import Campaign, Seat
from campaigns.table import Table
from campaigns.viewers import Viewer
from characters.models import Award, Character
from rules.freedom import Degree, odds
from rules.freedom.sheet import Sheet
from rules.freedom.story import Story
from sessions.cycle.fragments import COMINGS, present
from sessions.freedom import play
from sessions.freedom.cards import CARDS, instead_of_call
from sessions.freedom.scenes import give_activity_back
from sessions.freedom.staging import STAGING
from sessions.freedom.targets import is_down, turn_list
from sessions.games import EVERY_GAMES_CARDS, Mark, SessionRules
from sessions.models import Threat
from sessions.scenes.fragments import scene_playing
from sessions.table.fragments import on_sheet
from sessions.table.screens import screens_for

CONDITION = (
    "abilities",
    "unplaced_stress",
    "hp",
    "damage",
    "resources",
    "conditions",
    "level",
    "portrait_id",
    "role",
)


@lru_cache(maxsize=4096)
def _chances(key: str) -> Mapping[Degree, Fraction]:
    bonus, dc, advantage, kind, one_fails = key.split()
    return odds(int(bonus), int(dc), int(advantage), kind, natural_one_fails=one_fails == "1")


def _threats(table: Table, viewer: Viewer, focus: object = None) -> list[Threat]:
    return table.rows(Threat, viewer)


def _threat_list(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    threats = _threats(table, viewer)
    live = [threat for threat in threats if not threat.is_finished]
    return {
        # The display can't be scrolled, so if any is cut off it is the oldest.
        "live": live[::-1] if viewer.is_display else live,
        "finished": [threat for threat in threats if threat.is_finished],
    }


def _about_threat(table: Table, viewer: Viewer, threat: Threat) -> dict[str, Any]:
    scene = table.campaign.typed(Story).scene
    stands_by = scene.type and all(each.threat != threat.pk for each in scene.participants)
    return {"foe": threat.record, "stands_by": stands_by}


def _scene(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    story = table.campaign.typed(Story)
    turns = turn_list(table, story.scene, _threats(table, viewer))
    turns.sort(key=lambda turn: bool(turn[0].threat))
    joined = {each.character for each in story.scene.participants}
    outside = [pc for pc, _attendance in present(table) if pc.pk not in joined]
    return {
        "latecomers": [pc for pc in outside if pc.is_played_by(viewer) and not is_down(pc)],
        "story": story,
        "scene": story.scene,
        # A Scene that was begun in the first release has no card of its own to name it.
        "named_above": (viewer.is_gm or viewer.is_display) and scene_playing(table),
        "present": [(each, who, who.is_played_by(viewer)) for each, who in turns],
    }


def _waits_on(table: Table, viewer: Viewer, pc: Character) -> Iterator[Mark]:
    if pc.typed(Sheet).unplaced_stress:
        yield Mark(f"stress-{pc.pk}", _("Place Stress"))


def _reminder_at_start(campaign: Campaign) -> str:
    if not campaign.typed(Story).downtime:
        return ""
    return _("Downtime is still on. End it on your screen, and the party has its Long Rest.")


def _reminder_at_end(campaign: Campaign) -> str:
    if campaign.typed(Story).questions:
        return ""
    return _("To ask Questions for more XP, write them under Settings and data.")


SCREENS = screens_for(
    sheet=[
        *play.FRAGMENTS,
        on_sheet("level-up", {Character: ("level",)}),
        on_sheet(
            "identity", {Character: ("portrait_id", "role", "level", "abilities", "hp", "damage")}
        ),
        on_sheet(
            "state",
            {
                Character: (
                    "abilities",
                    "unplaced_stress",
                    "hp",
                    "damage",
                    "resources",
                    "conditions",
                )
            },
        ),
        on_sheet("talents", {Character: ("features", "themes")}),
        on_sheet("story", {Character: ("aspects", "bonds", "notes", "secret")}),
    ],
    party_card={Character: (*CONDITION, "aspects", "bonds", "features"), Seat: ("momentum",)},
    opposition=[
        Fragment(
            "opposition",
            "sessions/freedom/threats.html",
            {Threat: (), Campaign: ("tension", "scene")},
            _threat_list,
        ),
        Fragment("threat", "sessions/freedom/threat.html", {}, _about_threat, _threats),
        Fragment(
            "shared",
            "sessions/freedom/scene.html",
            {Campaign: ("scene", "dc", "downtime"), Threat: (), **COMINGS},
            _scene,
            personal=True,
        ),
    ],
    stale_on={Award: (), Character: ("level", "unplaced_stress", "abilities")},
)

SESSION_RULES = SessionRules(
    urls="sessions.freedom.urls",
    cards=EVERY_GAMES_CARDS | CARDS,
    screens=SCREENS,
    chances=_chances,
    score_route="check-ability",
    roll_route="check",
    staging=STAGING,
    instead_of_call=instead_of_call,
    dismiss_call=give_activity_back,
    waits_on=_waits_on,
    topics=("checks", "stress", "threats", "scenes"),
    reminder_at_start=_reminder_at_start,
    reminder_at_end=_reminder_at_end,
    questions=lambda campaign: campaign.typed(Story).questions,
)
