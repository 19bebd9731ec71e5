"""A roll: what was asked for, and every die with its face, its source and who rolled it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.dice import Dice, RandomDice
from rules.grimwild.effects import Reward
from rules.grimwild.outcomes import DIE, Outcome, before_cuts, cuts, sharpened
from rules.grimwild.pools import count_drops, drops
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Harm, Kind, Stakes, Stat
from rules.limits import MAX_DICE, MAX_THORNS
from rules.momentum import Purse
from rules.references import CharacterId
from rules.schema import Path, Record, Remark, Sentence, Stored

Few = Annotated[int, Field(ge=0, le=MAX_DICE)]


class Request(Record):
    """What the roller asks for. The defaults make a plain action roll."""

    kind: Kind = Kind.ACTION
    stat: Stat | None = None
    odds: int = Field(default=2, ge=1, le=3)  # a story roll's dice
    difficulty: int = Field(default=0, ge=0, le=MAX_THORNS)
    stakes: Stakes | None = None
    potent: bool = False  # from a spell or an item, beside any talent
    attack: bool = False
    spark: Few = 0
    options: list[str] = []
    conditions: list[str] = []
    push_stat: Stat | None = None
    skip_setups: bool = False
    outside_help: Few = 0
    extra_dice: Few = 0
    extra_thorns: int = Field(default=0, ge=0, le=MAX_THORNS)
    # With Momentum: Aspects and Bonds for +1d each, points as spark, and points for talents' costs.
    aspects: list[str] = []
    spark_points: Few = 0
    use_points: Few = 0
    # Who is covered, treated or helped, and the harm that a treatment is for.
    ally: CharacterId | None = None
    treats: Harm | None = None
    note: Sentence = ""
    move: Sentence = ""  # what the player calls it, such as a theorem's name


class Source(StrEnum):
    BASE = "base"
    POOL = "pool"
    MASTERY = "mastery"
    TALENT = "talent"
    SPARK = "spark"
    ASPECT = "aspect"
    SETUP = "setup"
    ASSIST = "assist"
    OUTSIDE = "outside"
    DIFFICULTY = "difficulty"
    MARK = "mark"
    HARM = "harm"
    CONDITION = "condition"
    HAND = "hand"


class Die(Record):
    source: Source
    label: str
    face: int = 0
    was: list[int] = []
    # The helper who rolled it. Empty for the roller's own.
    character: CharacterId | None = None
    owner: str = ""
    draw: int | None = None  # which of the roll's `draws` it belongs to
    counts: bool = True  # a resource pool's dice only drop
    typed: bool | None = None  # whether its face is a real die's; the first release didn't say

    @property
    def own(self) -> bool:
        return not self.owner and self.source is not Source.OUTSIDE

    @property
    def drops(self) -> bool:
        return self.draw is not None and drops(self.face)

    def show(self, face: int) -> None:
        self.was = [*self.was, self.face]
        self.face = face


class Thorn(Record):
    source: Source
    label: str
    face: int = 0
    fixed: bool = False  # nothing can take it away
    left_out: bool = False

    @property
    def cuts(self) -> bool:
        return not self.left_out and cuts(self.face)


class Draw(Record):
    """A pool on someone's sheet that has dice in this roll."""

    place: Path
    label: str
    character: CharacterId | None = None
    paid_first: int = 0
    spares: int = 0
    dropped: int = 0


class Use(Record):
    """A talent's effect that took part, with what it promises. `character` is a helper."""

    key: str
    label: str
    character: CharacterId | None = None
    owner: str = ""
    rewards: list[Reward] = []
    surges: str | None = None
    shown: bool = True


class Roll(Stored):
    request: Request
    stats: list[Stat] = []
    dice: list[Die] = []
    thorns: list[Thorn] = []
    draws: list[Draw] = []
    uses: list[Use] = []
    tags: list[str] = []
    aspects: list[str] = []
    at_risk: list[str] = []
    potent: bool = False
    automatic: bool = False
    sharp: bool = False
    was_marked: bool = False
    cleared_mark: bool = False
    power_paid: int = 0
    extra_bonuses: int = 0
    locked: bool = False
    lapsed: bool = False  # the roller has moved on, and only its consequences are left
    taken: list[str] = []
    remarks: list[Remark] = []

    def reads(self, die: Die) -> int:
        return sharpened(die.face) if self.sharp else die.face

    @property
    def counted(self) -> list[Die]:
        return [die for die in self.dice if die.counts]

    @property
    def best(self) -> int:
        return max((self.reads(die) for die in self.counted), default=0)

    @property
    def best_dice(self) -> list[Die]:
        return [die for die in self.counted if self.reads(die) == self.best]

    @property
    def dice_by_source(self) -> list[tuple[str, int]]:
        labels = (f"{die.label} ({die.owner})" if die.owner else die.label for die in self.dice)
        return list(Counter(labels).items())

    @property
    def thorns_by_source(self) -> list[tuple[str, int]]:
        return list(Counter(thorn.label for thorn in self.thorns).items())

    @property
    def typed_faces(self) -> list[int]:
        return [die.face for die in self.dice if die.typed is not False]

    @property
    def thrown_faces(self) -> list[int]:
        return [die.face for die in self.dice if die.typed is False]

    @property
    def sixes(self) -> list[Die]:
        return [die for die in self.counted if self.reads(die) == DIE]

    @property
    def uncut(self) -> Outcome:
        if self.automatic:
            return Outcome.PERFECT
        if any(die.source is Source.MASTERY for die in self.sixes):
            return Outcome.CRITICAL
        return before_cuts(self.best, len(self.sixes))

    @property
    def cuts(self) -> int:
        return 0 if self.uncut is Outcome.CRITICAL else sum(thorn.cuts for thorn in self.thorns)

    @property
    def outcome(self) -> Outcome:
        return self.uncut.cut(self.cuts)

    @property
    def potent_effect(self) -> bool:
        """Potency gives greater effect on a success, unless it only made the task possible."""
        return self.potent and self.request.difficulty < 3 and self.outcome.succeeds

    @property
    def greater_effects(self) -> int:
        return self.potent_effect + self.taken.count("bonus-greater")

    @property
    def surges(self) -> bool:
        ones = sum(self.reads(die) == 1 for die in self.counted)
        ones += sum(thorn.face == 1 and not thorn.left_out for thorn in self.thorns)
        triggers = {use.surges for use in self.uses}
        return "always" in triggers or ("two-ones" in triggers and ones > 1)

    def drops_from(self, draw: int) -> int:
        dropped = count_drops(die.face for die in self.dice if die.draw == draw)
        return max(0, dropped - self.draws[draw].spares)


@dataclass
class Roller:
    """Who rolls, and what is around them. Without a `purse`, the table plays without Momentum."""

    sheet: Sheet
    level: int = 1
    name: str = ""
    character: CharacterId | None = None
    settings: Settings = field(default_factory=Settings)
    purse: Purse | None = None
    tension: Purse | None = None
    dice: Dice = field(default_factory=RandomDice)
    # Another PC's sheet by their id, or None if they have left the story.
    ally: Callable[[int], Sheet | None] = lambda character: None

    def sheet_of(self, character: int | None) -> Sheet | None:
        return self.sheet if character in (None, self.character) else self.ally(character or 0)
