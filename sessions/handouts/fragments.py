"""What has been shown: all of it, and what is on the screens now."""

from typing import Any

from django.db.models import Max, QuerySet

from campaigns.live.fragments import Fragment, Watch
from campaigns.table import Table, once
from campaigns.viewers import Viewer
from sessions.cycle.fragments import session_in_progress
from sessions.index.fragments import with_links
from sessions.models import Handout, Note

SHOWN_THINGS: Watch = {
    Handout: (),
    Note: ("", "removed", "hidden", "readers", "title", "text", "kind", "picture_id"),
}


def _newest_first(table: Table) -> QuerySet[Handout]:
    return Handout.of(table.campaign).select_related("note").order_by("-pk")


def handouts(table: Table, viewer: Viewer) -> QuerySet[Handout]:
    """A viewer's handouts, newest first, and each once however often it was shown.

    `sessions/handouts/card.html` draws one.
    """
    seen = Handout.of(table.campaign).filter(Handout.seen_by(viewer)).order_by()
    last = seen.values("note", "picture").annotate(last=Max("pk")).values("last")
    found = Handout.objects.filter(pk__in=last).select_related("note").order_by("-pk")
    return found.defer("note__text", "note__gm_text")


@once
def _on_screens(table: Table) -> list[Handout]:
    session = session_in_progress(table)
    if session and not vars(session)["is_showing"]:
        return []
    return list(_newest_first(table).filter(on_screens=True))


def _before(table: Table, viewer: Viewer) -> list[Handout]:
    return [each for each in _on_screens(table) if each.is_visible(viewer)]


def _shown(table: Table, viewer: Viewer, row: None) -> dict[str, Any]:
    return {"handout": None if viewer.is_gm else next(iter(_before(table, viewer)), None)}


SHOWN = Fragment(
    "shown", "sessions/handouts/shown.html", with_links(SHOWN_THINGS), _shown, personal=True
)
SHOWING = Fragment(
    "showing",
    "sessions/handouts/showing.html",
    SHOWN_THINGS,
    lambda table, viewer, row: {"handouts": _before(table, viewer)},
)
