"""The pages for between sessions."""

from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaigns import feed, markup, presence
from campaigns.access import Visit, download, seated
from campaigns.models import Entry, Kind
from campaigns.views.history import page_of_history
from characters.models import Award
from characters.party import characters, own_characters, party
from sessions import journal
from sessions.games import PLAY
from sessions.ledger import Ledger, as_csv, awarding
from sessions.models import Attendance, GameSession, Note

SINCE_LENGTH = 12
SESSIONS_A_PAGE = 30


@seated
def home(visit: Visit) -> HttpResponse:
    table, viewer = visit.table, visit.viewer
    sessions = GameSession.of(visit.campaign)
    news = visit.campaign.entries.filter(
        viewer.entries, seq__gt=presence.last_here(visit.seat), undone_by=None
    )
    news = news.filter(quiet=False, has_card=False).exclude(seat=visit.seat).exclude(kind=Kind.UNDO)
    return visit.render(
        "sessions/home.html",
        planned=sessions.filter(stage=GameSession.State.PLANNED).order_by("at")[:5],
        last=sessions.filter(number__isnull=False).order_by("-number").first(),
        since=feed.articles(table, viewer, news.order_by("-seq")[:SINCE_LENGTH]).values(),
        party=party(table),
        own=own_characters(table, viewer),
        has_recap=PLAY[visit.campaign.game].has_recap,
    )


@seated
def journal_page(visit: Visit) -> HttpResponse:
    query = visit.request.GET.get("q", "")[:200]
    played = GameSession.of(visit.campaign).filter(number__isnull=False).order_by("-number")
    page = Paginator(played, SESSIONS_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "sessions/journal.html",
        query=query,
        hits=journal.search(visit.table, visit.viewer, query),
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


def to_note(visit: Visit, entry: Entry | None) -> str | None:
    return (
        markup.route(visit.campaign.pk, "note", entry.subject.partition(":")[2]) if entry else None
    )


@seated
def journal_markdown(visit: Visit) -> HttpResponse:
    parts = [f"# {visit.campaign.name}"]
    sessions = [each for each in visit.table.rows(GameSession, visit.viewer) if each.number]
    for session in sorted(sessions, key=lambda each: each.number or 0):
        parts += [f"## {session}", f"{session.at:%Y-%m-%d}" if session.at else ""]
        texts = {
            "Previously": session.previously,
            "Notes": session.notes,
            "GM’s notes": session.gm_notes * visit.viewer.is_gm,
        }
        parts += [f"### {title}\n\n{text}" for title, text in texts.items() if text]
    for note in visit.table.rows(Note, visit.viewer):
        parts += [f"## {note.title} ({note.kind}{', secret' * note.hidden})", note.text]
    return download(
        "\n\n".join(filter(None, parts)) + "\n",
        "text/markdown; charset=utf-8",
        visit.campaign.name,
        "-journal.md",
    )


@seated
def history(visit: Visit) -> HttpResponse:
    query = visit.request.GET
    context: dict[str, Any] = page_of_history(
        visit, visit.campaign.entries.all(), query, partial(awarding, visit.campaign)
    )
    numbers = range(visit.campaign.session_number, 0, -1)
    return visit.render(
        "sessions/history.html",
        characters=characters(visit.table),
        numbers=numbers,
        kinds=Kind.choices,
        query=query,
        **context,
    )


@seated
def dice_page(visit: Visit) -> HttpResponse:
    return visit.render("sessions/dice.html", players=journal.luck(visit.table))


@seated
def ledger(visit: Visit) -> HttpResponse:
    page = visit.request.GET.get("page", "")[:4]
    return visit.render(
        "sessions/ledger.html",
        ledger=Ledger(visit.table, max(1, int(page)) if page.isdecimal() else 1),
    )


@seated
def ledger_csv(visit: Visit) -> HttpResponse:
    return download(as_csv(visit.table), "text/csv; charset=utf-8", visit.campaign.name, "-xp.csv")


@seated
def settings_page(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return visit.render("sessions/settings.html")


@seated
def reference(visit: Visit) -> HttpResponse:
    topics = [*PLAY[visit.campaign.game].topics, "xp", *["momentum"] * visit.campaign.momentum_on]
    if (topic := visit.request.GET.get("topic")) in topics:
        return visit.render("reference/tray.html", topic=topic)
    return visit.render("reference/page.html", topics=topics)
