"""The ledger's cells: reading them, and bringing them to a figure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date

from django.utils.translation import gettext_noop

from campaigns.acting import Act
from campaigns.models import Campaign
from characters.models import Award, Character
from characters.xp.actions import check_affords, grant, take_back
from characters.xp.standing import Share, bonus_first, standing, total
from sessions.models import GameSession

OUTSIDE = None  # the row of XP that belongs to no session
Row = int | None  # a session's number, which may be 0, or `OUTSIDE`


class Cells:
    """Every standing award, by row and character. A character's cells add up to their XP.

    An award for a session that has no row counts as `OUTSIDE`. Pass `numbers` to read the ledger
    as if those were its sessions, as a preview does.
    """

    def __init__(
        self,
        campaign: Campaign,
        numbers: Iterable[int | None] | None = None,
        shares: list[Share] | None = None,
    ) -> None:
        if numbers is None:
            numbers = GameSession.of(campaign).values_list("number", flat=True)
        self.numbers = set(numbers) - {None}
        self.all = standing(Award.of(campaign)) if shares is None else shares
        self._cells: dict[tuple[Row, int], list[Share]] = defaultdict(list)
        self._own: dict[int, list[Share]] = defaultdict(list)
        for share in self.all:
            self._cells[self.row_of(share), share.character].append(share)
            self._own[share.character].append(share)

    @classmethod
    def of_session(cls, session: GameSession) -> "Cells":
        """Its row alone, which is empty until it has a number."""
        awards = Award.of(session.campaign).filter(session_number=session.number)
        return cls(
            session.campaign, [session.number], [] if session.number is None else standing(awards)
        )

    def row_of(self, share: Share) -> Row:
        return share.session_number if share.session_number in self.numbers else OUTSIDE

    def of(self, character: int) -> list[Share]:
        return self._own.get(character, [])

    def shares(self, row: Row, character: int) -> list[Share]:
        return self._cells.get((row, character), [])

    def xp(self, row: Row, character: int) -> int:
        return total(self.shares(row, character))

    def bonuses(self, row: Row, character: int) -> list[Share]:
        return [share for share in self.shares(row, character) if share.is_bonus]

    def for_coming(self, row: Row, character: int) -> list[Share]:
        return [each for each in self.shares(row, character) if each.xp > 0 and not each.is_bonus]

    def owed(self, row: Row, character: int, came: Iterable[int]) -> int:
        """What everyone who came was given, less what this one has of it."""
        others = [pk for pk in came if pk != character]
        # One who died that night came too, and was given nothing.
        others = [pk for pk in others if self.xp(row, pk)] or others
        due = min((self.xp(row, pk) for pk in others), default=1)
        shared = min((total(self.bonuses(row, pk)) for pk in others), default=0)
        # A bonus of their own comes on top of the credit.
        own = max(0, total(self.bonuses(row, character)) - shared)
        return max(0, due - self.xp(row, character) + own)


def set_cells(
    act: Act,
    wanted: Mapping[tuple[Row, Character], int],
    kind: Award.Kind = Award.Kind.CORRECTION,
    reason: str = gettext_noop("Corrected in the ledger"),
) -> Counter[Character]:
    """Bring each cell to its figure, and return how far that moved each character's XP.

    Raising a cell adds one award. Lowering it withdraws awards, the bonus first. Add any new
    sessions before this, and log after it.
    """
    cells = Cells(act.campaign)
    rises = {(row, pc): xp - cells.xp(row, pc.pk) for (row, pc), xp in wanted.items()}
    return move_cells(act, cells, rises, kind, reason)


def move_cells(
    act: Act,
    cells: Cells,
    rises: Mapping[tuple[Row, Character], int],
    kind: Award.Kind,
    reason: str,
    days: Mapping[Row, date | None] | None = None,
) -> Counter[Character]:
    """As `set_cells`, given how far each cell is to rise, and perhaps the day of each row."""
    net: Counter[Character] = Counter()
    for (_row, pc), rise in rises.items():
        if rise:
            net[pc] += rise
    for pc, rise in net.items():
        check_affords(pc, rise)
    # Gains first, so that no total dips below 0 on the way.
    for (row, pc), rise in sorted(rises.items(), key=lambda each: each[1] < 0):
        for share in bonus_first(cells.shares(row, pc.pk)):
            if (taken := min(share.xp, -rise)) > 0:
                take_back(act, pc, share, reason, taken)
                rise += taken
        if rise:
            grant(act, pc, rise, kind, reason, row, on=days.get(row) if days else None)
    return net
