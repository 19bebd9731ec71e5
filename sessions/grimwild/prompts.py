"""What a card leaves to the GM."""

from characters.grimwild.sheets import settings_of
from rules.grimwild import Outcome, aftermath, rolls
from sessions.models import Pool, Roll
from sessions.rolls.records import Montage, MoveCard, PoolCard

# In halves: one move can be split into two marks, or into lesser costs such as vex.
WHOLE_MOVE, HALF_MOVE = 2, 1


def prompts_move(row: Roll, pool: Pool | None) -> bool:
    """Whether a card lets the GM make an impact move, or bank suspense instead."""
    record = row.record
    if isinstance(record, rolls.Roll):
        return aftermath.prompts_move(record) and row.group_id is None
    if isinstance(record, Montage):
        return (
            record.complete and record.best is not None and record.best.rank <= Outcome.MESSY.rank
        )
    return _is_emptied(row) and pool is not None and not pool.type.is_task


def half_moves_left(row: Roll) -> int:
    record = row.record
    if row.answered or row.group_id:
        return 0
    if isinstance(record, rolls.Roll):
        due = aftermath.moves_due(record)
    elif isinstance(record, Montage):
        # Everyone shares the risk.
        doubles = settings_of(row.campaign).book.disaster_doubles_moves
        due = len(record.members) + (doubles and record.best is Outcome.DISASTER)
    elif isinstance(record, MoveCard):
        due = 1
    else:
        due = int(_is_emptied(row) and row.character_id is None)
    return max(0, due * WHOLE_MOVE - row.half_moves)


def _is_emptied(row: Roll) -> bool:
    record = row.record
    if not isinstance(record, PoolCard) or record.goes_on:
        return False
    return record.roll.depleted or ("suspense" in record.taken and not record.left)
