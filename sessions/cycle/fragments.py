"""Fragments about the session in progress."""

from typing import Any

from django.db.models import Exists, QuerySet

from campaigns.live.fragments import Fragment, Watch
from campaigns.models import Campaign
from campaigns.prepared import prepared
from campaigns.table import Table, kept, once, until
from campaigns.viewers import Viewer
from characters.models import Character
from characters.party import own_characters, party
from sessions.games import session_rules
from sessions.index.fragments import with_links
from sessions.models import Attendance, GameSession, Handout
from sessions.zero.steps import is_before_the_first

_attendance = prepared(lambda campaign, session: Attendance.of(campaign).filter(session=session))


@prepared
def _open(campaign: int) -> QuerySet[GameSession]:
    """It says whether a handout is on the screens, which spares most pages a look for one."""
    shown = Handout.of(campaign).filter(on_screens=True)
    under_way = GameSession.of(campaign).filter(stage=GameSession.State.OPEN)
    return under_way.annotate(is_showing=Exists(shown))


@kept(until(GameSession, Handout))
def session_in_progress(table: Table) -> GameSession | None:
    return next(iter(_open(table.campaign.pk)), None) if table.campaign.session_open else None


@kept(until(GameSession, Attendance))
def _tonights_attendance(table: Table) -> dict[int, Attendance]:
    session = session_in_progress(table)
    rows = _attendance(table.campaign.pk, session.pk) if session else []
    return {row.character_id: row for row in rows}


@once
def present(table: Table) -> list[tuple[Character, Attendance | None]]:
    """The party, without those who are marked absent from the session in progress."""
    known = _tonights_attendance(table)
    everyone = [(pc, known.get(pc.pk)) for pc in party(table)]
    return [(pc, row) for pc, row in everyone if row is None or row.present]


def unpublished(table: Table) -> GameSession | None:
    """The last session, while its write-up is a draft."""
    if table.campaign.session_open:
        return None
    last = GameSession.of(table.campaign).filter(number=table.campaign.session_number)
    return last.filter(stage=GameSession.State.ENDED, published=False).exclude(write_up="").first()


def _session(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    session = session_in_progress(table)
    return {
        "session": session,
        "unwritten": viewer.is_gm and not session and unpublished(table),
        "before_the_first": not viewer.is_display and is_before_the_first(table.campaign),
    }


def who_is_here(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    here = [pc for pc, _attendance in present(table)]
    return {"here": here, "away": [pc for pc in party(table) if pc not in here]}


def _own_away(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    """Whoever is here with one character has left the others out on purpose."""
    own = own_characters(table, viewer)
    return {"away": [] if any(pc in own for pc, _attendance in present(table)) else own}


def _recap(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    session = session_in_progress(table)
    if session is None or session.number == 1 or not session_rules(table.campaign.game).has_recap:
        return {"session": session}
    here = present(table)
    # Only those who were there from the start, or were marked present since, are asked again.
    owed = [pc for pc, row in here if (not row.shared if row else session.recap_open)]
    return {
        "session": session,
        "moments": [(pc, row.moment) for pc, row in here if row and row.shared],
        "owed": owed,
        "own_owed": [pc for pc in owed if pc.seat_id == viewer.seat_id],
    }


COMINGS: Watch = {Attendance: ("", "removed", "present"), GameSession: ("", "removed", "stage")}

AWAY = Fragment("away", "sessions/away.html", COMINGS, _own_away, personal=True)
SESSION = Fragment(
    "session",
    "sessions/session_bar.html",
    {
        GameSession: ("", "removed", "stage", "title", "published", "write_up"),
        Campaign: ("skipped", "session_number"),
    },
    _session,
)
RECAP = Fragment(
    "recap",
    "sessions/recap.html",
    with_links(
        {
            GameSession: ("", "removed", "stage", "recap_open", "previously"),
            Attendance: (),
            Character: ("best_moment",),
        }
    ),
    _recap,
    personal=True,
)
