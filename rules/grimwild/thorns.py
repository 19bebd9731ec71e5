"""What hinders a roll, and what takes those thorns away."""

from rules.grimwild.options import Option
from rules.grimwild.rolls import Roll, Roller, Source, Thorn
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Kind
from rules.grimwild.trackers import Talent
from rules.refusal import Refusal
from rules.schema import find

# By the slots filled beyond the free ones. House rule: the sources differ on the middle two.
UNSTABLE_THORNS = (0, 1, 1, 2)


def thorns_of(roller: Roller, roll: Roll, chosen: list[Option]) -> list[Thorn]:
    sheet, request = roller.sheet, roll.request
    sources = [(Source.DIFFICULTY, "Difficulty")] * request.difficulty
    sources += [(Source.MARK, f"Marked {stat.label}") for stat in roll.stats if sheet.marks[stat]]
    sources += [(Source.HARM, harm.title()) for harm in _harms_in_the_way(sheet, roll)]
    sources += [(Source.CONDITION, find(sheet.conditions, key).name) for key in request.conditions]
    for option in chosen:
        if wounds := option.holder.tracker(option.effect.conditions_per):
            sources += [(Source.CONDITION, option.holder.name)] * wounds.value
    sources += [(Source.HAND, "Added by hand")] * request.extra_thorns
    keeps = any(option.effect.keeps_thorns for option in chosen)
    ignored = {source for option in chosen for source in option.effect.ignores}
    ignored |= {"difficulty"} if roll.potent and sheet.book.potency_lifts_difficulty else set()
    thorns = [
        Thorn(source=source, label=label, fixed=keeps)
        for source, label in sources
        if keeps or source.value not in ignored
    ]
    for option in chosen:
        stacks = option.holder.tracker(option.effect.thorns_per)
        count = option.effect.thorns + (stacks.value if stacks else 0)
        thorns += _of_talent(option.holder.name, count, fixed=keeps or stacks is not None)
        if option.effect.unstable and isinstance(option.holder, Talent):
            count = unstable_thorns(option.holder, roller.level)
            thorns += _of_talent("Instability", count, fixed=True)
    patient = roller.sheet_of(request.ally) if request.treats is Harm.BLOODIED else None
    if patient and patient is not sheet and (wounds_of := patient.talent("flesh-wounds")):
        stacks = wounds_of.tracker("extra-bloodied")
        thorns += _of_talent(wounds_of.name, stacks.value if stacks else 0, fixed=True)
    return thorns


def _harms_in_the_way(sheet: Sheet, roll: Roll) -> list[str]:
    # House rule: harm hinders what a PC does, and a story roll isn't that.
    if roll.request.kind.family is Kind.STORY:
        return []
    held = [harm for harm in Harm if sheet.has(harm)]
    if not sheet.book.harm_hinders_every_stat:
        # House rule: with no stat to go by, the player says which harm is in the way.
        hinder = [stat.harm for stat in roll.stats] or roll.request.harms
        held = [harm for harm in held if harm in hinder]
    return [*held, *["desperate"] * sheet.desperate]


def _of_talent(label: str, count: int, *, fixed: bool) -> list[Thorn]:
    return [Thorn(source=Source.TALENT, label=label, fixed=fixed) for _ in range(count)]


def unstable_thorns(mind: Talent, level: int) -> int:
    """What a psion's instability puts on each casting."""
    instability = mind.tracker("instability")
    if not (instability and mind.rule):
        return 0
    beyond = instability.value - mind.rule.free_instability_by_level[level - 1]
    return UNSTABLE_THORNS[max(0, min(beyond, len(UNSTABLE_THORNS) - 1))]


def with_panache(thorns: list[Thorn], panache: int) -> list[Thorn]:
    """Each point removes a thorn. If that leaves none, they are all turned instead."""
    removable = [thorn for thorn in thorns if not thorn.fixed]
    if panache > len(removable):
        # House rule: the book doesn't say what spare panache would do.
        raise Refusal(
            "Each panache removes 1 thorn, and this roll has {count} to remove.",
            count=len(removable),
        )
    if panache == len(thorns):
        return [thorn.model_copy(update={"turned": True}) for thorn in thorns]
    return removable[panache:] + [thorn for thorn in thorns if thorn.fixed]
