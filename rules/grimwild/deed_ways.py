"""The deeds that reach other sheets or hold a choice: the ways to do each, as things stand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rules.dice import Dice
from rules.grimwild import damage, opus, uses, wards
from rules.grimwild.deed_rules import Called, Deed
from rules.grimwild.outcomes import DIE, Outcome, outcome
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Stat
from rules.grimwild.trackers import POTIONS, TRIVIAL_POTION, Line, Talent, Tracker
from rules.limits import MAX_DICE
from rules.refusal import Refusal
from rules.schema import Remark, remark

BODY, MIND = (Stat.BRAWN, Stat.AGILITY), (Stat.WITS, Stat.PRESENCE)
REGENERATION_DICE = 2


class Ally(NamedTuple):
    name: str
    sheet: Sheet


@dataclass
class Doing:
    """One deed, by whom and among whom. `calls` and `remarks` gather what comes of it."""

    sheet: Sheet
    talent: Talent
    deed: Deed
    level: int = 1
    allies: Mapping[int, Ally] = field(default_factory=dict)
    ticked: Sequence[str] = ()  # keys of its `ticks`
    dice: Dice | None = None
    calls: list[tuple[int | None, Called]] = field(default_factory=list)  # None is the doer
    remarks: list[Remark] = field(default_factory=list)

    def tracker(self, key: str) -> Tracker:
        """The talent's own, or else another's, as Folk Hero uses the bard's inspiration."""
        if found := self.talent.tracker(key) or (key != "uses" and self.sheet.tracker(key)):
            return found
        raise Refusal("That tracker is no longer on the sheet.")


class Way(NamedTuple):
    key: str
    label: Remark
    do: Callable[[], object] = lambda: None


class Tick(NamedTuple):
    key: str
    label: Remark
    on: bool


def write(tracker: Tracker, text: str) -> None:
    if blank := next((line for line in tracker.lines if not line.text), None):
        blank.text = text
    else:
        tracker.lines += [Line(text=text)]


def _erase(tracker: Tracker, text: str) -> None:
    next(line for line in tracker.lines if line.text == text).text = ""


def _marked(sheet: Sheet, stats: Sequence[Stat] = tuple(Stat)) -> list[Stat]:
    return [stat for stat in stats if sheet.marks[stat]]


def _unmark(sheet: Sheet, stat: Stat) -> None:
    sheet.marks[stat] = False


def _soothe(sheet: Sheet) -> None:
    sheet.vexed = False


def _strike(doing: Doing, sheet: Sheet, hit: wards.Hit) -> None:
    if dealt := str(wards.strike(sheet, hit)):
        doing.remarks.append(remark("That leaves them: {damage}.", damage=dealt))


def hearten(doing: Doing) -> Iterator[Way]:
    for pk, (name, sheet) in doing.allies.items():
        for stat in _marked(sheet):
            label = remark("Clear {ally}’s {stat} mark", ally=name, stat=stat.label)
            yield Way(f"{pk}-{stat}", label, partial(_unmark, sheet, stat))
        if sheet.vexed:
            label = remark("Soothe {ally}’s vex", ally=name)
            yield Way(f"{pk}-vex", label, partial(_soothe, sheet))
    yield Way("soothe", remark("Soothe someone’s vex"))
    yield Way("inflame", remark("Inflame someone’s vex"))


def give_spark(doing: Doing) -> Iterator[Way]:
    for pk, (name, sheet) in doing.allies.items():
        yield Way(str(pk), remark("Spark for {ally}", ally=name), partial(uses.gain_spark, sheet))


def ticks(doing: Doing) -> Iterator[Tick]:
    """What a deed lets the player tick beside its ways."""
    if doing.deed.does == "rally":
        yield Tick("spark", remark("Spark, for becoming bloodied just now"), doing.sheet.bloodied)
    for pk, (name, sheet) in doing.allies.items():
        if doing.deed.does == "perform":
            yield Tick(str(pk), remark("{ally} joins in", ally=name), False)
        for at, stat in enumerate(_marked(sheet) if doing.deed.does == "rally" else ()):
            label = remark("{ally}’s {stat} mark", ally=name, stat=stat.label)
            yield Tick(f"{pk}-{stat}", label, at == 0)


