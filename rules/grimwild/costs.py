"""What a roll or a talent costs. A bill is checked whole before any of it is paid."""

from collections import Counter
from dataclasses import dataclass, field

from rules import momentum
from rules.grimwild.options import Option
from rules.grimwild.pushing import needs_a_stat, push
from rules.grimwild.rolls import Roll, Roller
from rules.grimwild.sheet import Setup, Sheet
from rules.grimwild.terms import Stat
from rules.grimwild.trackers import Talent
from rules.grimwild.uses import check_held, find_tracker
from rules.grimwild.words_of_power import burn
from rules.limits import MAX_DICE
from rules.momentum import Purse
from rules.refusal import Refusal
from rules.schema import Path, Remark, remark

POWER_POINTS = ("talents", "awakened-mind", "trackers", "power-points")
PANACHE = ("talents", "panache", "trackers", "panache")


@dataclass
class Bill:
    options: list[Option]
    push_stat: Stat | None = None
    spark: int = 0
    story: int = 0
    points: int = 0
    uses: Counter[Path] = field(default_factory=Counter)
    setups: list[Setup] = field(default_factory=list)

    def check(self, sheet: Sheet, purse: Purse | None) -> None:
        check_held(sheet.spark, self.spark, "spark")
        check_held(sheet.story, self.story, sheet.book.story)
        for place, uses in self.uses.items():
            tracker = find_tracker(sheet, place)[1]
            check_held(tracker.value, uses, tracker.label)
        if purse:
            momentum.check_funds(purse, self.points)
        for option in self.options:
            if option.marks and self.push_stat is None:
                raise needs_a_stat(sheet, option.holder.name)

    def pay(self, sheet: Sheet, purse: Purse | None) -> None:
        sheet.spark -= self.spark
        sheet.story -= self.story
        for place, uses in self.uses.items():
            find_tracker(sheet, place)[1].value -= uses
        if purse:
            momentum.spend(purse, self.points)
        for setup in self.setups:
            sheet.setups.remove(setup)
        self._use_up(sheet)

    def _use_up(self, sheet: Sheet) -> None:
        for option in self.options:
            if option.line and option.effect.cost.word:
                burn(option.holder, option.line.text)
            elif option.line:
                option.line.text = ""
            if counter := option.holder.tracker(option.effect.cost.adds):
                counter.value = min(MAX_DICE, counter.value + 1)
            if option.effect.cost.item:
                sheet.arcana = [item for item in sheet.arcana if item is not option.holder]

    def pay_pushes(self, sheet: Sheet) -> list[Remark]:
        """Kept apart from the rest, as a push marks only after the rolled stat has cleared."""
        remarks = []
        for option in self.options:
            if option.effect.cost.push and isinstance(option.holder, Talent):
                damage = push(sheet, option.holder, self.push_stat)
                remarks.append(
                    remark(
                        "Pushed for {talent}: {damage}.", talent=option.holder.name, damage=damage
                    )
                    if damage
                    else remark("Used the free push of {talent}.", talent=option.holder.name)
                )
        return remarks


def bill_for(chosen: list[Option], push_stat: Stat | None = None, points: int = 0) -> Bill:
    """The price of these options, with `points` of Momentum standing in for uses, then story."""
    due = Bill(chosen, push_stat, points=points)
    for option in chosen:
        cost = option.effect.cost
        due.story += cost.story
        if option.counter:
            due.uses[option.place] += cost.uses
        if cost.again:
            siblings = [each for each in chosen if each.holder is option.holder]
            needed = next(each for each in siblings if each.name == option.effect.needs.effect)
            due.uses[needed.place] += 1
    if any(option.effect.waives_cost for option in chosen):
        due.uses[POWER_POINTS] -= 1
    for place in due.uses:
        covered = min(points, due.uses[place])
        due.uses[place] -= covered
        points -= covered
    if points > due.story:
        raise Refusal("That is more Momentum than these talents cost.")
    due.story -= points
    return due


def bill(roller: Roller, roll: Roll, chosen: list[Option], setups: list[Setup]) -> Bill:
    request = roll.request
    if request.riskless:
        # It costs nothing, but a scroll is still gone once it is read.
        return Bill([option for option in chosen if option.effect.cost.item])
    due = bill_for(chosen, request.push_stat, request.use_points)
    due.setups = [setup for setup in setups if not setup.lasts]
    if request.panache:
        if not roller.sheet.talent("panache"):
            raise Refusal("That takes the Panache talent.")
        due.uses[PANACHE] += request.panache
    if not roll.automatic:
        due.spark = request.spark
        due.points += request.spark_points + len(roll.aspects)
    due.check(roller.sheet, roller.purse)
    return due
