"""Rolling a pool on a sheet: a talent's, an item's or a condition's."""

from collections.abc import Sequence

from campaigns.acting import GMS, Act, action
from campaigns.arguments import DiceCount
from campaigns.games import GRIMWILD
from characters.grimwild.sheets import own_sheet
from characters.models import Character
from rules.grimwild import pools, uses
from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Tracked
from rules.refusal import Refusal
from rules.reliance import rely_on
from rules.schema import Path, find, remark
from sessions.grimwild.pools import PRESSED, spend_suspense
from sessions.models import Roll, Stage
from sessions.rolls.actions import announce, follow, place, standing
from sessions.rolls.records import PoolCard


@action(game=GRIMWILD)
def roll_tracker(
    act: Act, character: int, at: Path, drop_first: DiceCount = 0, faces: Sequence[int] = ()
) -> None:
    pc, sheet = own_sheet(act, character)
    if at[0] == "conditions":
        condition = find(sheet.conditions, at[-1])
        card = PoolCard(
            roll=pools.roll_pool(condition.pool or 0, act.throw(faces), drop_first=drop_first)
        )
        rely_on(condition, "pool")
        condition.pool, label = card.roll.left, condition.name
    else:
        card = PoolCard(roll=uses.roll_tracker(sheet, at, act.throw(faces), drop_first=drop_first))
        label = Tracked.title(*uses.find_tracker(sheet, at))
        card.remarks += uses.what_came_of(sheet, at, card.roll)
        if uses.refill_if_spent(sheet, at, pc.level):
            card.remarks.append(remark("It ran out, and starts again."))
    show_tracker_roll(act, pc, at, card, label, real_dice=bool(faces))


def show_tracker_roll(
    act: Act, pc: Character, at: Path, card: PoolCard, label: str, *, real_dice: bool
) -> None:
    """Its card stays open only if the GM may yet pay for a die."""
    card.tracker = list(at)
    is_open = pc.typed(Sheet).book.any_pool_can_be_pressed and card.roll.nothing_dropped
    stage = Stage.LOCKED if is_open else Stage.CLOSED
    row = place(act, "pool", card, pc, real_dice=real_dice, stage=stage)
    announce(act, row, "{name} rolled {pool}", pool=label)


def tracker_can_be_pressed(row: Roll, sheet: Sheet) -> bool:
    card = row.typed(PoolCard)
    held = {path: tracker.value for path, _, tracker in sheet.all_trackers()}
    held |= {("conditions", each.id): each.pool or 0 for each in sheet.conditions}
    untouched = held.get(tuple(card.tracker)) == card.roll.before
    is_open = card.roll.nothing_dropped and not card.taken
    return sheet.book.any_pool_can_be_pressed and row.is_current and is_open and untouched


@action(GMS, GRIMWILD)
def press_tracker(act: Act, roll: int) -> None:
    """Pay suspense to remove a die from a pool on a sheet, whose roll lost none."""
    row = standing(act, roll, "pool")
    pc, card = act.find(Character, row.character_id), row.typed(PoolCard)
    if pc is None or not tracker_can_be_pressed(row, sheet := pc.typed(Sheet)):
        raise Refusal("Suspense can’t remove a die from that pool now.")
    spend_suspense(act)
    at = tuple(card.tracker)
    if at[0] == "conditions":
        find(sheet.conditions, at[-1]).pool = card.left - 1
    else:
        uses.find_tracker(sheet, at)[1].value -= 1
        uses.refill_if_spent(sheet, at, pc.level)
    card.taken.append("suspense")
    card.remarks.append(said := remark(PRESSED))
    follow(act, row, "{said}", said=said.model_dump())
