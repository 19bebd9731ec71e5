"""A Grimwild character. `Sheet()` is blank but playable.

The rules in this package change a sheet in place, and refuse before they change anything.
"""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.grimwild import fields, tiers
from rules.grimwild.advancement import MAX_LEVEL
from rules.grimwild.books import BOOKS, FIRST, Book
from rules.grimwild.catalogue import stock_background
from rules.grimwild.settings import Settings
from rules.grimwild.terms import Edition, Harm, Severity, Stat, Tier
from rules.grimwild.trackers import Arcana, Count, Talent, Tracked, Tracker
from rules.limits import MAX_DICE, MAX_LIST
from rules.references import CharacterId
from rules.refusal import Refusal
from rules.schema import Aspect, Bounds, Document, Item, Name, Note, Path, Record, Sentence, find
from rules.terms import Term

MAX_SPARK = 2
MAX_DOMAIN = 8
STORY_PER_SESSION = 2
STAT_RANGE = Bounds(1, 3)
INITIATIVE_TOKENS = 2


class Stats(Record):
    """Read and set by stat: `sheet.stats[Stat.WITS]`. The GM may go outside 1 to 3."""

    brawn: Count = 2
    agility: Count = 2
    wits: Count = 2
    presence: Count = 2

    def __getitem__(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    def __setitem__(self, stat: Stat, dice: int) -> None:
        setattr(self, stat.value, dice)

    @property
    def total(self) -> int:
        return sum(self[stat] for stat in Stat)


class Marks(Record):
    brawn: bool = False
    agility: bool = False
    wits: bool = False
    presence: bool = False

    def __getitem__(self, stat: Stat) -> bool:
        return bool(getattr(self, stat))

    def __setitem__(self, stat: Stat, marked: bool) -> None:
        setattr(self, stat.value, marked)


Three = Annotated[list[Name], Field(min_length=3, max_length=3)]


class Leanings(Record):
    """Two words that fit and one that doesn't: traits, desires or a party's concept."""

    first: Name = ""
    second: Name = ""
    rejected: Name = ""

    @model_validator(mode="after")
    def _no_repeats(self) -> Self:
        words = [word.strip().casefold() for word in (*self.held, self.rejected) if word.strip()]
        for word in words:
            if words.count(word) > 1:
                raise Refusal("“{word}” is already one of the three. Pick another word.", word=word)
        return self

    @property
    def held(self) -> list[str]:
        return [word for word in (self.first, self.second) if word]


class Background(Item):
    name: Name = ""
    wises: Three = ["", "", ""]

    def fill_wises(self, was: str = "", book: Book = FIRST) -> None:
        """Take a stock background's wises, unless the player has written their own."""
        stock, old = stock_background(self.name, book.words), stock_background(was, book.words)
        if stock and (not any(self.wises) or (old and self.wises == list(old.wises))):
            self.wises = list(stock.wises)


class Bond(Item):
    """Toward `target`, who is the PC with the id `character` if there is one."""

    target: Name = ""
    character: CharacterId | None = None
    text: Name = ""


class Arc(Item):
    text: Name = ""
    closed: bool = False


class Condition(Item):
    name: Name = ""
    severity: Severity = Severity.SHORT_TERM
    pool: Count | None = None


class Buff(Item):
    """Given by `giver`, who is the PC with the id `character` if there is one."""

    text: Sentence = ""
    giver: Name = ""
    character: CharacterId | None = None
    duration: Name = ""


class Setup(Item):
    """A die that waits for the follow-up roll. Without a `giver`, the PC set themselves up."""

    text: Sentence = ""
    giver: Name = ""
    character: CharacterId | None = None
    assist: bool = False
    at_risk: bool = False
    lasts: bool = False  # until the scene ends, rather than for one roll
    options: list[str] = []  # the giver's talents that come with it


class Blow(Item):
    """Damage that has landed, kept with what it did for as long as a ward might take one back."""

    hit: Stat | Harm | Literal["vex"]
    dire: bool = False
    disaster: bool = False  # the roll that it came of
    waits: bool = False  # on the player's answer
    harm: Harm | None = None  # what it came to, as when it was a second mark
    did: list[Literal["marked", "harmed", "stacked", "desperate", "dropped", "vexed"]] = []


def _two_backgrounds() -> list[Background]:
    return [Background(id="first"), Background(id="second")]


def _move_growth_die(talent: Talent, was: str, chosen: str) -> str:
    """The die arrives in its pool at once. Returns the pool's label, which outlasts a renaming."""
    old, new = talent.domain_called(was), talent.domain_called(chosen)
    if old is not new:
        if new and talent.size(new, MAX_LEVEL) >= MAX_DOMAIN:
            raise Refusal("A domain holds at most {most}d.", most=MAX_DOMAIN)
        if old:
            old.value = max(0, old.value - 1)
        if new:
            new.value = min(MAX_DICE, new.value + 1)
    return new.label if new else chosen


class Sheet(Document):
    terms = fields.SHEET
    editable: ClassVar[tuple[str, ...]] = (
        *("marks", "bloodied", "rattled", "desperate", "dropped", "stays_down", "spark", "story"),
        "retiring",
        *("backgrounds", "traits", "desires", "features", "bonds", "arcs", "conditions"),
        *("talents/*/name", "talents/*/notes", "talents/*/summary", "talents/*/trackers"),
        *("stats", "talents/*/interrupts"),
        *("arcana", "buffs", "setups", "trackers", "tokens", "carried", "notes", "builder_step"),
    )

    edition: Edition = Edition.FIRST
    path: str = ""
    stats: Stats = Field(default_factory=Stats)
    marks: Marks = Field(default_factory=Marks)
    bloodied: bool = False
    rattled: bool = False
    desperate: bool = False
    dropped: bool = False
    # The dropped roll went badly, so the scene's end doesn't bring them back.
    stays_down: bool = False
    rolled_for_drop: bool = False
    retiring: bool = False  # they leave soon, and die if they are dropped first
    regenerating: bool = False  # a scene has ended, and Regeneration's roll is due
    blows: list[Blow] = Field(default_factory=list, max_length=MAX_LIST)
    vexed: bool = False  # until the player picks their response
    # They changed a bond or closed an arc this session, which cozy fantasy asks for XP.
    changed_course: bool = False
    # A level that XP doesn't account for: a milestone's, or one kept through a change of rules.
    level_floor: int = Field(default=1, ge=1, le=MAX_LEVEL)
    spark: Count = 0
    story: Count = STORY_PER_SESSION
    backgrounds: list[Background] = Field(
        default_factory=_two_backgrounds, min_length=2, max_length=2
    )
    traits: Leanings = Field(default_factory=Leanings)
    desires: Leanings = Field(default_factory=Leanings)
    features: Three = ["", "", ""]
    bonds: list[Bond] = Field(default_factory=list, max_length=MAX_LIST)
    arcs: list[Arc] = Field(default_factory=list, max_length=MAX_LIST)
    conditions: list[Condition] = Field(default_factory=list, max_length=MAX_LIST)
    talents: list[Talent] = Field(default_factory=list, max_length=MAX_LIST)
    # The core talents of paths that were left, with what was written on them.
    former_cores: list[Talent] = Field(default_factory=list, max_length=MAX_LIST)
    forsworn: Talent | None = None  # Oathsworn, while it is swapped for another
    redeemed: bool = False
    shape: Stats | None = None  # those of a wild shape, while it lasts
    arcana: list[Arcana] = Field(default_factory=list, max_length=MAX_LIST)
    buffs: list[Buff] = Field(default_factory=list, max_length=MAX_LIST)
    setups: list[Setup] = Field(default_factory=list, max_length=MAX_LIST)
    # Those of no talent or item, such as an optional rule's Supplies.
    trackers: list[Tracker] = Field(default_factory=list, max_length=MAX_LIST)
    tokens: Count = INITIATIVE_TOKENS
    carried: Count = 0  # slots in use, with encumbrance
    notes: Note = ""
    # Where the builder was left; empty once it is finished, or if it was never begun.
    builder_step: Name = ""

    @model_validator(mode="after")
    def _in_the_book(self) -> Self:
        book = self.book
        if self.path and self.path not in book.paths:
            raise Refusal("The book has no path called “{path}”.", path=self.path)
        if self.desperate and not book.has_desperate:
            raise Refusal("In {book}, nobody is desperate.", book=book.name)
        for talent in self.talents:
            if talent.key and talent.edition is not self.edition:
                raise Refusal("{talent} is from another edition.", talent=talent.name)
        return self

    @property
    def book(self) -> Book:
        return BOOKS[self.edition]

    def own_terms(self) -> dict[str, Term]:
        return {"story": Term(self.book.story)}

    @property
    def story_per_session(self) -> int:
        extra = sum(talent.rule.extra_story for talent in self.talents if talent.rule)
        return STORY_PER_SESSION + extra

    @property
    def stats_in_play(self) -> Stats:
        return self.shape or self.stats

    @property
    def weak_stats(self) -> list[Stat]:
        """Those that Jack of All Trades could raise."""
        return [stat for stat in Stat if self.stats[stat] == 1]

    @property
    def may_be_redeemed(self) -> bool:
        return self.forsworn is not None and not self.redeemed and self.path == "paladin"

    @property
    def carrying_slots(self) -> int:
        """Low fantasy's limit."""
        return self.stats_in_play.brawn + 4

    @property
    def encumbrance_slots(self) -> int:
        return self.stats.brawn + 2

    @property
    def casts(self) -> bool:
        return any(talent.rule and talent.rule.casts_with for talent in self.talents)

    def has(self, harm: Harm) -> bool:
        return bool(getattr(self, harm))

    def talent(self, key: str) -> Talent | None:
        """The book's talent `key`, if this character has it."""
        return next((talent for talent in self.talents if talent.key == key), None)

    def tracker(self, key: str) -> Tracker | None:
        """The tracker `key` of whichever of the book's talents has one."""
        return next(filter(None, (each.tracker(key) for each in self.talents if each.key)), None)

    def all_trackers(self) -> Iterator[tuple[Path, Tracked, Tracker]]:
        """Every tracker, after its path and what carries it."""
        holders: list[tuple[Path, Tracked]] = [
            *((("talents", talent.id), talent) for talent in self.talents),
            *((("arcana", item.id), item) for item in self.arcana),
            ((), Tracked(id="sheet", trackers=self.trackers)),
        ]
        for path, holder in holders:
            for tracker in holder.trackers:
                yield (*path, "trackers", tracker.id), holder, tracker

    def bounds(self, path: Path, level: int) -> Bounds | None:
        match path:
            case ("spark",):
                return Bounds(0, MAX_SPARK)
            case ("story",):
                return Bounds(0, self.story_per_session)
            case ("carried",):
                return Bounds(0, self.encumbrance_slots)
            case ("tokens",):
                return Bounds(0, INITIATIVE_TOKENS)
            case ("stats", _):
                return STAT_RANGE
            case ("conditions", _, "pool"):
                return Bounds(0, MAX_DICE)
        for place, holder, tracker in self.all_trackers():
            if path == (*place, "value"):
                # Mind Thief returns power points with no ceiling.
                uncapped = tracker.id == "power-points" and self.talent("mind-thief")
                return Bounds(0, MAX_DICE) if uncapped else holder.bounds(tracker, level)
        return None

    def follow_settings(self, options: Settings) -> None:
        """Some flavours have every PC track a pool."""
        for label, pool_type, dice, reset in options.rules.pools:
            if all(tracker.id != label.lower() for tracker in self.trackers):
                kept = Tracker.pool(label, dice, pool_type, id=label.lower(), reset=reset)
                self.trackers += [kept]

    def edit(self, path: Path, value: object) -> None:
        before = self.at(path)
        match path:
            case (*_, "edition"):
                raise Refusal("A sheet changes its edition only with its campaign.")
            case ("arcana", item, "tier"):
                tiers.check_tier(find(self.arcana, item), value, self.book)
            case ("talents", talent, "trackers", "raised-stat", "lines", _, "text"):
                self._move_raise(find(self.talents, talent), str(value))
            case ("talents", talent, "trackers", "growth-dice-assigned-to", "lines", _, "text"):
                value = _move_growth_die(find(self.talents, talent), str(before), str(value))
        super().edit(path, value)
        match path:
            case ("backgrounds", background, "name"):
                find(self.backgrounds, background).fill_wises(str(before), self.book)
            case ("arcana", item, "tier"):
                tiers.follow_tier(find(self.arcana, item), Tier(str(before)))
            case ("dropped",):
                self.stays_down = self.rolled_for_drop = False
            case ("bloodied",) if not self.bloodied and (wounds := self.talent("flesh-wounds")):
                for stacks in wounds.trackers:
                    stacks.value = 0

    def _move_raise(self, jack: Talent, chosen: str) -> None:
        """Naming a stat on Jack of All Trades raises it, and lets go of the one before."""
        old = jack.raised_stat
        new = next((stat for stat in Stat if stat == chosen.strip().casefold()), None)
        if new and new is not old and self.stats[new] != 1:
            raise Refusal(
                "Jack of All Trades raises a stat of 1, and {stat} is not.", stat=new.label
            )
        self.drop_raise(jack)
        if new and self.stats[new] == 1:
            self.stats[new] = 2

    def drop_raise(self, talent: Talent) -> None:
        if (stat := talent.raised_stat) and self.stats[stat] == 2:
            self.stats[stat] = 1

    def is_suggested(self, path: Path) -> bool:
        match path:
            case ("backgrounds", background, "wises", _):
                stock = stock_background(find(self.backgrounds, background).name, self.book.words)
                return stock is not None and self.at(path) in stock.wises
        return False

    def invocable(self) -> list[Aspect]:
        """House rule: backgrounds, traits and desires are Aspects, and bonds are Bonds."""
        traits, desires = self.traits, self.desires
        labels = {
            **{f"backgrounds/{each.id}": each.name for each in self.backgrounds},
            "traits/first": traits.first,
            "traits/second": traits.second,
            "traits/rejected": traits.rejected and f"not {traits.rejected}",
            "desires/first": desires.first and f"wants {desires.first}",
            "desires/second": desires.second and f"wants {desires.second}",
            "desires/rejected": desires.rejected and f"doesn’t want {desires.rejected}",
            **{
                f"bonds/{bond.id}": bond.text and f"{bond.text} ({bond.target})"
                for bond in self.bonds
            },
        }
        return [Aspect(key, label) for key, label in labels.items() if label]
