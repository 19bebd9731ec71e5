from typing import Any

from campaigns.live.fragments import Fragment
from campaigns.models import Campaign
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web import markup
from characters.models import Character
from characters.party import own_characters
from sessions.zero.steps import unbonded


def _untied(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """In mid-scene nobody is asked."""
    own = [] if table.campaign.session_open else own_characters(table, viewer)
    for pc in own:
        if others := unbonded(table, pc):
            ties = markup.opens(table.campaign.pk, pc.sheets.bond_route, pc.pk, others[0].pk)
            return {"other": others[0], "ties": ties}
    return {}


UNTIED = Fragment(
    "untied",
    "sessions/zero/untied.html",
    {Character: ("bonds", "builder_step"), Campaign: ("session_open",)},
    _untied,
    personal=True,
)
PAUSE = Fragment("pause", "sessions/zero/pause.html", {Campaign: ("paused",)})
