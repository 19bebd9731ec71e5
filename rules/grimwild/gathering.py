"""Gathering a roll's dice and thorns. Nothing is spent here, so it also serves to preview odds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules import momentum
from rules.grimwild.casting import check_casting, dangerous_magic, twist_of
from rules.grimwild.chances import odds
from rules.grimwild.costs import Bill, bill
from rules.grimwild.effects import Timing
from rules.grimwild.options import Option, made_potent, options, pick
from rules.grimwild.outcomes import Outcome, check_counts
from rules.grimwild.rolls import (
    MOMENTUM_AS_SPARK,
    SPARK,
    WILD_SURGE,
    Die,
    Draw,
    Request,
    Roll,
    Roller,
    Source,
    Use,
)
from rules.grimwild.sheet import Setup, Sheet
from rules.grimwild.terms import Kind, PoolType, Stat
from rules.grimwild.thorns import thorns_of, with_panache
from rules.grimwild.words_of_power import is_domain
from rules.refusal import Refusal

IMPOSSIBLE = 3
MONTAGE_DICE = 2


class Plan(NamedTuple):
    roll: Roll  # with blank dice
    bill: Bill

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        roll = self.roll
        if roll.automatic:
            return {each: Fraction(each is Outcome.PERFECT) for each in Outcome}
        return odds(**roll.chances)

    @property
    def success(self) -> Fraction:
        return sum((chance for each, chance in self.odds.items() if each.succeeds), Fraction())


def gather(roller: Roller, request: Request) -> Plan:
    roll = Roll(edition=roller.sheet.edition, request=request)
    chosen = _choose(roller.sheet, roll)
    _check_allowed(roller, roll, chosen)
    roll.uses = [as_use(option, twist=twist_of(roller.sheet, option)) for option in chosen]
    if roller.settings.rules.dangerous_magic and "spell" in roll.tags:
        roll.uses += dangerous_magic(roll)
    if request.riskless:
        roll.automatic, roll.stats = True, []
        for use in roll.uses:
            use.rewards, use.surges = [], None
    else:
        roll.sharp = any(option.effect.sharp for option in chosen)
        roll.thorns = thorns_of(roller, roll, chosen)
        sure = roll.potent and roll.book.potency_lifts_difficulty
        roll.automatic = sure and request.difficulty == 0 and not roll.thorns
    _add_base(roller, roll, chosen)
    setups = [] if roll.automatic or request.skip_setups else _setups(roller.sheet, request.kind)
    if not roll.automatic:
        _add_talent_dice(roller, roll, chosen)
        _add_bought_dice(roller, roll)
        roll.thorns = with_panache(roll.thorns, request.panache)
        for setup in setups:
            _add_setup(roller, roll, setup)
        check_counts(len(roll.counted), len(roll.thorns))
    return Plan(roll, bill(roller, roll, chosen, setups))


def as_use(
    option: Option, character: int | None = None, owner: str = "", twist: str = WILD_SURGE
) -> Use:
    effect = option.effect
    return Use(
        key=option.key,
        label=option.label,
        character=character,
        owner=owner,
        rewards=list(effect.rewards),
        surges=effect.surges,
        twist=twist,
        shown=(not effect.always or effect.potent) and not effect.cost.word,
    )


def add_pool(roll: Roll, option: Option, *, helper: Use | None = None, paid: int = 0) -> None:
    """Put a pool's dice into the roll, after `paid` of them have bought something."""
    pool = option.pool
    assert pool is not None
    label = option.holder.title(pool)
    if pool.value == 0:
        raise Refusal("{pool} is empty, so it can’t be rolled.", pool=label)
    if pool.value <= paid:
        raise Refusal(
            "That takes {paid}d from {pool} and leaves none to roll.", paid=paid, pool=label
        )
    character, owner = (helper.character, helper.owner) if helper else (None, "")
    roll.dice += dice(
        option.effect.pool_dice or pool.value - paid,
        Source.POOL,
        label,
        character=character,
        owner=owner,
        draw=len(roll.draws),
        counts=pool.pool_type is not PoolType.RESOURCE,
    )
    roll.draws.append(Draw(place=option.place, label=label, character=character, paid_first=paid))


def dice(count: int, source: Source, label: str, **more: object) -> list[Die]:
    fields = {"source": source, "label": label, **more}
    return [Die.model_validate(fields) for _ in range(count)]


