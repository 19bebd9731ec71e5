"""A %%comment%% stays where it was written, and only the GMs are ever sent it."""

import re
from typing import NamedTuple

from campaigns.prose.differences import edits
from campaigns.viewers import Viewer

# One that is never closed runs to the end, as it does while it is being typed.
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)", re.DOTALL)


class Comment(NamedTuple):
    at: int  # its place in the text without comments
    text: str


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def as_seen(text: str, viewer: Viewer) -> str:
    return text if viewer.is_gm else without_comments(text)


def comments_in(text: str) -> list[Comment]:
    found, cut = [], 0
    for match in _COMMENT.finditer(text):
        found.append(Comment(match.start() - cut, match[1]))
        cut += len(match[0])
    return found


def with_comments(text: str, *, stored: str, was: str, typed: str) -> str:
    """A player's `text`, with the comments that they never saw and those that they have typed."""
    own = {comment.text for comment in comments_in(was) + comments_in(typed)}
    unseen = [each for each in _moved(stored, text) if each.text not in own]
    pieces, done = [], 0
    for at, comment in sorted(unseen + _moved(typed, text), key=lambda each: each.at):
        # A percent sign beside a comment's own would move its bounds.
        at = len(text[:at].rstrip("%"))
        pieces += [text[done:at], f"%%{comment} %%" if comment.endswith("%") else f"%%{comment}%%"]
        done = at
    woven = "".join([*pieces, text[done:]])
    assert without_comments(woven) == text
    return woven


def _moved(source: str, text: str) -> list[Comment]:
    """The comments of `source`, each at the place in `text` that its own has become."""
    comments = comments_in(source)
    changes = edits(without_comments(source), text) if comments else []
    moved = []
    for at, comment in comments:
        place = at
        for start, end, new in changes:
            if start < at:
                place += len(new) - (min(end, at) - start)
        moved.append(Comment(place, comment))
    return moved