def perform(doing: Doing) -> Iterator[Way]:
    def pay() -> None:
        joined = [ally.sheet for pk, ally in doing.allies.items() if str(pk) in doing.ticked]
        for sheet in (doing.sheet, *joined):
            uses.gain_spark(sheet)

    yield Way("show", remark("Spark for all who take part"), pay)


def rally(doing: Doing) -> Iterator[Way]:
    def spark() -> None:
        if "spark" in doing.ticked:
            uses.gain_spark(doing.sheet)
            doing.remarks.append(remark("Becoming bloodied pays spark."))

    def unmark() -> None:
        picked = [
            (sheet, [stat for stat in Stat if f"{pk}-{stat}" in doing.ticked])
            for pk, (_, sheet) in doing.allies.items()
        ]
        if any(len(stats) > 1 for _, stats in picked):
            raise Refusal("Each ally loses only one mark.")
        for sheet, stats in picked:
            for stat in stats:
                _unmark(sheet, stat)
        spark()

    def rouse(sheet: Sheet) -> None:
        damage.get_up(sheet)
        spark()

    yield Way("marks", remark("Clear a mark from each ally"), unmark)
    for pk, (name, sheet) in doing.allies.items():
        if sheet.dropped:
            label = remark("Bring {ally} back into the scene", ally=name)
            yield Way(str(pk), label, partial(rouse, sheet))


def lay_hands(doing: Doing) -> Iterator[Way]:
    for pk, (name, sheet) in doing.allies.items():
        if sheet.bloodied:
            harm = damage.next_healed(sheet, Harm.BLOODIED)
            label = remark("Clear {ally}’s {harm}", ally=name, harm=harm)
            yield Way(str(pk), label, partial(damage.heal, sheet, Harm.BLOODIED))
    yield Way("other", remark("Heal someone outside the party"))


def afflict(doing: Doing) -> Iterator[Way]:
    """House rule: the harm that is cured is the warlock's own."""

    def pass_on(harm: Harm, to: int | None = None, *, defends: bool = False) -> None:
        damage.heal(doing.sheet, harm)
        if to and defends:
            called = Called(label=f"Affliction: defend against {harm}", kind="defense")
            doing.calls.append((to, called))
        elif to:
            _strike(doing, doing.allies[to].sheet, harm)

    for harm in damage.healable(doing.sheet):
        label = remark("Pass {harm} to someone outside the party", harm=harm)
        yield Way(harm, label, partial(pass_on, harm))
        for pk, (name, _) in doing.allies.items():
            label = remark("Pass {harm} to {ally}", harm=harm, ally=name)
            yield Way(f"{harm}-{pk}", label, partial(pass_on, harm, pk))
            label = remark("Pass {harm} to {ally}, who defends", harm=harm, ally=name)
            yield Way(f"{harm}-{pk}-defends", label, partial(pass_on, harm, pk, defends=True))


def reach(doing: Doing) -> Iterator[Way]:
    def absorb(sheet: Sheet, hit: wards.Hit) -> None:
        if isinstance(hit, Stat):
            _unmark(sheet, hit)
        elif isinstance(hit, Harm):
            damage.heal(sheet, hit)
        else:
            _soothe(sheet)
        _strike(doing, doing.sheet, hit)

    yield Way("teleport", remark("Teleport to their side"))
    linked = " ".join(doing.talent.written("linked-to")).casefold()
    for pk, (name, sheet) in doing.allies.items():
        felt: list[tuple[wards.Hit, bool]] = [
            *((stat, sheet.marks[stat]) for stat in MIND),
            (Harm.RATTLED, sheet.rattled),
            ("vex", sheet.vexed),
        ]
        for hit, is_felt in felt:
            if is_felt and (name.casefold() in linked or linked in name.casefold()):
                what = f"{hit.label} mark" if isinstance(hit, Stat) else hit
                label = remark("Take on {ally}’s {damage}", ally=name, damage=what)
                yield Way(f"{pk}-{hit}", label, partial(absorb, sheet, hit))
    yield Way("absorb", remark("Absorb mental damage that has yet to land"))