def _choose(sheet: Sheet, roll: Roll) -> list[Option]:
    """The options that were picked and those that apply unasked. Sets the roll's stats and tags."""
    request = roll.request
    offered = options(sheet, request.kind, Timing.BEFORE)
    picked = [pick(offered, key) for key in dict.fromkeys(request.options)]
    picked = made_potent(offered, picked) if request.potent else picked
    _check_exclusive(picked)
    base = next((option for option in picked if option.sets_base), None)
    if base:
        roll.stats = [base.effect.stat] if base.effect.stat else list(base.effect.bastion)
    elif request.kind.rolls_a_stat:
        if request.stat is None:
            raise Refusal("Choose a stat to roll.")
        roll.stats = [request.stat]
    _tag(sheet, roll, picked, offered)
    for option in picked:
        if not _fits(option, roll, picked):
            raise Refusal("{option} doesn’t fit this roll as it stands.", option=option.label)
    unasked = [
        option
        for option in offered
        if option.effect.always and option not in picked and _fits(option, roll, picked)
        if not option.pool or option.pool.value
        if roll.potent or not option.effect.potent
    ]
    return picked + unasked


def _tag(sheet: Sheet, roll: Roll, picked: list[Option], offered: list[Option]) -> None:
    request = roll.request
    tags = {tag for option in picked for tag in option.effect.tags}
    stored = [] if request.riskless or "never-potent" in tags else offered
    roll.potent = (
        request.potent
        or any(option.effect.potent for option in picked)
        or any(option.effect.potent and option.effect.always for option in stored)
    )
    words = [option.line.text for option in picked if option.effect.cost.word and option.line]
    flags = {
        "potent": roll.potent,
        "attack": request.attack,
        "domain-word": any(is_domain(sheet, word) for word in words),
    }
    roll.tags = sorted(tags | {tag for tag, on in flags.items() if on})
    if treats := next((each.effect.treats for each in picked if each.effect.treats), None):
        roll.request = request.model_copy(update={"treats": treats})


def _check_exclusive(picked: list[Option]) -> None:
    seen: dict[str, Option] = {}
    for option in picked:
        for group in (option.effect.one_of, "the dice to roll" if option.sets_base else ""):
            if group and seen.setdefault(group, option) is not option:
                raise Refusal(
                    "Choose {one} or {other}, not both.", one=seen[group].label, other=option.label
                )


def _fits(option: Option, roll: Roll, picked: list[Option]) -> bool:
    needs = option.effect.needs
    siblings = [other for other in picked if other.holder is option.holder]
    if needs.effect and not any(other.name == needs.effect for other in siblings):
        return False
    twice = option.counter and any(
        other.name == needs.effect and other.counter is option.counter for other in siblings
    )
    right_stat = not needs.stats or any(stat in needs.stats for stat in roll.stats)
    return right_stat and not twice and set(needs.tags) <= set(roll.tags)


def _check_allowed(roller: Roller, roll: Roll, chosen: list[Option]) -> None:
    request, book = roll.request, roll.book
    if book.caps_difficulty and request.difficulty > IMPOSSIBLE:
        raise Refusal("+4t or more is impossible, even with potency. Only a ritual goes that far.")
    if book.caps_difficulty and request.difficulty == IMPOSSIBLE and not roll.potent:
        raise Refusal("A +3t task is impossible without potency.")
    if request.stakes and request.stakes not in book.stakes:
        raise Refusal("{book} has no {stakes} stakes.", book=book.name, stakes=request.stakes)
    if request.kind is Kind.INTERRUPT and not any(option.effect.interrupts for option in chosen):
        raise Refusal("An interrupt needs a talent that grants it. Choose that talent.")
    if (request.aspects or request.spark_points or request.use_points) and not roller.purse:
        raise Refusal("This table plays without Momentum.")
    if request.aspects and request.kind.family not in (Kind.ACTION, Kind.DEFENSE):
        raise Refusal("Aspects and Bonds help only action and defense rolls.")
    if request.quarry and not roller.quarries:
        raise Refusal("Nobody has named a quarry.")
    if any(each.effect.treats for each in chosen) and request.ally in (None, roller.character):
        raise Refusal("Choose the ally whom this is for.")
    check_casting(roller, roll, chosen)


