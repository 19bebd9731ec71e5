"""What a row is and was called, and since when a text has linked to a name. The log knows both."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.log.splices import spliced
from campaigns.models import Audience, Change, Logged
from campaigns.prose.comments import comments_in, without_comments
from campaigns.prose.syntax import LINK, aliases
from campaigns.web.markdown import links_in
from sessions.index.reading import GMS, RANKS, kind_of, readers
from sessions.index.words import around, name_key, words_in
from sessions.models import GameSession, Note, Scene
from sessions.models.index import Mention, Name

# The paths that decide what a row is called, and who knows it.
NAMING = ("", "title", "name", "hidden", "readers")
MAX_LINKS = 500  # that one text is listed as a mention for


class Step(NamedTuple):
    seq: int
    path: str
    before: Any


class Span(NamedTuple):
    name: str
    since: int = 0
    until: int | None = None
    known_to: frozenset[str] | None = None  # or to all who can see the row


def _spans(row: Logged, steps: Sequence[Step]) -> Iterator[Span]:
    """Walk back from the row as it stands. `steps` are its changes, the newest first."""
    column = "title" if isinstance(row, Note | GameSession) else "name"
    state = {path: getattr(row, path, None) for path in (column, "hidden", "readers")}
    until: int | None = None
    known: set[str] = set()
    for step in (*steps, Step(0, "", None)):
        known |= {f"seat:{seat}" for seat in state["readers"] or ()}
        known |= set() if state["hidden"] else {Audience.TABLE}
        if step.path in ("", column):
            to_all = until is None or Audience.TABLE in known
            yield Span(str(state[column]), step.seq, until, None if to_all else frozenset(known))
            until, known = step.seq, set()
        if not step.path:
            return
        state[step.path] = step.before


def names_of(row: Logged, steps: Sequence[Step]) -> Iterator[Name]:
    if isinstance(row, Scene):
        return
    spans, for_gms = list(_spans(row, steps)), []
    began = spans[-1].since
    if isinstance(row, Note):
        spans += [Span(alias, began) for alias in aliases(without_comments(row.text))]
    elif isinstance(row, GameSession):
        for_gms = [Span(row.secret_title, began)]
        if row.number is not None:
            numbered = _("Session %(number)s") % {"number": row.number}
            titled = [each._replace(name=f"{numbered}: {each.name}") for each in spans if each.name]
            spans = [Span(numbered, began), *spans, *titled]
    for audience in readers(row):
        for span in spans + for_gms if audience == GMS else spans:
            if key := name_key(span.name):
                yield Name(
                    audience=audience,
                    key=key,
                    words="" if span.until else f" {' '.join(words_in(span.name))}",
                    spelled=span.name,
                    title=(row.title if isinstance(row, GameSession) else "") or str(row),
                    kind=kind_of(row),
                    rank=RANKS[row.label()],
                    since=span.since,
                    until=span.until,
                    known=audience == GMS or span.known_to is None or audience in span.known_to,
                )


def mentions_in(row: Logged) -> Iterator[Mention]:
    for field in row.prose:
        text = getattr(row, field)
        parts = [without_comments(text), *(comment.text for comment in comments_in(text))]
        found: dict[str, Mention] = {}
        for at, part in enumerate(parts):
            for link, line in links_in(part):
                if (key := name_key(link.name)) not in found and len(found) < MAX_LINKS:
                    found[key] = Mention(
                        field=field,
                        key=key,
                        page_key=name_key(link.page),
                        in_comment=at > 0,
                        excerpt=around(line, max(0, line.find(str(link)))),
                        since=0,
                        prepared=False,
                    )
        _date(row, field, found)
        yield from found.values()


def _date(row: Logged, field: str, mentions: dict[str, Mention]) -> None:
    """Find the edit since which each link has stood in the text."""
    changes = Change.objects.filter(model=row.label(), row=row.pk, path__in=("", field))
    versions = changes.order_by("-pk").values_list(
        "entry__seq", "entry__audience", "op", "before", "after"
    )
    standing, earlier = set(mentions), getattr(row, field)
    for seq, audience, op, before, after in versions.iterator(20) if standing else ():
        if op == Change.Op.SPLICE:
            text, earlier = earlier, spliced(str(earlier), after, before)
        else:
            text, earlier = after.get(field) if isinstance(after, dict) else after, before
        standing &= {name_key(found[2]) for found in LINK.finditer(str(text))}
        if not standing:
            return
        for key in standing:
            mentions[key].since, mentions[key].prepared = seq, audience == Audience.GMS
