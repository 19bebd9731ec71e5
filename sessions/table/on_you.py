"""What waits on one person, for the mark on their tab. It names a kind of thing, and no more."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.live.fragments import Fragment
from campaigns.table import Table
from campaigns.viewers import Viewer
from characters.models import Character
from characters.party import own_characters
from sessions.games import Mark, session_rules
from sessions.models import Call, Roll, Threat
from sessions.rolls.fragments import open_calls


def _played(table: Table, viewer: Viewer) -> list[Character]:
    return [pc for pc in own_characters(table, viewer) if pc.is_played_by(viewer)]


def _called(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    own = _played(table, viewer)
    calls = [call for call, pc in open_calls(table, viewer) if (pc in own if pc else viewer.is_gm)]
    return {"marks": [Mark(f"call-{call.pk}", _("Your roll")) for call in calls]}


def _asked(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    waits_on = session_rules(table.campaign.game).waits_on
    return {
        "marks": [mark for pc in _played(table, viewer) for mark in waits_on(table, viewer, pc)]
    }


# Two fragments, so that a plain roll doesn't have the calls read again.
ON_YOU = (
    Fragment(
        "you-are-called",
        "sessions/on_you.html",
        {
            Call: (),
            Character: ("removed", "seat_id", "status", "abilities", "unplaced_stress"),
            Threat: (),
        },
        _called,
        personal=True,
    ),
    Fragment(
        "you-are-asked", "sessions/on_you.html", {Character: (), Roll: ()}, _asked, personal=True
    ),
)
