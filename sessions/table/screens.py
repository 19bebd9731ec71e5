"""The three live screens, and which fragments each has."""

from collections.abc import Sequence

from campaigns.live.fragments import Fragment, Watch
from campaigns.live.screens import Screen, Screens
from campaigns.models import Campaign
from characters.models import Character
from sessions.cycle.fragments import AWAY, COMINGS, RECAP, SESSION, who_is_here
from sessions.games import session_rules
from sessions.handouts.fragments import SHOWING, SHOWN, SHOWN_THINGS
from sessions.models import Scene
from sessions.rolls.cards import RollCards
from sessions.rolls.fragments import CALLS, LATEST, SPOTLIGHT
from sessions.scenes.fragments import BACKDROP, ENDING, NIGHT, scene_seen
from sessions.table.fragments import on_card, on_play, on_sheet
from sessions.table.on_you import ON_YOU
from sessions.zero.fragments import PAUSE, UNTIED

COUNTERS = Fragment(
    "counters", "sessions/{game}/counters.html", {Campaign: ("suspense", "tension")}
)

BAR = Fragment(
    "bar",
    "sessions/bar.html",
    {
        Campaign: ("suspense", "tension"),
        Scene: ("stage", "title", "hidden", "removed", "picture_id", ""),
    },
    lambda table, viewer, row: {
        "rules": session_rules(table.campaign.game),
        "scene": scene_seen(table, viewer),
    },
)
RAIL = Fragment(
    "rail",
    "sessions/rail.html",
    COMINGS,
    who_is_here,
)

RESHAPING: Watch = {
    Character: ("", "removed", "seat_id", "status", "name"),
    Campaign: ("name", "momentum_on", "slow_pace", "options", "shows_invite"),
}


def screens_for(
    *,
    sheet: Sequence[Fragment],
    party_card: Watch,
    opposition: Sequence[Fragment],
    stale_on: Watch,
) -> Screens:
    """`opposition` is what the GM has put into play, and `stale_on` the game's own reshaping."""
    stale = {
        model: (*RESHAPING.get(model, ()), *stale_on.get(model, ()))
        for model in {**RESHAPING, **stale_on}
    }

    # The whole sheet changes only with the shape of the page, apart from the fragments in it.
    sheet = [*sheet, on_sheet("sheet", {}), on_play("controls", {})]
    common = (SESSION, RECAP, COUNTERS, PAUSE, *opposition)
    public_card = on_card("party-card", party_card)
    gm_card = on_card("gm-card", party_card)
    return Screens(
        {
            "table": Screen(
                (*common, *sheet, public_card, LATEST, AWAY, CALLS, BAR, SHOWN, UNTIED, *ON_YOU),
                stale,
            ),
            "gm": Screen(
                (*common, gm_card, RAIL, CALLS, SPOTLIGHT, NIGHT, ENDING, SHOWING, *ON_YOU),
                stale,
                gm_only=True,
            ),
            "display": Screen(
                (*common, public_card, LATEST, BACKDROP, SHOWN),
                {**stale, **COMINGS},
                has_feed=False,
            ),
        },
        RollCards(),
        pages_stale_on=SHOWN_THINGS,
        on_every_page=ON_YOU,
    )
