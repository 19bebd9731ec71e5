"""What a Check's card offers, and to whom."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.markup import opens, post
from characters.party import lookup
from rules.freedom import checks
from rules.freedom.checks import Check
from sessions.freedom import checking
from sessions.models import Roll, Stage
from sessions.rolls.offers import Button, Card, offer_button


def _maker_stands(table: Table, row: Roll) -> bool:
    return bool(row.threat_id or lookup(table, row.character_id))


def _can_reroll(table: Table, row: Roll) -> bool:
    if not _maker_stands(table, row):
        return False
    roller = checking.looking(table, checking.maker_at(table, row))
    return bool(checks.unused_aspects(roller, row.typed(Check)))


def _owed(row: Roll) -> str:
    check = row.typed(Check)
    return _("Deal its Damage") if check.hits and check.damage is None else ""


def _buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    if not row.is_played_by(viewer) or not _maker_stands(table, row):
        return
    campaign, check = table.campaign.pk, row.typed(Check)
    roller = checking.looking(table, checking.maker_at(table, row))
    if check.hits and check.damage is None:
        yield Button(_("Deal Damage…"), opens(campaign, "deal-damage", row.pk), "primary")
    for offer in checks.offers(roller, check):
        asks = offer.key in ("stress", "relief", "gift")
        yield offer_button(
            offer, (opens if asks else post)(campaign, "pick-option", row.pk, offer.key)
        )
    if checks.unused_aspects(roller, check):
        barred = (
            ""
            if roller.purse.points
            else _("No %(currency)s left") % {"currency": roller.purse.currency}
        )
        yield Button(_("Reroll…"), opens(campaign, "reroll-check", row.pk), barred=barred)
    if row.stage == Stage.OPEN:
        yield Button(_("Keep the roll"), post(campaign, "keep", row.pk))


CARDS = {
    "check": Card(
        Check,
        "sessions/cards/check.html",
        _buttons,
        lock=checking.lock,
        lapse=checking.lapse,
        owed=_owed,
        can_reroll=_can_reroll,
    )
}
