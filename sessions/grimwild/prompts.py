from rules.grimwild import Outcome, aftermath, rolls
from sessions.models import Pool, Roll
from sessions.rolls.records import Montage, PoolCard


def prompts_move(row: Roll, pool: Pool | None) -> bool:
    """Whether a card lets the GM make an impact move, or bank suspense instead."""
    record = row.record
    if isinstance(record, rolls.Roll):
        return aftermath.prompts_move(record) and row.group_id is None
    if isinstance(record, Montage):
        return (
            record.complete and record.best is not None and record.best.rank <= Outcome.MESSY.rank
        )
    emptied = isinstance(record, PoolCard) and (record.roll.depleted or "suspense" in record.taken)
    return emptied and pool is not None and not pool.type.is_task
