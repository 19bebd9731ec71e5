"""What a pool's card offers, and what any card leaves to the GM."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.table import Table
from campaigns.viewers import OPERATOR, Viewer
from campaigns.web.markup import opens, post
from characters.grimwild.sheets import settings_of
from characters.party import lookup
from rules.grimwild import aftermath, rolls
from rules.grimwild.sheet import Sheet
from rules.schema import find
from sessions.grimwild.pools import (
    gm_may_press,
    last_die_is_open,
    smite_left,
)
from sessions.grimwild.prompts import WHOLE_MOVE, half_moves_left, prompts_move
from sessions.grimwild.sheet_pools import tracker_can_be_pressed
from sessions.models import Pool, Roll
from sessions.rolls.offers import Button
from sessions.rolls.records import PoolCard


def pool_of(table: Table, row: Roll) -> Pool | None:
    pools = table.rows(Pool, OPERATOR) if row.pool_id else []
    return next((pool for pool in pools if pool.pk == row.pool_id), None)


def prompt_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    if not viewer.is_gm or not half_moves_left(row):
        return
    campaign, record = table.campaign.pk, row.record
    prompted = prompts_move(row, pool_of(table, row) if row.card == "pool" else None)
    if prompted or (isinstance(record, rolls.Roll) and aftermath.lets_damage_through(record)):
        yield Button(_("Deal damage…"), opens(campaign, "answer-damage", row.pk), "gm")
    if prompted and half_moves_left(row) >= WHOLE_MOVE:
        yield Button(_("Roll a pool…"), opens(campaign, "answer-pool", row.pk), "gm")
        yield Button(_("Bank suspense"), post(campaign, "bank-suspense", row.pk), "gm")


def move_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    campaign, left = table.campaign.pk, half_moves_left(row)
    if viewer.is_gm and left:
        yield Button(_("Deal damage…"), opens(campaign, "answer-damage", row.pk), "gm")
    if viewer.is_gm and left >= WHOLE_MOVE:
        yield Button(_("Roll a pool…"), opens(campaign, "answer-pool", row.pk), "gm")


def pool_buttons(table: Table, viewer: Viewer, row: Roll) -> Iterator[Button]:
    yield from prompt_buttons(table, viewer, row)
    campaign, pool, pc = table.campaign.pk, pool_of(table, row), lookup(table, row.character_id)
    if pc and viewer.is_gm and tracker_can_be_pressed(row, pc.typed(Sheet)):
        yield _for_suspense(table, post(campaign, "press-tracker", row.pk))
    if pool is None or pool.lost or not row.is_current or not row.is_played_by(viewer):
        return
    if last_die_is_open(row, pool):
        book = settings_of(table.campaign).book
        any_die = book.any_pool_can_be_pressed
        if pc and row.typed(PoolCard).roll.nothing_dropped:
            label = _("Pivot, for a secondary effect") if any_die else _("Secondary effect")
            yield Button(label, post(campaign, "settle-pool", row.pk, "secondary"))
        if pc:
            label = (
                _("Push to finish it…") if pool.written_dice == "1d" else _("Push to remove a die…")
            )
            yield Button(label, opens(campaign, "settle-pool", row.pk, "push"))
        if viewer.is_gm and gm_may_press(pool, book):
            yield _for_suspense(table, post(campaign, "settle-pool", row.pk, "suspense"))
    if pc and pool.dice and not row.typed(PoolCard).goes_on and smite_left(pc.typed(Sheet)):
        oath = find(pc.typed(Sheet).talents, "oathsworn")
        yield Button(
            _("Smite"), post(campaign, "settle-pool", row.pk, "smite"), about=(oath.name, oath.text)
        )


def _for_suspense(table: Table, sends: SafeString) -> Button:
    any_die = settings_of(table.campaign).book.any_pool_can_be_pressed
    label = _("Remove a die for 1 suspense") if any_die else _("Last die for 1 suspense")
    return Button(label, sends, "gm", "" if table.campaign.suspense else _("No suspense left"))
