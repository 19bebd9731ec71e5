"""What a Check's card offers, and to whom."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.log.sentences import said
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.markup import opens, post
from characters.party import lookup
from rules.freedom import checks
from rules.freedom.checks import Check, Roller
from sessions.freedom import checking, targets
from sessions.models import Call, Roll, Stage
from sessions.rolls.offers import Button, Card, offer_button
from sessions.rolls.records import MoveCard


def _maker_stands(table: Table, row: Roll) -> bool:
    return bool(row.threat_id or lookup(table, row.character_id))


def _can_reroll(table: Table, row: Roll) -> bool:
    if not _maker_stands(table, row):
        return False
    roller = checking.looking(table, checking.maker_at(table, row))
    return bool(checks.unused_aspects(roller, row.typed(Check)))


def _result(row: Roll) -> str:
    check = row.typed(Check)
    return ". ".join(filter(None, [check.degree, check.declared.note]))


def _owed(row: Roll) -> str:
    return _("Deal its Damage") if row.typed(Check).owes_damage else ""


def _buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    if not row.is_played_by(viewer) or not _maker_stands(table, row):
        return
    campaign, check = table.campaign.pk, row.typed(Check)
    roller = checking.looking(table, checking.maker_at(table, row))
    if roller.overcome and not viewer.is_gm:
        return
    if check.owes_damage:
        yield Button(_("Deal Damage…"), opens(campaign, "deal-damage", row.pk), "primary")
    yield from _options(table, row, roller)
    if checks.unused_aspects(roller, check):
        barred = (
            ""
            if roller.purse.points
            else _("No %(currency)s left") % {"currency": roller.purse.currency}
        )
        yield Button(_("Reroll…"), opens(campaign, "reroll-check", row.pk), barred=barred)
    if row.stage == Stage.OPEN:
        due = " ".join(map(said, checks.awaiting_lock(roller, check)))
        yield Button(_("Keep the roll"), post(campaign, "keep", row.pk), note=due)


def _options(table: Table, row: Roll, roller: Roller) -> Iterator[Button]:
    gone = targets.lost_target(row, targets.target_at(table, row))
    check = row.typed(Check).model_copy(update={"target_down": gone})
    for offer in checks.offers(roller, check):
        if check.hits and offer.key == "story":
            continue  # it is a hit's only option, which the card tells without a tap
        asks = offer.key in ("stress", "relief", "gift")
        button = offer_button(
            offer, (opens if asks else post)(table.campaign.pk, "pick-option", row.pk, offer.key)
        )
        if offer.key == "extra" and check.owes_damage:
            button = button._replace(barred=_("After the Damage"))
        yield button._replace(style="") if check.owes_damage else button


def instead_of_call(table: Table, call: Call) -> Button | None:
    """An Extra Attack whose Target has gone leaves the point."""
    first = targets.first_attack(call)
    if first is None or not targets.lost_target(first, targets.target_at(table, first)):
        return None
    takes = post(table.campaign.pk, "take-point", call.pk)
    return Button(_("Take the point instead"), takes, note=_("Its Target is gone."))


def _unaimed(row: Roll) -> Check:
    check = row.typed(Check).model_copy(deep=True)
    check.declared.target = ""
    return check


def _move_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    if viewer.is_gm:
        yield Button(_("Deal Damage…"), opens(table.campaign.pk, "ability-damage", row.pk), "gm")


CARDS = {
    "move": Card(
        MoveCard,
        "sessions/cards/move.html",
        _move_buttons,
        result=lambda row: row.typed(MoveCard).move,
        prompts_gm=lambda row: True,
    ),
    "check": Card(
        Check,
        "sessions/cards/check.html",
        _buttons,
        lock=checking.lock,
        keep=checking.keep,
        lapse=checking.lapse,
        owed=_owed,
        result=_result,
        can_reroll=_can_reroll,
        unaimed=_unaimed,
    ),
}
