"""What each kind of row has to read, who may read it, and where."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaigns.log.labels import logged_models
from campaigns.models import Documented, Logged, Role
from campaigns.prose.comments import as_seen, comments_in, without_comments
from campaigns.prose.syntax import aliases
from campaigns.table import Table
from campaigns.viewers import OPERATOR, Viewer
from campaigns.web import markup
from campaigns.web.markdown import plain_lines
from characters.models import Character
from sessions.models import GameSession, Note, Pool, Prep, Scene, Threat

# In the order in which they are listed, and in which a link prefers them.
INDEXED: tuple[type[Logged], ...] = (Note, GameSession, Character, Prep, Pool, Threat, Scene)
RANKS = {model.label(): rank for rank, model in enumerate(INDEXED)}
GMS, TABLE = "gms", "table"
_NO_WORDS = ("id", "key", "kind", "reset", "fail_state", "builder_step", "book", "nature")


def audiences_of(viewer: Viewer) -> list[str]:
    if viewer.is_gm:
        return [GMS]
    return [TABLE, f"seat:{viewer.seat_id}"] if viewer.seat_id else [TABLE]


def readers(row: Logged) -> dict[str, Viewer]:
    """Each audience that can see the row, or more of it than the table does."""
    seats = row.readers if isinstance(row, Note) else [row.about()[1]]
    viewers = {GMS: OPERATOR, TABLE: Viewer(Role.PLAYER)}
    viewers |= {f"seat:{seat}": Viewer(Role.PLAYER, seat) for seat in seats if seat}
    return {name: viewer for name, viewer in viewers.items() if row.is_visible(viewer)}


def may_read(row: Logged, field: str, viewer: Viewer) -> bool:
    if isinstance(row, Note) and field == "text":
        return row.is_visible(viewer)
    if isinstance(row, Character) and field == "secret":
        return row.is_played_by(viewer)
    return viewer.is_gm or (row.is_visible(viewer) and not row.is_secret((field,)))


def lines_of(row: Logged, viewer: Viewer) -> list[str]:
    """All that the viewer may read of it beside its title, as plain words."""
    return [line for text in _texts(row, viewer) if text for line in plain_lines(text)]


def _texts(row: Logged, viewer: Viewer) -> Iterator[str]:
    for field in row.prose:
        if may_read(row, field, viewer):
            text = as_seen(getattr(row, field), viewer)
            yield without_comments(text)
            yield from (comment.text for comment in comments_in(text))
    if isinstance(row, Note):
        yield from aliases(without_comments(row.text))
    elif isinstance(row, GameSession):
        yield row.secret_title if viewer.is_gm else ""
    elif isinstance(row, Character):
        yield from _strings(row.data)
        yield row.secret if may_read(row, "secret", viewer) else ""
    elif isinstance(row, Documented) and not isinstance(row, Scene):
        yield from _strings(row.data if viewer.is_gm else row.data.get("known"))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in _NO_WORDS]
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str):
        yield value


def kind_of(row: Logged) -> str:
    return row.kind if isinstance(row, Note | Prep | Pool) else row.label()


def kind_name(kind: str) -> str:
    names = {
        **dict(Note.Kind.choices),
        **dict(Prep.Kind.choices),
        Character.label(): _("Character"),
        GameSession.label(): _("Session"),
        Scene.label(): _("Scene"),
    }
    return str(names.get(kind) or kind.title())


def address(campaign: int, label: str, pk: int, viewer: Viewer) -> str:
    """Where the viewer reads it. What is in play has a page only for the GMs."""
    if label == Scene.label() and viewer.is_gm:
        return f"{markup.route(campaign, 'scenes')}?scene={pk}#scene-{pk}"
    if label in (Scene.label(), Pool.label(), Threat.label()) and not viewer.is_gm:
        return markup.route(campaign, "table")
    return markup.route(campaign, "session" if label == GameSession.label() else label, pk)


def fetched(
    table: Table, viewer: Viewer, wanted: list[tuple[str, int]]
) -> dict[tuple[str, int], Logged]:
    """Those of these rows that stand and that the viewer may see, whatever the index says."""
    found: dict[tuple[str, int], Logged] = {}
    for label in dict(wanted):
        ids = [pk for each, pk in wanted if each == label]
        rows = table.adopt(list(logged_models()[label].of(table.campaign).filter(pk__in=ids)))
        found |= {(label, row.pk): row for row in rows if row.is_visible(viewer)}
    return {key: found[key] for key in wanted if key in found}
