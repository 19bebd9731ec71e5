"""Who is looking or acting, reduced to what decides their rights."""

from dataclasses import dataclass
from typing import Protocol

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Audience(models.TextChoices):
    TABLE = "table"
    GMS = "gms"
    SEAT = "seat"  # the GMs, and the seat that acted


class Seated(Protocol):
    """What is read of a seat. The models import this module, so it can't import them."""

    pk: int
    role: str


class Happened(Protocol):
    """What is read of a log entry."""

    audience: str
    seat_id: int | None
    undoable: bool
    undone_by: int | None
    holds_dice: bool


@dataclass(frozen=True)
class Viewer:
    role: str
    seat_id: int | None = None

    @classmethod
    def at(cls, seat: Seated) -> "Viewer":
        return cls(seat.role, seat.pk)

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_display(self) -> bool:
        """Ask this rather than for a seat, which a drawing shared by a whole role isn't told."""
        return self.role == DISPLAY.role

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

    def sees(self, entry: Happened) -> bool:
        own = entry.audience == Audience.SEAT and self._made(entry)
        return self.is_gm or own or entry.audience == Audience.TABLE

    def may_undo(self, entry: Happened) -> bool:
        """Players undo their own edits, but nothing that holds dice."""
        own = self.plays and self._made(entry) and not entry.holds_dice
        return entry.undoable and entry.undone_by is None and (self.is_gm or own)

    def _made(self, entry: Happened) -> bool:
        return self.seat_id is not None and entry.seat_id == self.seat_id


DISPLAY = Viewer("display")
ANYONE = Viewer(Role.SPECTATOR)  # sees only what the whole table does
# The admin panel and the command line act without a seat.
OPERATOR = Viewer(Role.GM)
