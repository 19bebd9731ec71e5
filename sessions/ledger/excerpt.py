"""As much of the ledger as one page needs. The database adds up the rest."""

from collections import Counter

from django.db.models import Count, Max, Min, Q, Sum

from campaigns.models import Campaign
from characters.models import Award
from characters.xp.standing import Share, behind, standing
from sessions.ledger.cells import OUTSIDE, Cells
from sessions.models import GameSession

SUMMED = "summed"  # the kind of a share that stands for many


class Excerpt:
    """`cells` is exact for the sessions in `numbers` and outside the sessions.

    Elsewhere one share holds all that a character had before them, and another all since.
    """

    def __init__(self, campaign: Campaign, numbers: list[int]) -> None:
        self.awards = awards = Award.of(campaign).filter(character__removed=False)
        played = GameSession.played(campaign).order_by()
        # Where XP was taken back, only `standing` can say what is left of each award.
        lowered = awards.filter(Award.LOWERS).order_by().values("session_number")
        exact = {*numbers, *played.filter(number__in=lowered).values_list("number", flat=True)}
        others = played.exclude(number__in=exact)
        is_summed = Q(session_number__in=others.values("number"))
        shares = standing(awards.exclude(is_summed))

        bonuses = [share for share in shares if share.is_bonus]
        self.bonuses = Counter(share.character for share in bonuses)
        self._last_summed: Counter[int] = Counter()
        sums = awards.filter(is_summed).order_by()
        for pc, is_later, xp, count, first, last, number in (
            sums.annotate(is_later=Q(session_number__gt=max(numbers, default=-1)))
            .values_list("character", "is_later")
            .annotate(
                xp=Sum("amount"),
                bonuses=Count("kind", filter=Q(kind=Award.Kind.BONUS)),
                first=Min("pk"),
                last=Max("pk"),
                number=Max("session_number"),
            )
        ):
            shares.append(Share(first if is_later else last, pc, number, SUMMED, "", None, xp))
            self.bonuses[pc] += count
            self._last_summed[pc] = max(last, self._last_summed[pc])
        shares.sort(key=lambda share: share.award)
        summed = {share.session_number for share in shares if share.kind == SUMMED}
        self.cells = Cells(campaign, exact | summed, shares)

        given = sums.filter(kind=Award.Kind.BONUS).values("session_number").distinct()
        rows = {self.cells.row_of(share) for share in bonuses} - {OUTSIDE}
        self.sessions_played = len(exact) + others.count()
        self.sessions_with_bonus = len(rows) + given.count()

    def bonus_in(self, character: int, spans: list[tuple[int, int]]) -> list[bool]:
        """For each span of a character's XP, whether a bonus gave any of it."""
        shares, last = self.cells.of(character), self._last_summed[character]
        older = [share for share in shares if share.award <= last]
        # A sum hides what gave the XP in it.
        is_hidden = any(share.kind == SUMMED for share in older) and (
            spans[0][0] < sum(max(0, share.xp) for share in older)
        )
        if is_hidden:
            shares = standing(self.awards.filter(character=character))
        return [any(share.is_bonus for share in behind(shares, *span)) for span in spans]
