"""Putting together what the rules need to know about whoever rolls."""

from collections.abc import Callable

from campaigns.acting import Act
from campaigns.models import Campaign, Seat
from campaigns.table import Table
from characters.grimwild.sheets import settings_of
from characters.models import Character
from characters.party import lookup, party, whole_party
from rules.dice import Dice
from rules.grimwild.rolls import Roller
from rules.grimwild.sheet import Sheet


def _roller(
    campaign: Campaign,
    pc: Character | None,
    seat: Seat | None,
    find: Callable[[int], Character | None],
    everyone: Callable[[], list[Character]],
) -> Roller:
    def ally(pk: int) -> Sheet | None:
        found = find(pk)
        return found.typed(Sheet) if found and found.is_active else None

    settings = settings_of(campaign)
    sheet = pc.typed(Sheet) if pc else Sheet(edition=settings.book.edition)
    roller = Roller(sheet, settings=settings, tension=campaign, ally=ally)
    if pc:
        roller.name, roller.character = pc.name, pc.pk
    roller.party = lambda: [each.typed(Sheet) for each in everyone()]
    # Few rolls depend on the level, which takes a look at the ledger.
    rules = filter(None, (talent.rule for talent in roller.sheet.talents))
    if pc and any(rule.mastery_dice_by_level or rule.free_instability_by_level for rule in rules):
        roller.level = pc.level
    if campaign.momentum_on and seat and seat.is_player:
        roller.purse = seat
    return roller


def acting(act: Act, pc: Character | None, dice: Dice | None = None) -> Roller:
    seat = act.find(Seat, pc.seat_id) if pc else None
    roller = _roller(
        act.campaign, pc, seat, lambda pk: act.find(Character, pk), lambda: whole_party(act)
    )
    roller.dice = dice or act.actor.dice
    return roller


def looking(table: Table, character: int | None) -> Roller:
    """For a page or a preview. Nothing that is done with it is saved."""
    pc = lookup(table, character)
    seat = table.seats.get(pc.seat_id or 0) if pc else None
    return _roller(table.campaign, pc, seat, lambda pk: lookup(table, pk), lambda: party(table))
