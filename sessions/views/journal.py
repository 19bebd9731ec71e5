"""The journal: sessions, notes, and a search through them."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaigns.access import Visit, download, seated
from characters.models import Award
from characters.party import party
from sessions.models import Attendance, GameSession, Note
from sessions.search import search

SESSIONS_A_PAGE = 30


@seated
def journal_page(visit: Visit) -> HttpResponse:
    query = visit.request.GET.get("q", "")[:200]
    played = GameSession.of(visit.campaign).filter(number__isnull=False).order_by("-number")
    page = Paginator(played, SESSIONS_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "sessions/journal.html",
        query=query,
        hits=search(visit.table, visit.viewer, query),
        page=page,
        older=page.has_next() and page.next_page_number(),
        notes=sorted(
            visit.table.rows(Note, visit.viewer),
            key=lambda note: (note.kind, note.title.casefold()),
        ),
        party=party(visit.table),
    )


@seated
def session_page(visit: Visit, session: int) -> HttpResponse:
    table = visit.table
    played = table.get(GameSession, session, visit.viewer)
    awards = (
        Award.of(visit.campaign)
        .filter(session_number=played.number or 0)
        .select_related("character")
    )
    return visit.render(
        "sessions/session.html",
        session=played,
        paid={award.character_id for award in awards},
        attendances=Attendance.of(visit.campaign)
        .filter(session=played, character__removed=False)
        .select_related("character"),
        awards=[
            (award, table.seats.get(award.giver_id or 0) or award.giver_name) for award in awards
        ],
    )


@seated
def note_page(visit: Visit, note: int) -> HttpResponse:
    return visit.render("sessions/note.html", note=visit.table.get(Note, note, visit.viewer))


@seated
def journal_markdown(visit: Visit) -> HttpResponse:
    parts = [f"# {visit.campaign.name}"]
    sessions = [each for each in visit.table.rows(GameSession, visit.viewer) if each.number]
    for session in sorted(sessions, key=lambda each: each.number or 0):
        parts += [f"## {session}", f"{session.at:%Y-%m-%d}" if session.at else ""]
        texts = {
            "Previously": session.previously,
            "Notes": session.notes,
            "GM’s notes": session.gm_notes if visit.viewer.is_gm else "",
        }
        parts += [f"### {title}\n\n{text}" for title, text in texts.items() if text]
    for note in visit.table.rows(Note, visit.viewer):
        kind = f"{note.kind}, secret" if note.hidden else note.kind
        parts += [f"## {note.title} ({kind})", note.text]
    return download(
        "\n\n".join(filter(None, parts)) + "\n",
        "text/markdown; charset=utf-8",
        visit.campaign.name,
        "-journal.md",
    )
