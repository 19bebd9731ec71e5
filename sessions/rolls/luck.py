"""How the dice fell."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count

from campaigns.models import Seat
from campaigns.table import Table
from sessions.games import session_rules
from sessions.models import Roll


class Luck(NamedTuple):
    seat: Seat
    rolls: int
    results: list[tuple[str, int, float]]  # each with how often it came, and how often it should


def luck(table: Table) -> list[Luck]:
    """Each player's public rolls as first thrown, beside the exact expectation of those rolls."""
    rolls = (
        Roll.of(table.campaign)
        .filter(hidden=False, character__isnull=False, seat__isnull=False)
        .exclude(odds="")
    )
    came: dict[int, Counter[str]] = defaultdict(Counter)
    due: dict[int, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for seat, odds, result, count in (
        rolls.order_by().values_list("seat_id", "odds", "first_result").annotate(Count("pk"))
    ):
        came[seat][result] += count
        for each, chance in session_rules(table.campaign.game).chances(odds).items():
            due[seat][str(each)] += chance * count
    return [
        Luck(
            table.seats[seat],
            came[seat].total(),
            [
                (each, came[seat][each], float(expected))
                for each, expected in due[seat].items()
                if expected
            ],
        )
        for seat in sorted(came)
    ]