def release(doing: Doing) -> Iterator[Way]:
    held = doing.tracker("held-foes")

    def free(foe: str) -> None:
        _erase(held, foe)
        uses.gain_spark(doing.sheet)

    for foe in held.written:
        yield Way(f"drop {foe}", remark("Drop {foe}", foe=foe), partial(_erase, held, foe))
        yield Way(f"free {foe}", remark("Free {foe}, for spark", foe=foe), partial(free, foe))


def use_herb(doing: Doing) -> Iterator[Way]:
    herbs = doing.tracker("herb-names")

    def use(herb: str, potion: Tracker) -> None:
        _erase(herbs, herb)
        potion.value -= 1

    for herb in herbs.written:
        for potion in map(doing.tracker, (TRIVIAL_POTION, *POTIONS)):
            if potion.value:
                label = remark("{herb} as a {potion}", herb=herb, potion=potion.label.lower())
                yield Way(f"{potion.id} {herb}", label, partial(use, herb, potion))


def fix_touchstone(doing: Doing) -> Iterator[Way]:
    for word in opus.fixable(doing.talent):
        label = remark("Fix {word} for good", word=word)
        yield Way(word, label, partial(write, doing.tracker(opus.FIXED), word))


def regenerate(doing: Doing) -> Iterator[Way]:
    sheet = doing.sheet

    def roll(stat: Stat) -> None:
        assert doing.dice
        faces = doing.dice.roll(REGENERATION_DICE, DIE)
        result, harm = outcome(faces), damage.next_healed(sheet, Harm.BLOODIED)
        rolled = " ".join(map(str, faces))
        doing.remarks.append(remark("Rolled {faces}: {outcome}.", faces=rolled, outcome=result))
        sheet.regenerating = False
        if result.succeeds:
            damage.heal(sheet, Harm.BLOODIED)
            doing.remarks.append(remark("No longer {harm}.", harm=harm))
        if result is Outcome.MESSY:
            wards.strike(sheet, stat, chosen=True)

    if sheet.regenerating and (sheet.bloodied or sheet.desperate):
        # A second mark would only deal the harm again.
        for stat in [stat for stat in Stat if not sheet.marks[stat]] or BODY:
            label = remark("Roll, marking {stat} on a messy", stat=stat.label)
            yield Way(stat, label, partial(roll, stat))


def flesh_wound(doing: Doing) -> Iterator[Way]:
    def wound() -> None:
        wounds = doing.tracker("flesh-wounds")
        wounds.value = min(MAX_DICE, wounds.value + 1)

    yield Way("wound", remark("Take a flesh wound instead"), wound)


def move_mark(doing: Doing) -> Iterator[Way]:
    for stat in MIND:
        label = remark("Mark {stat} instead", stat=stat.label)
        yield Way(stat, label, partial(_strike, doing, doing.sheet, stat))


def pass_vex(doing: Doing) -> Iterator[Way]:
    yield Way("other", remark("Pass the vex to a creature nearby"))
    for pk, (name, sheet) in doing.allies.items():
        label = remark("Pass the vex to {ally}", ally=name)
        yield Way(str(pk), label, partial(_strike, doing, sheet, "vex"))


WAYS: dict[str, Callable[[Doing], Iterator[Way]]] = {
    each.__name__.replace("_", "-"): each
    for each in (
        *(hearten, give_spark, perform, rally, lay_hands, afflict, reach, release, use_herb),
        *(fix_touchstone, regenerate, flesh_wound, move_mark, pass_vex),
    )
}
