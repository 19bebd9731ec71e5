"""A Check from its declaration to the one option that closes it."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules import momentum
from rules.dice import Dice, RandomDice, is_typed
from rules.freedom import degrees, stress
from rules.freedom.degrees import D20, MAX_DC, Degree, Kind
from rules.freedom.settings import Settings
from rules.freedom.sheet import Ability, Sheet
from rules.freedom.threats import Threat
from rules.momentum import Currency, Purse
from rules.refusal import Refusal
from rules.schema import Aspect, Name, Offer, Record, Remark, Stored, remark

MAX_MODIFIER = 20
MAX_ADVANTAGES = 20
Several = Annotated[int, Field(ge=0, le=MAX_ADVANTAGES)]


class Stage(StrEnum):
    ROLLED = "rolled"
    LOCKED = "locked"
    CLOSED = "closed"


class Declaration(Record):
    kind: Kind = Kind.SKILL
    ability: Ability | None = None
    dc: int = Field(default=10, ge=1, le=MAX_DC)
    modifier: int = Field(default=0, ge=-MAX_MODIFIER, le=MAX_MODIFIER)
    advantages: Several = 0
    disadvantages: Several = 0
    aspects: list[str] = []
    target: Name = ""
    extra: bool = False  # it is an Extra Attack
    called: bool = False  # it answers a call, and so may go without an Ability
    note: Name = ""

    @property
    def advantage(self) -> int:
        return self.advantages + len(self.aspects) - self.disadvantages


class D20Face(Record):
    face: int
    was: list[int] = []
    typed: bool | None = None  # whether its face is a real die's; the first release didn't say


class Check(Stored):
    declared: Declaration
    bonus: int
    dice: list[D20Face]
    aspects: list[str] = []
    natural_one_fails: bool = False
    phase: Stage = Stage.ROLLED
    picked: str = ""
    damage: int | None = None
    target_down: bool = False
    remarks: list[Remark] = []

    @property
    def kept(self) -> int:
        return degrees.kept_face([die.face for die in self.dice], self.declared.advantage)

    @property
    def total(self) -> int:
        return self.kept + self.bonus

    @property
    def degree(self) -> Degree:
        declared = self.declared
        return degrees.degree(
            [self.kept],
            self.bonus,
            declared.dc,
            0,
            declared.kind,
            natural_one_fails=self.natural_one_fails,
        )

    @property
    def hits(self) -> bool:
        return self.declared.kind is Kind.ATTACK and self.degree is not Degree.FAIL

    @property
    def owes_damage(self) -> bool:
        return self.hits and self.damage is None

    @property
    def typed_faces(self) -> list[int]:
        return [die.face for die in self.dice if die.typed is not False]

    @property
    def thrown_faces(self) -> list[int]:
        return [die.face for die in self.dice if die.typed is False]


@dataclass
class Roller:
    """Who makes the Check, and whose points pay for it: Tension makes it the GM's Check."""

    sheet: Sheet | Threat
    purse: Purse
    tension: Purse
    settings: Settings = field(default_factory=Settings)
    dice: Dice = field(default_factory=RandomDice)

    @property
    def is_gm(self) -> bool:
        return self.purse.currency is Currency.TENSION

    @property
    def overcome(self) -> bool:
        return isinstance(self.sheet, Sheet) and self.sheet.overcome


def bonus(roller: Roller, declared: Declaration) -> int:
    sheet = roller.sheet
    if isinstance(sheet, Threat):
        return declared.modifier + (0 if declared.kind is Kind.LUCK else sheet.bonus)
    stress.check_able(sheet)
    if sheet.unplaced_stress:
        raise Refusal("Place your {count} Stress before you roll.", count=sheet.unplaced_stress)
    if declared.ability is None and declared.kind is not Kind.LUCK and not declared.called:
        raise Refusal("Choose an Ability for this Check.")
    return declared.modifier + (sheet.abilities[declared.ability].bonus if declared.ability else 0)


def chances(roller: Roller, declared: Declaration) -> dict[Degree, Fraction]:
    momentum.check_funds(roller.purse, len(declared.aspects))
    return degrees.odds(
        bonus(roller, declared),
        declared.dc,
        declared.advantage,
        declared.kind,
        natural_one_fails=roller.settings.natural_one_fails,
    )


def roll(roller: Roller, declared: Declaration) -> Check:
    added = bonus(roller, declared)
    invoked = momentum.invoke(roller.sheet.invocable(), declared.aspects)
    faces = roller.dice.roll(degrees.dice_needed(declared.advantage), D20)
    momentum.spend(roller.purse, len(invoked))
    return Check(
        declared=declared,
        bonus=added,
        dice=[D20Face(face=face, typed=is_typed(roller.dice)) for face in faces],
        aspects=[aspect.key for aspect in invoked],
        natural_one_fails=roller.settings.natural_one_fails,
        remarks=[remark("Advantage from “{label}”.", label=each.label) for each in invoked],
    )


def unused_aspects(roller: Roller, check: Check) -> list[Aspect]:
    known = roller.sheet.invocable() if check.phase is Stage.ROLLED and not roller.overcome else []
    return [aspect for aspect in known if aspect.key not in check.aspects]


def reroll(roller: Roller, check: Check, index: int, key: str) -> Aspect:
    if isinstance(roller.sheet, Sheet):
        stress.check_able(roller.sheet)
    if check.phase is not Stage.ROLLED:
        raise Refusal("That Check is locked, so its dice can’t change.")
    [aspect] = momentum.invoke(roller.sheet.invocable(), [key], check.aspects)
    if not 0 <= index < len(check.dice):
        raise Refusal("Choose one of the Check’s dice.")
    momentum.check_funds(roller.purse, 1)
    [face] = roller.dice.roll(1, D20)
    momentum.spend(roller.purse)
    die = check.dice[index]
    kept = max(face, die.face) if roller.settings.reroll_keeps == "higher" else face
    if kept == face:
        die.typed = is_typed(roller.dice)
    die.was, die.face = [*die.was, die.face if kept == face else face], kept
    check.aspects.append(key)
    check.remarks.append(remark("Rerolled with “{label}”.", label=aspect.label))
    return aspect


