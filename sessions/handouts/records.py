from rules.references import SeatId
from sessions.journal.records import Readers


class Showing(Readers):
    """Without readers it is for the whole table."""

    # What showing a note did to its audience, which taking it back reverses.
    revealed: bool = False
    admitted: list[SeatId] = []
