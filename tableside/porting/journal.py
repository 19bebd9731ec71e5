"""The journal as one Markdown file."""

from functools import partial

from django.http import HttpResponse

from campaigns.prose.comments import as_seen
from campaigns.web.access import Visit, download, seated
from sessions.models import GameSession, Note


@seated
def journal_markdown(visit: Visit) -> HttpResponse:
    seen = partial(as_seen, viewer=visit.viewer)
    parts = [f"# {visit.campaign.name}"]
    sessions = [
        each for each in visit.table.rows(GameSession, visit.viewer) if each.number is not None
    ]
    for session in sorted(sessions, key=lambda each: each.number or 0):
        parts += [f"## {session}", str(session.day or ""), seen(session.story)]
        texts = {
            "Previously": session.previously,
            "Notes": session.notes,
            "GM’s notes": session.gm_notes if visit.viewer.is_gm else "",
        }
        parts += [f"### {title}\n\n{seen(text)}" for title, text in texts.items() if seen(text)]
    for note in visit.table.rows(Note, visit.viewer):
        kind = f"{note.kind}, secret" if note.hidden else note.kind
        parts += [f"## {note.title} ({kind})", seen(note.text)]
        if note.gm_text and visit.viewer.is_gm:
            parts += [f"### GM’s half\n\n{note.gm_text}"]
    return download(
        "\n\n".join(filter(None, parts)) + "\n",
        "text/markdown; charset=utf-8",
        visit.campaign.name,
        "-journal.md",
    )
