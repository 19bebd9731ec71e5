"""Who is looking or acting, reduced to what decides their rights."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import Audience, Entry, Role, Seat


@dataclass(frozen=True)
class Viewer:
    role: str
    seat_id: int | None = None

    @classmethod
    def at(cls, seat: Seat) -> "Viewer":
        return cls(seat.role, seat.pk)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role in (Role.GM, Role.PLAYER)

    @property
    def entries(self) -> Q:
        """The entries that `sees` allows, as a filter."""
        if self.is_gm:
            return Q()
        own = Q(audience=Audience.SEAT, seat_id=self.seat_id) if self.seat_id else Q()
        return Q(audience=Audience.TABLE) | own

    def sees(self, entry: Entry) -> bool:
        own = entry.audience == Audience.SEAT and self._made(entry)
        return self.is_gm or own or entry.audience == Audience.TABLE

    def may_undo(self, entry: Entry) -> bool:
        """Players undo their own edits, but nothing that holds dice."""
        own = self.plays and self._made(entry) and not entry.holds_dice
        return entry.undoable and entry.undone_by is None and (self.is_gm or own)

    def _made(self, entry: Entry) -> bool:
        return self.seat_id is not None and entry.seat_id == self.seat_id


DISPLAY = Viewer("display")
# The admin panel and the command line act without a seat.
OPERATOR = Viewer(Role.GM)
