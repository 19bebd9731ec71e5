"""Grimwild's place at the table: its cards, its part in a session, and its live fragments."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from django.utils.translation import gettext_noop

from campaigns.acting import Act
from campaigns.live.fragments import Fragment
from campaigns.log.sentences import clause
from campaigns.models import Campaign, Seat
from characters.grimwild.game import level_cap, xp_at
from characters.grimwild.sheets import settings_of
from characters.models import Award, Character
from rules.grimwild import Outcome, odds, resets
from rules.grimwild.books import COMMUNITY, FIRST
from rules.grimwild.party import Party
from rules.grimwild.sheet import Sheet
from sessions.games import EVERY_GAMES_CARDS, SessionRules
from sessions.grimwild import opposition, play
from sessions.grimwild.cards import CARDS
from sessions.grimwild.on_you import waits_on
from sessions.grimwild.party import give_break
from sessions.grimwild.recap import close_recap, open_session
from sessions.grimwild.staging import staging
from sessions.table.fragments import on_sheet
from sessions.table.screens import screens_for

CONDITION = (
    "stats",
    "shape",
    "marks",
    "bloodied",
    "rattled",
    "desperate",
    "dropped",
    "retiring",
    "spark",
    "story",
    "conditions",
    "tokens",
    "level_floor",
)

IDENTITY = ("portrait_id", "path", "stats", "backgrounds", "traits", "desires", "features")


@lru_cache(maxsize=1024)
def _chances(key: str) -> Mapping[Outcome, Fraction]:
    # The first release stored only four numbers.
    dice, thorns, mastery, sharp, turned, teamwork, *_ = map(int, f"{key} 0 0".split())
    return odds(dice, thorns, mastery=mastery, sharp=bool(sharp), turned=turned, teamwork=teamwork)


def _finish_recap(act: Act) -> dict[str, object]:
    if settings_of(act.campaign).book.opening_suspense:
        return clause("The recap was still open. {spark}", spark=close_recap(act))
    return clause(
        "The recap was still open, so the GM takes its suspense. {spark}", spark=close_recap(act)
    )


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
                    "desperate",
                    "dropped",
                    "retiring",
                    "conditions",
                    "buffs",
                    "carried",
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
        *opposition.FRAGMENTS,
        Fragment(
            "shared",
            "sessions/grimwild/shared.html",
            {Campaign: ("concept", "arcs", "treasure")},
        ),
    ],
    stale_on={
        Award: (),
        Campaign: (
            "packs_loaded",
            "move",
            "edition",
        ),
        Character: ("level_floor",),
    },
)

SESSION_RULES = SessionRules(
    urls="sessions.grimwild.urls",
    cards=EVERY_GAMES_CARDS | CARDS,
    screens=SCREENS,
    chances=_chances,
    score_route="roll-stat",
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
    staging=staging(FIRST),
    xp_row=play.next_level,
    party_is_set=lambda campaign: campaign.typed(Party).is_set,
    has_recap=True,
    has_suspense=True,
    assist_call=play.assist_call,
    waits_on=waits_on,
    top_level=level_cap,
    xp_at=xp_at,
    start=lambda act, pc: give_break(act, pc, resets.Break.SESSION),
    end=lambda act, pc: resets.end_session(pc.typed(Sheet)),
    finish_recap=_finish_recap,
    extra_xp=lambda pc: (
        gettext_noop("Changed a bond or closed an arc")
        if pc.typed(Sheet).changed_course and settings_of(pc.campaign).rules.xp_for_change
        else ""
    ),
    open_session=open_session,
    earns_xp=lambda pc: (
        pc.typed(Sheet).changed_course or not settings_of(pc.campaign).rules.xp_needs_change
    ),
)
COMMUNITY_RULES = replace(
    SESSION_RULES, staging=staging(COMMUNITY), opens_with_suspense=COMMUNITY.opening_suspense
)
