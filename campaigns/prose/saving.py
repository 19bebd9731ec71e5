"""What is stored when someone saves prose that others may have written in meanwhile."""

import json

from django.utils.translation import gettext_noop

from campaigns.prose.comments import as_seen, with_comments, without_comments
from campaigns.prose.merging import Clash, merge
from campaigns.refusals import Conflict
from campaigns.viewers import Viewer


class Overlap(Conflict):
    """Both changed one passage. Whichever is kept, all their other edits stand."""

    def __init__(self, theirs: str, clashes: list[Clash], ways: dict[str, str]) -> None:
        super().__init__(theirs, gettext_noop("Someone else changed this while you were typing."))
        self.clashes, self.ways_json = clashes, json.dumps(ways)


def to_store(stored: str, was: str | None, typed: str, viewer: Viewer) -> str:
    """`was` is the text that `typed` began as."""
    theirs = as_seen(stored, viewer)
    was = theirs if was is None else was
    merged = merge(as_seen(was, viewer), as_seen(typed, viewer), theirs)

    def whole(text: str, stored: str = "") -> str:
        if viewer.is_gm:
            return text
        return with_comments(without_comments(text), stored=stored, was=was, typed=typed)

    if merged.clashes:
        ways = {kept: whole(merged.text(kept)) for kept in ("mine", "theirs", "both")}
        raise Overlap(theirs, merged.clashes, ways)
    return whole(merged.text(), stored)
