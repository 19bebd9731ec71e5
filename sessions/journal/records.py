from typing import ClassVar

from rules.references import SeatId
from rules.schema import Stored
from rules.terms import Term


class Readers(Stored):
    """The players who share a secret with the GMs."""

    terms: ClassVar[dict[str, Term]] = {"readers": Term("readers", bookkeeping=True)}

    readers: list[SeatId] = []
