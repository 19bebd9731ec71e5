"""The journal as one Markdown file."""

from functools import partial

from django.http import HttpResponse

from campaigns.prose.comments import as_seen
from campaigns.viewers import ANYONE
from campaigns.web.access import Visit, download, seated
from sessions.models import GameSession, Note


@seated
def journal_markdown(visit: Visit) -> HttpResponse:
    viewer = ANYONE if "shared" in visit.request.GET else visit.viewer
    seen = partial(as_seen, viewer=viewer)
    parts = [f"# {visit.campaign.name}"]
    sessions = [each for each in visit.table.rows(GameSession, viewer) if each.number is not None]
    for session in sorted(sessions, key=lambda each: each.number or 0):
        parts += [f"## {session}", str(session.day or ""), seen(session.story)]
        texts = {
            "Previously": session.previously,
            "Notes": session.notes,
            "GM’s notes": session.gm_notes if viewer.is_gm else "",
        }
        parts += [f"### {title}\n\n{seen(text)}" for title, text in texts.items() if seen(text)]
    for note in visit.table.rows(Note, viewer):
        kind = f"{note.kind}, secret" if note.hidden else note.kind
        parts += [f"## {note.title} ({kind})", seen(note.text)]
        if note.gm_text and viewer.is_gm:
            parts += [f"### GM’s half\n\n{note.gm_text}"]
    return download(
        "\n\n".join(filter(None, parts)) + "\n",
        "text/markdown; charset=utf-8",
        visit.campaign.name,
        "-journal.md",
    )
