"""What stands of each award. Every view of XP is drawn from this one reading."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.models import Award

Kind = Award.Kind
# The order in which a lowered cell gives up its awards. Other kinds go between these two.
FIRST_TO_GO: dict[str, int] = {Kind.BONUS: 0, Kind.ATTENDANCE: 2}


@dataclass(slots=True, eq=False)
class Share:
    """An award, with as much of its XP as still stands."""

    award: int
    character: int
    session_number: int | None
    kind: str
    reason: str
    withdraws: int | None
    xp: int

    @property
    def is_bonus(self) -> bool:
        return self.kind == Kind.BONUS


def standing(awards: QuerySet[Award]) -> list[Share]:
    """Oldest first. They add up as the awards do, so pass whole cells, never part of one."""
    columns = ("pk", "character", "session_number", "kind", "reason", "withdraws", "amount")
    shares = {row[0]: Share(*row) for row in awards.order_by("pk").values_list(*columns)}
    for share in shares.values():
        if share.withdraws in shares:
            _cancel(share, [shares[share.withdraws]])
    # A correction that names no award is read as lowering its cell.
    cells: dict[tuple[int, int | None], list[Share]] = defaultdict(list)
    for share in shares.values():
        if share.xp and share.kind != Kind.SPENT:
            earlier = cells[share.character, share.session_number]
            if share.kind in (Kind.CORRECTION, Kind.IMPORTED):
                _cancel(share, bonus_first(earlier))
            earlier.append(share)
    return [share for share in shares.values() if share.xp]


def as_far_as(own: QuerySet[Award], xp: int) -> list[Share]:
    """One character's shares, perhaps without some that came after they had so much XP."""
    in_sessions = own.exclude(session_number=None).order_by("pk")
    lowered = in_sessions.filter(Award.LOWERS).values("session_number")
    untouched = in_sessions.filter(amount__gt=0).exclude(session_number__in=lowered)
    shares = standing(own.exclude(pk__in=untouched.values("pk")[xp:]))
    return shares if total(shares) >= xp else standing(own)


def _cancel(share: Share, others: Iterable[Share]) -> None:
    for other in others:
        if share.xp * other.xp < 0:
            moved = min(share.xp, -other.xp, key=abs)
            share.xp, other.xp = share.xp - moved, other.xp + moved


def bonus_first(shares: Iterable[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: (FIRST_TO_GO.get(share.kind, 1), -share.award))


def total(shares: Iterable[Share]) -> int:
    return sum(share.xp for share in shares)


def behind(shares: list[Share], first: int, last: int) -> list[Share]:
    """Those that gave one character's XP from `first` up to `last`. A loss empties the end."""
    found, start, last = [], 0, min(last, total(shares))
    for share in shares:
        if share.xp > 0:
            if max(start, first) < min(start + share.xp, last):
                found.append(share)
            start += share.xp
    return found
