"""What one sheet can bring to a roll: each effect of its talents and arcana, ready to pick."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.grimwild.effects import Cost, Effect, Needs, Timing
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import ArcanaKind, Kind, PoolType, TrackerKind
from rules.grimwild.trackers import Arcana, Line, Talent, Tracked, Tracker
from rules.grimwild.words_of_power import unburned
from rules.refusal import Refusal
from rules.schema import Path

FACES = ("1", "2", "3", "4", "5", "6")


class Option(NamedTuple):
    holder: Tracked
    name: str
    effect: Effect
    tracker: Tracker | None = None  # the pool that it rolls, or the counter that pays for it
    line: Line | None = None  # the stored face or word that it uses up

    @property
    def key(self) -> str:
        several = len(self.effect.pools or self.effect.cost.trackers) > 1
        pick = self.line or (self.tracker if several else None)
        return ".".join([self.holder.id, self.name, *([pick.id] if pick else [])])

    @property
    def label(self) -> str:
        return f"{self.holder.name}: {self.detail}" if self.detail else self.holder.name

    @property
    def detail(self) -> str:
        """What tells it from the talent's other uses."""
        pick = self.line.text if self.line else ""
        if self.tracker and not self.line:
            title = self.holder.title(self.tracker)
            several = len(self.effect.pools or self.effect.cost.trackers) > 1
            pick = title if several or title != self.tracker.label else ""
        return " ".join(part for part in (self.effect.label, pick) if part)

    @property
    def sets_base(self) -> bool:
        """Whether it says what is rolled, in place of the stat that was tapped."""
        effect = self.effect
        power = self.pool is not None and self.pool.pool_type is PoolType.POWER
        whole_pool = power and not effect.pool_dice
        return bool(effect.stat or effect.bastion or effect.base_dice or whole_pool)

    @property
    def pool(self) -> Tracker | None:
        return self.tracker if self.effect.pools else None

    @property
    def counter(self) -> Tracker | None:
        return None if self.effect.pools else self.tracker

    @property
    def place(self) -> Path:
        """The path of its tracker on the sheet."""
        shelf = "talents" if isinstance(self.holder, Talent) else "arcana"
        owner = self.effect.cost.talent or self.holder.id
        return (shelf, owner, "trackers", self.tracker.id) if self.tracker else ()

    @property
    def marks(self) -> bool:
        """Whether using it now takes a push that isn't free."""
        holder = self.holder
        return self.effect.cost.push and isinstance(holder, Talent) and not holder.free_pushes


def options(sheet: Sheet, kind: Kind | None, *timings: Timing) -> list[Option]:
    """What the sheet offers at these moments of a roll of this kind, or of any kind."""
    holders: list[Tracked] = [*sheet.talents, *sheet.arcana]
    return [
        option
        for holder in holders
        for name, effect in _effects(sheet, holder)
        if effect.timing in timings and (kind is None or effect.suits(kind))
        if _is_ready(sheet, holder, effect)
        for option in _variants(sheet, holder, name, effect)
    ]


def pick(offered: list[Option], key: str) -> Option:
    for option in offered:
        if option.key == key:
            return option
    raise Refusal("That talent or item can’t be used on this roll.")


def made_potent(offered: list[Option], picked: list[Option]) -> list[Option]:
    """`picked`, with the potent casting that its talent has a price for, if it has one."""
    cast = next((option for option in picked if option.sets_base), None)
    if cast is None or any(option.effect.potent for option in picked):
        return picked
    for option in offered:
        effect = option.effect
        if option.holder is cast.holder and effect.potent:
            if option.sets_base and effect.tags == cast.effect.tags != ():
                return [option if each is cast else each for each in picked]
            if effect.needs.effect == cast.name or set(effect.needs.tags) & set(cast.effect.tags):
                return [*picked, option]
    return picked


def _is_ready(sheet: Sheet, holder: Tracked, effect: Effect) -> bool:
    needs = effect.needs
    if needs.harm and not sheet.has(needs.harm):
        return False
    if needs.toggle and not ((toggle := holder.tracker(needs.toggle)) and toggle.value):
        return False
    listed = [text.strip().casefold() for text in holder.written(needs.listed_in)]
    return not needs.listed_in or effect.label.casefold() in listed


def _variants(sheet: Sheet, holder: Tracked, name: str, effect: Effect) -> Iterator[Option]:
    cost = effect.cost
    if cost.faces or cost.line or cost.word:
        yield from (Option(holder, name, effect, line=line) for line in _lines(holder, cost))
    elif _takes_a_push_now(holder, cost):
        yield Option(holder, name, effect.model_copy(update={"cost": Cost(push=True)}))
    elif keys := effect.pools or cost.trackers:
        payer = sheet.talent(cost.talent) if cost.talent else holder
        for key in keys:
            if payer and (tracker := payer.tracker(key)):
                yield Option(holder, name, effect, tracker)
    else:
        yield Option(holder, name, effect)


def _lines(holder: Tracked, cost: Cost) -> list[Line]:
    if cost.word:
        return unburned(holder)
    tracker = holder.tracker(cost.faces or cost.line)
    lines = tracker.lines if tracker else []
    return [line for line in lines if (line.text in FACES if cost.faces else line.text)]


def _takes_a_push_now(holder: Tracked, cost: Cost) -> bool:
    rule, uses = isinstance(holder, Talent) and holder.rule, holder.tracker("uses")
    spent = uses is not None and not uses.value and uses.id in cost.trackers
    return bool(rule and rule.push_buys_extra_use and spent)


def _effects(sheet: Sheet, holder: Tracked) -> Iterator[tuple[str, Effect]]:
    """The book's effects, then those that follow from what the player wrote themselves."""
    tags: tuple[str, ...] = ("spell", "arcana") if isinstance(holder, Arcana) else ()
    printed = holder.rule if isinstance(holder, Talent) else None
    if printed:
        yield from sheet.book.effects.get(printed.key, {}).items()
    for tracker in holder.trackers:
        joins_rolls = tracker.pool_type in (PoolType.POWER, PoolType.BONUS)
        own = not (printed and printed.tracker(tracker.id))
        if own and joins_rolls and tracker.kind is TrackerKind.POOL:
            yield tracker.id, Effect(label=tracker.label, tags=tags, pools=(tracker.id,))
            price = (
                sheet.book.potent_arcana.get(holder.tier) if isinstance(holder, Arcana) else None
            )
            if price is not None:
                needs = Needs(effect=tracker.id)
                potent = Effect(label="Potent", potent=True, needs=needs, drops_first=price)
                yield f"{tracker.id}-potent", potent
    if isinstance(holder, Talent) and not printed:
        if holder.pushes:
            yield "push", Effect(label="Push", cost=Cost(push=True))
        if holder.interrupts:
            yield "interrupt", Effect(label="Interrupt", kinds=(Kind.INTERRUPT,), interrupts=True)
    if isinstance(holder, Arcana) and holder.is_used_up:
        yield "use", _single_use(sheet, holder)


def _single_use(sheet: Sheet, item: Arcana) -> Effect:
    scroll = item.kind is ArcanaKind.SCROLL
    return Effect(
        when="using it up",
        tags=("spell",) if scroll else (),
        potent=item.tier is not sheet.book.tiers[0],
        # House rule: 1.4 gives someone who is no caster thorns, without saying how many.
        thorns=int(scroll and not sheet.casts and not sheet.book.expendables),
        cost=Cost(item=True),
    )
