"""A roll: what was asked for, and every die with its face, its source and who rolled it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from rules.dice import Dice, RandomDice
from rules.grimwild.books import BOOKS, Book
from rules.grimwild.effects import Reward
from rules.grimwild.outcomes import DIE, Outcome, before_cuts, cuts, sharpened
from rules.grimwild.pools import count_drops, drops
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Edition, Harm, Kind, Stakes, Stat
from rules.limits import MAX_DICE, MAX_THORNS
from rules.momentum import Purse
from rules.references import CharacterId
from rules.schema import Path, Record, Remark, Sentence, Stored

WILD_SURGE = "wild surge"
# The labels of spark dice, which tell what paid for each.
SPARK, MOMENTUM_AS_SPARK = "Spark", "Momentum as spark"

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
    harms: list[Harm] = []  # in the way of a roll that has no stat to say so
    panache: Few = 0
    quarry: bool = False
    riskless: bool = False  # a spell that needs no roll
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
    QUARRY = "quarry"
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
    five_is_six: bool = False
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
    turned: bool = False  # by panache, so that it is rolled in the roller's favour

    @property
    def cuts(self) -> bool:
        return not (self.left_out or self.turned) and cuts(self.face)

    @property
    def raises(self) -> bool:
        return self.turned and cuts(self.face)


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
    twist: str = WILD_SURGE
    shown: bool = True


class Roll(Stored):
    edition: Edition = Edition.FIRST  # it keeps its rules and words if the campaign moves on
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

    @property
    def book(self) -> Book:
        return BOOKS[self.edition]

    def reads(self, die: Die) -> int:
        if die.five_is_six and die.face == DIE - 1:
            return DIE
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
        return list(Counter(thorn.label for thorn in self.hindering).items())

    @property
    def hindering(self) -> list[Thorn]:
        return [thorn for thorn in self.thorns if not thorn.turned]

    @property
    def turned(self) -> int:
        return sum(thorn.turned for thorn in self.thorns)

    @property
    def chances(self) -> dict[str, Any]:
        """The arguments of `odds` for these dice."""
        return {
            "dice": len(self.counted),
            "thorns": len(self.hindering),
            "mastery": sum(die.source is Source.MASTERY for die in self.dice),
            "sharp": self.sharp,
            "turned": self.turned,
            "teamwork": sum(die.five_is_six for die in self.dice),
        }

    @property
    def has_usual_stakes(self) -> bool:
        return self.request.stakes in (Stakes.NORMAL, Stakes.REGULAR)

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
        return self.uncut.cut(self.cuts).raised(sum(thorn.raises for thorn in self.thorns))

    @property
    def raises(self) -> int:
        return max(0, self.outcome.rank - self.uncut.rank)

    @property
    def potent_effect(self) -> bool:
        """Potency gives greater effect on a success, unless it only made the task possible."""
        fixed = self.potent and self.book.potency_lifts_difficulty
        return fixed and self.request.difficulty < 3 and self.outcome.succeeds

    @property
    def greater_effects(self) -> int:
        return self.potent_effect + self.taken.count("bonus-greater")

    @property
    def surges(self) -> bool:
        return WILD_SURGE in self.twists

    @property
    def twists(self) -> list[str]:
        """What the magic in it has set off."""
        ones = sum(self.reads(die) == 1 for die in self.counted)
        ones += sum(thorn.face == 1 and not thorn.left_out for thorn in self.thorns)
        triggers = ("always", "two-ones") if ones > 1 else ("always",)
        return list(dict.fromkeys(use.twist for use in self.uses if use.surges in triggers))

    def drops_from(self, draw: int) -> int:
        dropped = count_drops(die.face for die in self.dice if die.draw == draw)
        return max(0, dropped - self.draws[draw].spares)


def quarries(sheets: list[Sheet]) -> list[str]:
    named = filter(None, (sheet.tracker("quarry") for sheet in sheets))
    return list(dict.fromkeys(name for tracker in named for name in tracker.written))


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
    party: Callable[[], list[Sheet]] = list

    @property
    def quarries(self) -> list[str]:
        """Any PC's quarry is everyone's."""
        return quarries([self.sheet, *self.party()])

    def sheet_of(self, character: int | None) -> Sheet | None:
        return self.sheet if character in (None, self.character) else self.ally(character or 0)
