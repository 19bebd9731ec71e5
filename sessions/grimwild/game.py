"""Grimwild's place at the table: its cards, its part in a session, and its live fragments."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from campaigns.acting import Act
from campaigns.live.fragments import Fragment
from campaigns.log.sentences import clause
from campaigns.models import Campaign, Seat
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from characters.grimwild.sheets import settings_of
from characters.models import Award, Character
from rules.grimwild import Outcome, advancement, odds, resets
from rules.grimwild.sheet import Sheet
from sessions.games import EVERY_GAMES_CARDS, SessionRules
from sessions.grimwild import play
from sessions.grimwild.cards import CARDS
from sessions.grimwild.party import pause
from sessions.grimwild.recap import close_recap
from sessions.grimwild.staging import STAGING
from sessions.models import Pool, Prep
from sessions.table.fragments import on_sheet
from sessions.table.screens import screens_for

CONDITION = (
    "stats",
    "shape",
    "marks",
    "bloodied",
    "rattled",
    "dropped",
    "spark",
    "story",
    "conditions",
    "tokens",
)

IDENTITY = ("portrait_id", "path", "stats", "backgrounds", "traits", "desires", "features")


@lru_cache(maxsize=1024)
def _chances(key: str) -> Mapping[Outcome, Fraction]:
    dice, thorns, mastery, sharp = map(int, key.split())
    return odds(dice, thorns, mastery=mastery, sharp=bool(sharp))


def _finish_recap(act: Act) -> dict[str, object]:
    return clause(
        "The recap was still open, so the GM takes its suspense. {spark}", spark=close_recap(act)
    )


def _pools(table: Table, viewer: Viewer, focus: object = None) -> list[Pool]:
    return table.rows(Pool, viewer)


@once
def _factions(table: Table) -> dict[int, Prep]:
    return Prep.of(table.campaign).filter(kind=Prep.Kind.FACTION).defer("data").in_bulk()


def _about_pool(table: Table, viewer: Viewer, pool: Pool) -> dict[str, Any]:
    faction = _factions(table).get(pool.faction_id) if pool.faction_id else None
    return {"faction": faction if faction and faction.is_visible(viewer) else None}


def _pool_list(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    pools = _pools(table, viewer)
    return {
        "in_scene": [pool for pool in pools if not pool.type.between_sessions],
        "long_running": [pool for pool in pools if pool.type.between_sessions],
    }


SCREENS = screens_for(
    sheet=[
        *play.FRAGMENTS,
        on_sheet("level-up", {Character: ("talents", "path", "builder_step")}),
        on_sheet("identity", {Character: IDENTITY}),
        on_sheet(
            "state",
            {
                Character: (
                    "marks",
                    "bloodied",
                    "rattled",
                    "dropped",
                    "conditions",
                    "buffs",
                    "stats",
                    "shape",
                )
            },
        ),
        on_sheet(
            "talents",
            {
                Character: ("talents", "arcana", "trackers", "path", "stats", "shape"),
            },
        ),
        on_sheet("story", {Character: ("backgrounds", "bonds", "arcs", "notes", "secret")}),
    ],
    party_card={
        Character: (*CONDITION, "backgrounds", "portrait_id", "path", "arcs", "bonds", "talents"),
        Seat: ("momentum",),
    },
    opposition=[
        Fragment(
            "opposition",
            "sessions/grimwild/pools.html",
            {Pool: ("", "removed", "hidden", "kind")},
            _pool_list,
        ),
        Fragment(
            "pool",
            "sessions/grimwild/pool.html",
            {Pool: (), Prep: ("name", "hidden", "removed")},
            _about_pool,
            _pools,
        ),
        Fragment(
            "shared",
            "sessions/grimwild/shared.html",
            {Campaign: ("concept", "arcs", "treasure")},
        ),
    ],
    stale_on={Award: (), Campaign: ("packs_loaded",)},
)

SESSION_RULES = SessionRules(
    urls="sessions.grimwild.urls",
    cards=EVERY_GAMES_CARDS | CARDS,
    screens=SCREENS,
    chances=_chances,
    roll_route="roll",
    topics=(
        "rolling",
        "helping",
        "damage",
        "story",
        "push",
        "quarrels",
        "pools",
        "magic",
        "moves",
    ),
    staging=STAGING,
    xp_row=play.next_level,
    has_recap=True,
    has_suspense=True,
    assist_call=play.assist_call,
    top_level=advancement.MAX_LEVEL,
    top_xp=lambda campaign: advancement.xp_for_level(advancement.MAX_LEVEL, campaign.slow_pace),
    start=lambda act, pc: pause(act, pc, resets.Break.SESSION),
    end=lambda act, pc: resets.end_session(pc.typed(Sheet)),
    finish_recap=_finish_recap,
    earns_xp=lambda pc: (
        pc.typed(Sheet).changed_course or not settings_of(pc.campaign).rules.xp_needs_change
    ),
)