def _earns_on_locking(check: Check) -> bool:
    critical = check.degree is Degree.CRITICAL and check.declared.kind is Kind.SKILL
    return critical and check.phase is Stage.ROLLED


def awaiting_lock(roller: Roller, check: Check) -> list[Remark]:
    """What locking the Check as it stands would pay. Nothing is changed."""
    stand_in = momentum.Points(roller.purse.points, roller.purse.currency)
    return [momentum.earned(stand_in)] if _earns_on_locking(check) else []


def lock(roller: Roller, check: Check) -> None:
    if check.phase is not Stage.ROLLED:
        return
    if _earns_on_locking(check):
        check.remarks.append(momentum.earned(roller.purse))
    check.phase = Stage.LOCKED
    if not offers(roller, check):
        check.phase = Stage.CLOSED


def offers(roller: Roller, check: Check) -> list[Offer]:
    """The options, of which exactly one is picked. A Check still open shows what locking leaves."""
    degree, kind = check.degree, check.declared.kind
    if check.phase is Stage.CLOSED or not kind.graded or degree is Degree.FAIL:
        return []
    if kind is Kind.ATTACK and degree is Degree.CRITICAL:
        return _critical_attack(roller, check)
    partial = degree is Degree.PARTIAL
    story = Offer(
        "story", remark("A Detriment in the story") if partial else remark("A Benefit in the story")
    )
    if kind is Kind.ATTACK:
        return [story]
    return [*(_detriments(roller) if partial else _benefits(roller, check)), story]


def pick(
    roller: Roller,
    check: Check,
    key: str,
    *,
    ability: Ability | None = None,
    player: Purse | None = None,
) -> Offer:
    """Close the Check. `ability` takes or sheds the Stress; `player` gets a mirrored point."""
    offer = next((each for each in offers(roller, check) if each.key == key), None)
    if offer is None:
        raise Refusal("That option is no longer on offer.")
    if offer.barred:
        raise Refusal(offer.barred.wording, **offer.barred.facts)
    if key == "gift" and (player is None or momentum.is_full(player)):
        raise Refusal("Name a player who holds less than 3 Momentum.")
    if isinstance(roller.sheet, Sheet) and key == "relief":
        stress.shed(roller.sheet, ability)
    elif isinstance(roller.sheet, Sheet) and key == "stress":
        stress.take(roller.sheet, 1, ability)
    lock(roller, check)
    purses = {
        "tension": roller.tension,
        "momentum": roller.purse,
        "point": roller.purse,
        "gift": player,
    }
    purse = purses.get(key)
    check.remarks.append(momentum.earned(purse) if purse else _taken(offer, ability))
    check.picked, check.phase = key, Stage.CLOSED
    return offer


def _taken(offer: Offer, ability: Ability | None) -> Remark:
    if ability and offer.key == "stress":
        return remark("+1 Stress on {ability}.", ability=ability.title())
    if ability and offer.key == "relief":
        return remark("1 Stress shed from {ability}.", ability=ability.title())
    return remark("{option}.", option=offer.label)


def close(roller: Roller, check: Check) -> None:
    """Close an abandoned Check with the option that asks nothing of anyone."""
    lock(roller, check)
    if keys := [offer.key for offer in offers(roller, check)]:
        pick(roller, check, "point" if "point" in keys else "story")


def extra_attack(check: Check) -> Declaration:
    """The same Attack again. Advantage that points bought doesn't carry over."""
    return check.declared.model_copy(update={"aspects": [], "extra": True})


def _critical_attack(roller: Roller, check: Check) -> list[Offer]:
    settings, currency = roller.settings, roller.purse.currency
    point = remark("Take {currency}", currency=currency)
    if momentum.is_full(roller.purse):
        point = remark("Momentum (lost at 3)")
    no_more = check.target_down or (check.declared.extra and not settings.extra_attack_chains)
    if no_more or (roller.is_gm and not settings.gm_extra_attack):
        return [Offer("point", point)]
    return [Offer("point", point), Offer("extra", remark("Extra Attack"))]


def _detriments(roller: Roller) -> list[Offer]:
    if not roller.is_gm:
        return [
            Offer("tension", remark("Give the GM Tension")),
            Offer("stress", remark("Take 1 Stress")),
        ]
    mirrored = roller.settings.gm_check_points == "mirrored"
    return [Offer("gift", remark("Give a player Momentum"))] if mirrored else []


def _benefits(roller: Roller, check: Check) -> list[Offer]:
    critical, found = check.degree is Degree.CRITICAL, []
    earns = not roller.is_gm or roller.settings.gm_check_points == "mirrored"
    if earns and (roller.settings.critical_stacks or not critical):
        barred = None
        if momentum.is_full(roller.purse):
            barred = remark("3 Momentum is the most a player can hold.")
        elif momentum.is_full(roller.purse, after_earning=_earns_on_locking(check)):
            barred = remark("The Critical’s own point makes 3, the most.")
        found.append(
            Offer("momentum", remark("Take {currency}", currency=roller.purse.currency), barred)
        )
    if not roller.is_gm and isinstance(roller.sheet, Sheet) and roller.sheet.stress:
        found.append(Offer("relief", remark("Shed 1 Stress")))
    return found
