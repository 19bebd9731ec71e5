"""The journal: sessions, notes, a search through them, and the history."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.log import feed
from campaigns.models import Entry, Kind
from campaigns.views.history import page_of_history
from campaigns.web import markup
from campaigns.web.access import Visit, number_in, seated
from campaigns.web.paging import page_asked, page_of
from characters.party import among, characters
from sessions.index.search import search
from sessions.journal.shelves import shelves, whole_shelf
from sessions.ledger.history import add_totals, awarding
from sessions.ledger.views import who_earned_what
from sessions.models import Attendance, GameSession, Note, Scene
from sessions.story.chronicle import chapters
from sessions.story.drafting import starred_moments, xp_since_corrected

SESSIONS_A_PAGE = 30


@seated
def journal_page(visit: Visit) -> HttpResponse:
    table, viewer, number = visit.table, visit.viewer, page_asked(visit.request.GET)
    context: dict[str, Any]
    if query := visit.request.GET.get("q", "")[:200]:
        context = {"found": search(table, viewer, query, number)}
    elif (kind := visit.request.GET.get("shelf", "")) in Note.Kind.values:
        context = {"opened": True, "shelves": [whole_shelf(table, viewer, kind, number)]}
    else:
        page = page_of(GameSession.played(visit.campaign), number, SESSIONS_A_PAGE)
        story = chapters(table, page.rows)
        context = {"page": page, "chapters": story, "shelves": shelves(table, viewer)}
    removal = _removal(visit, number_in(visit.request.GET, "removed"))
    told = [removal] if removal and visit.viewer.sees(removal) else []
    return visit.render(
        "sessions/journal.html",
        removals=feed.articles(visit.table, visit.viewer, told).values(),
        query=query,
        **context,
    )


@seated
def session_page(visit: Visit, session: int) -> HttpResponse:
    table = visit.table
    night = table.get(GameSession, session, visit.viewer)
    return visit.render(
        "sessions/session.html",
        session=night,
        scenes=table.adopt(list(Scene.played_in(night))) if visit.viewer.is_gm else [],
        moments=starred_moments(table, night),
        xp_now=visit.viewer.is_gm and xp_since_corrected(table, night),
        **who_earned_what(table, night),
    )


@seated
def note_page(visit: Visit, note: int) -> HttpResponse:
    """An open page goes back to the journal when its note is removed."""
    if _removal(visit, note):
        return redirect(f"{markup.route(visit.campaign.pk, 'journal')}?removed={note}")
    return visit.render("sessions/note.html", note=visit.table.get(Note, note, visit.viewer))


def _removal(visit: Visit, note: int | None) -> Entry | None:
    """What took a note away, if it is gone and the viewer could read it."""
    gone = Note.objects.filter(campaign=visit.campaign, pk=note or 0, removed=True).first()
    if gone is None or not gone.is_visible(visit.viewer):
        return None
    return visit.campaign.entries.filter(subject=gone.as_subject).order_by("seq").last()


@seated
def history(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    context: dict[str, Any] = page_of_history(
        visit, visit.campaign.entries.all(), query, partial(awarding, visit.campaign)
    )
    add_totals(visit.table, context["lines"])
    # Those out of play pile up, so they are offered only with a session that they came to.
    offered = [*(pc.pk for pc in characters(visit.table)), number_in(query, "character")]
    if (number := number_in(query, "session")) is not None:
        came = Attendance.of(visit.campaign).filter(session__number=number, present=True)
        offered += came.values_list("character", flat=True)
    return visit.render(
        "sessions/history.html",
        characters=among(visit.table, offered),
        kinds=Kind.choices,
        query=query,
        **context,
    )