def _add_base(roller: Roller, roll: Roll, chosen: list[Option]) -> None:
    """The stat or what stands in for it, and every pool. Those are rolled even on a sure thing."""
    for option in chosen:
        if option.pool and not (roll.automatic and option.pool.pool_type is PoolType.BONUS):
            siblings = [each for each in chosen if each.holder is option.holder]
            add_pool(roll, option, paid=sum(each.effect.drops_first for each in siblings))
            if "arcana" in option.effect.tags:
                several = sum(die.draw == len(roll.draws) - 1 for die in roll.dice) > 1
                roll.draws[-1].spares = sum(
                    each.effect.spares for each in chosen if several or each.effect.spares_last_die
                )
    base = next((option for option in chosen if option.sets_base), None)
    if roll.automatic or (base and base.pool):
        return
    if base and base.effect.base_dice:
        fewer = sum(option.effect.fewer_dice for option in chosen)
        count, label = base.effect.base_dice - fewer, base.label
    elif base and base.effect.bastion:
        count, label = _sum(roller.sheet, roll.stats) - 2, base.effect.label
    elif roll.stats:
        count, label = _sum(roller.sheet, roll.stats), roll.stats[0].label
    else:
        count, label = _flat_dice(roller, roll.request), roll.request.kind.title()
    roll.dice = dice(count, Source.BASE, label) + roll.dice


def _sum(sheet: Sheet, stats: Iterable[Stat]) -> int:
    return sum(sheet.stats_in_play[stat] for stat in stats)


def _flat_dice(roller: Roller, request: Request) -> int:
    return {
        Kind.COVER: 1,
        Kind.MONTAGE: MONTAGE_DICE,
        Kind.STORY: request.odds,
        Kind.DROPPED: roller.settings.rules.dropped_dice,
    }[request.kind]


def _add_talent_dice(roller: Roller, roll: Roll, chosen: list[Option]) -> None:
    marks = sum(roller.sheet.marks[stat] for stat in Stat)
    harms = sum(thorn.source is Source.HARM for thorn in roll.thorns)
    for option in chosen:
        effect = option.effect
        count = effect.dice + effect.dice_per_mark * marks + effect.dice_per_harm_thorn * harms
        roll.dice += dice(count, Source.SPARK if effect.as_spark else Source.TALENT, option.label)
        if effect.mastery_by_level:
            roll.dice += dice(effect.mastery_by_level[roller.level - 1], Source.MASTERY, "Mastery")


def _add_bought_dice(roller: Roller, roll: Roll) -> None:
    request = roll.request
    roll.dice += dice(request.quarry, Source.QUARRY, "Quarry")
    roll.dice += dice(request.spark, Source.SPARK, SPARK)
    roll.dice += dice(request.spark_points, Source.SPARK, MOMENTUM_AS_SPARK)
    if request.aspects:
        for aspect in momentum.invoke(roller.sheet.invocable(), request.aspects):
            roll.dice += dice(1, Source.ASPECT, aspect.label)
            roll.aspects.append(aspect.key)
    roll.dice += dice(request.outside_help, Source.OUTSIDE, "Outside help")
    roll.dice += dice(request.extra_dice, Source.HAND, "Added by hand")


def _setups(sheet: Sheet, kind: Kind) -> list[Setup]:
    """Help waits for something that the PC does, and a story roll isn't that."""
    return [] if kind.family is Kind.STORY else sheet.setups[:]


def _add_setup(roller: Roller, roll: Roll, setup: Setup) -> None:
    helper = roller.ally(setup.character) if setup.character else None
    offered = options(helper, roll.request.kind, Timing.ASSIST) if helper else []
    helps = [option for option in offered if option.effect.always or option.key in setup.options]
    own = 1 - any(option.effect.instead_of_die for option in helps)
    source, label = (Source.ASSIST, "Assist") if setup.assist else (Source.SETUP, "Setup")
    if not setup.assist:
        helps = []
    own += sum(option.effect.dice for option in helps)
    if setup.assist or not roll.book.lasting_setups:
        teamwork = setup.at_risk and any(option.effect.five_is_six for option in helps)
        lent = {"character": setup.character, "owner": setup.giver, "five_is_six": teamwork}
        roll.dice += dice(own, source, label, **lent)
    else:
        roll.dice += dice(own, source, f"{label} ({setup.giver})" if setup.giver else label)
    for option in helps:
        use = as_use(option, setup.character, setup.giver)
        roll.uses.append(use)
        roll.dice += dice(option.effect.ally_dice, Source.TALENT, option.label)
        if option.pool and option.pool.value:
            add_pool(roll, option, helper=use)
    if setup.at_risk:
        roll.at_risk.append(setup.giver)
