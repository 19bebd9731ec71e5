"""What a record's fields are called at the table."""

from typing import NamedTuple


class Term(NamedTuple):
    """A field's name, fit to follow "Wren’s". {0} and {1} are what its pattern’s `*`s found."""

    name: str
    states: tuple[str, str] = ("off", "on")  # of a flag
    # What the table is told when it is changed by hand: as a flag goes off, and on.
    announced: tuple[str, str] | None = None
    in_feed: bool = False  # the table sees this number set by hand, or this item removed
    bookkeeping: bool = False  # its values mean nothing to a reader
    unit: str = ""  # "d", for dice


def gettext_noop(wording: str) -> str:
    """Marks a sentence for translation, as Django's does, which the rules can't import."""
    return wording
