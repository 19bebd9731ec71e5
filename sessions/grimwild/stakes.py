"""What a roll's stakes mean for the damage that the GM deals for it."""

from django.utils.translation import gettext_lazy as _

from rules.grimwild import Outcome, rolls
from rules.grimwild.terms import Harm, Stakes
from sessions.models import Roll

MEANINGS = {
    Stakes.LOW: _("Low stakes: a move deals a mark."),
    Stakes.REGULAR: _("Regular stakes: a move deals a harm."),
    Stakes.HIGH: _("High stakes: a move deals two harms, and a disaster may drop."),
    Stakes.DIRE: _("Dire stakes: any move that is prompted drops."),
}
TWO_HARMS = {
    f"{Harm.BLOODIED}+{Harm.BLOODIED}": _("Bloodied twice"),
    f"{Harm.RATTLED}+{Harm.RATTLED}": _("Rattled twice"),
    f"{Harm.BLOODIED}+{Harm.RATTLED}": _("Bloodied and rattled"),
}


def stakes_of(row: Roll) -> Stakes | None:
    record = row.record
    return record.request.stakes if isinstance(record, rolls.Roll) else None


def is_disaster(row: Roll) -> bool:
    record = row.record
    return isinstance(record, rolls.Roll) and record.outcome is Outcome.DISASTER
