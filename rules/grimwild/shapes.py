"""Wild Shape: becoming a beast, whose stats are the druid's own, rearranged."""

from collections.abc import Mapping

from rules.dice import Dice
from rules.grimwild import uses
from rules.grimwild.pools import PoolRoll
from rules.grimwild.sheet import STAT_RANGE, Sheet, Stats
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Line, Tracker
from rules.refusal import Refusal

POOL = ("talents", "wild-shape", "trackers", "wild-shape")
FORM = "current-form-and-stats"
MAX_WILD_TALENTS = 2


def true_shape(sheet: Sheet) -> str:
    """The beast that True Shape names, if any."""
    talent = sheet.talent("true-shape")
    return next(iter(talent.written("beast")), "").strip() if talent else ""


def shift(
    sheet: Sheet, beast: str, stats: Mapping[Stat, int], wild_talents: int, dice: Dice
) -> PoolRoll | None:
    """Returns the pool's roll, if it took one. If the pool fails, nothing changes."""
    form = _form(sheet)
    if not 0 <= wild_talents <= MAX_WILD_TALENTS:
        raise Refusal("A form has at most {most} wild talents.", most=MAX_WILD_TALENTS)
    if any(STAT_RANGE.clamp(stats[stat]) != stats[stat] for stat in Stat):
        raise Refusal("Each stat runs from 1 to 3.")
    if (spent := sum(stats.values())) != sheet.stats.total:
        raise Refusal(
            "Stats add up to {total}, and these make {spent}.", total=sheet.stats.total, spent=spent
        )
    is_true = bool(true_shape(sheet)) and beast.strip().casefold() == true_shape(sheet).casefold()
    roll = None
    if wild_talents or not is_true:
        roll = uses.roll_tracker(sheet, POOL, dice, drop_first=wild_talents - is_true)
    if roll is None or uses.pool_works(sheet, roll):
        sheet.shape = Stats(**{stat.value: stats[stat] for stat in Stat})
        form.lines = [Line(id="line-1", text=beast)]
    return roll


def shift_back(sheet: Sheet) -> None:
    form = _form(sheet)
    if sheet.shape is None:
        raise Refusal("They are in their own shape already.")
    sheet.shape, form.lines = None, [Line(id="line-1")]


def _form(sheet: Sheet) -> Tracker:
    talent = sheet.talent("wild-shape")
    if form := talent and talent.tracker(FORM):
        return form
    raise Refusal("That takes the Wild Shape talent.")
