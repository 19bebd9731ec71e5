"""Talents and arcana as a character owns them, and the trackers on both."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.grimwild.books import BOOKS, FIRST, Book
from rules.grimwild.catalogue import FREE_PUSH, TalentRule, TrackerRule
from rules.grimwild.deed_rules import PUSH
from rules.grimwild.terms import ArcanaKind, Edition, PoolType, Reset, Stat, Tier, TrackerKind
from rules.limits import MAX_DICE, MAX_LIST
from rules.refusal import Refusal
from rules.schema import Bounds, Item, Name, Note
from rules.schema import Sentence as Sentence

Count = Annotated[int, Field(ge=0, le=MAX_DICE)]

DOMAINS = ("major-domain", "first-minor-domain", "second-minor-domain")
RITES = ("major-rite", "first-minor-rite", "second-minor-rite")
# By the text tracker whose lines name them.
POOL_NAMES = {
    "domains": DOMAINS,
    "domain": ("minor-domain",),
    "rites": RITES,
    "rite-name": ("rite",),
    "objects": ("object-1", "object-2", "object-3"),
}
ELEMENTS = ("air", "earth", "fire", "water")
TENET_STATES = ("tenet-1-state", "tenet-2-state", "tenet-3-state")
BROKEN = 3  # a tenet's last state
POTIONS = ("minor-potion", "major-potion")
TRIVIAL_POTION = "trivial-potion"  # with one, a herb gets its tier only as it is used
GROWTH_DICE = "growth-dice-assigned-to"


class Line(Item):
    text: Sentence = ""


class Tracker(Item):
    """Points, a pool's dice and a toggle (0 or 1) are all in `value`; text is in `lines`.

    One from the book has the book's key as its id. `size` is before any growth.
    """

    label: Name = ""
    kind: TrackerKind = TrackerKind.POINTS
    size: Count = 1
    starts_full: bool = True
    reset: Reset = Reset.MANUAL
    pool_type: PoolType | None = None
    value: Count = 0
    lines: list[Line] = Field(default_factory=list, max_length=MAX_LIST)

    @classmethod
    def printed(cls, rule: TrackerRule) -> Self:
        """An empty tracker, with a line ready for all that it may grow to hold."""
        lines = max((rule.size, *rule.size_by_level)) if rule.kind is TrackerKind.TEXT else 0
        return cls(
            id=rule.key,
            lines=[Line(id=f"line-{number + 1}") for number in range(lines)],
            **rule.model_dump(include=set(cls.model_fields)),
        )

    @classmethod
    def pool(cls, label: str, dice: int, pool_type: PoolType, **more: object) -> Self:
        fields = {"label": label, "size": dice, "value": dice, "pool_type": pool_type, **more}
        return cls.model_validate({"kind": TrackerKind.POOL, **fields})

    @property
    def written(self) -> list[str]:
        return [line.text for line in self.lines if line.text]


class Tracked(Item):
    """Anything that carries trackers."""

    name: Name = ""
    notes: Note = ""
    trackers: list[Tracker] = Field(default_factory=list, max_length=MAX_LIST)

    @property
    def text(self) -> str:
        """What it does."""
        return self.notes

    def tracker(self, key: str) -> Tracker | None:
        return next((tracker for tracker in self.trackers if tracker.id == key), None)

    def written(self, key: str) -> list[str]:
        """What is written in the text tracker `key`."""
        tracker = self.tracker(key)
        return tracker.written if tracker else []

    def title(self, tracker: Tracker) -> str:
        """What the player calls a tracker: a pool goes by its name, and a potion by its herb."""
        for names, pools in POOL_NAMES.items():
            if tracker.id in pools and (written := self.tracker(names)):
                named = dict(zip(pools, written.lines, strict=False)).get(tracker.id)
                return (named and named.text.strip()) or tracker.label
        herbs = self.tracker("herb-names")
        if tracker.id in POTIONS and herbs and not self.tracker(TRIVIAL_POTION):
            herb = dict(zip(POTIONS, herbs.lines, strict=False)).get(tracker.id)
            if herb and herb.text.strip():
                return f"{herb.text.strip()} ({tracker.label.lower()})"
        return tracker.label

    def size(self, tracker: Tracker, level: int) -> int:
        """A counter's maximum, a full pool's dice or the number of lines."""
        return 1 if tracker.kind is TrackerKind.TOGGLE else tracker.size

    def bounds(self, tracker: Tracker, level: int) -> Bounds:
        return Bounds(0, self.size(tracker, level))

    def restore(self, tracker: Tracker, level: int) -> None:
        """Put a tracker back as it starts."""
        tracker.value = self.size(tracker, level) if tracker.starts_full else 0
        for line in tracker.lines:
            line.text = ""


class Talent(Tracked):
    """`key` names the book's talent. Homebrew has none, and brings its own `summary`."""

    key: str = ""
    edition: Edition = Edition.FIRST
    summary: Note = ""
    interrupts: bool = False  # for homebrew; the book's talents say so in their effects
    takes_push: bool = False  # for homebrew with no free push
    times: int = Field(default=1, ge=1, le=2)
    replaces_oath: bool = False  # taken in place of Oathsworn, so it uses no pick

    @model_validator(mode="after")
    def _in_the_book(self) -> Self:
        if self.key and not self.rule:
            raise Refusal("The book has no talent called “{key}”.", key=self.key)
        return self

    @classmethod
    def printed(cls, key: str, level: int = 1, book: Book = FIRST) -> Self:
        """The book's talent as it is when newly taken. Its id is its key."""
        rule = book.talents[key]
        trackers = [Tracker.printed(tracker) for tracker in rule.trackers]
        talent = cls(id=key, key=key, edition=book.edition, name=rule.name, trackers=trackers)
        for tracker in talent.trackers:
            talent.restore(tracker, level)
        return talent

    @property
    def book(self) -> Book:
        return BOOKS[self.edition]

    @property
    def rule(self) -> TalentRule | None:
        return self.book.talents.get(self.key)

    @property
    def core(self) -> bool:
        return self.rule is not None and self.rule.core

    @property
    def pushes(self) -> bool:
        """Whether it takes a push. Homebrew that keeps a free one does."""
        if self.rule:
            return self.rule.uses_push
        return self.takes_push or self.tracker(FREE_PUSH) is not None

    @property
    def push_buys_use(self) -> bool:
        return self.rule is not None and self.rule.push_buys_extra_use

    @property
    def pushes_for_a_deed(self) -> bool:
        """Whether its push does more than mark, and so belongs to that deed's button."""
        return any(deed.pays == PUSH for deed in self.book.deeds.get(self.key, {}).values())

    @property
    def spares_a_push(self) -> Tracker | None:
        """What is spent before a push marks: its own uses, or its free push."""
        return self.tracker("uses" if self.push_buys_use else FREE_PUSH)

    @property
    def free_pushes(self) -> int:
        free = self.spares_a_push
        return free.value if free else 0

    @property
    def text(self) -> str:
        return self.summary or (self.rule.summary if self.rule else "")

    @property
    def says_always(self) -> bool:
        return "always" in self.text.lower()

    @property
    def awaits_a_stat(self) -> bool:
        """Jack of All Trades, before its stat is raised."""
        return self.tracker("raised-stat") is not None and self.raised_stat is None

    @property
    def raised_stat(self) -> Stat | None:
        chosen = [word.strip().casefold() for word in self.written("raised-stat")]
        return next((stat for stat in Stat if stat in chosen), None)

    @property
    def is_broken_oath(self) -> bool:
        """Oathsworn, once two of its tenets are broken."""
        return sum(each.value >= BROKEN for each in self.trackers if each.id in TENET_STATES) >= 2

    def domain_called(self, name: str) -> Tracker | None:
        """A cleric's pool, by its label or else by its domain's name."""
        pools = [each for each in self.trackers if each.id in DOMAINS]
        names = {self.title(each).casefold(): each for each in pools}
        names |= {key: each for each in pools for key in (each.id, each.id.replace("-", " "))}
        return names.get(name.strip().casefold())

    def tracker_rule(self, tracker: Tracker) -> TrackerRule | None:
        return self.rule.tracker(tracker.id) if self.rule else None

    def size(self, tracker: Tracker, level: int) -> int:
        size = super().size(tracker, level)
        if rule := self.tracker_rule(tracker):
            size += rule.growth(level) + self._earned(tracker, level)
            size = min(size, max(tracker.size, rule.max_size or MAX_DICE))
        return max(size, 0)

    def bounds(self, tracker: Tracker, level: int) -> Bounds:
        rule = self.tracker_rule(tracker)
        if rule and rule.open_ended:
            return Bounds(0, MAX_DICE)
        if rule and rule.reset is Reset.ON_USE and rule.max_size:
            return Bounds(0, max(rule.max_size, tracker.size))
        return super().bounds(tracker, level)

    def _earned(self, tracker: Tracker, level: int) -> int:
        """What the talent's own choices add to a tracker's size."""
        match self.key, tracker.id:
            case "channel-divinity", domain if domain in DOMAINS:
                choices = self.tracker(GROWTH_DICE)
                lines = choices.lines[: self.size(choices, level)] if choices else []
                return sum(self.domain_called(line.text) is tracker for line in lines)
            case "primordial-bonds", element if element in ELEMENTS:
                bonds = self.tracker("element-bonds")
                by_element = dict(zip(ELEMENTS, bonds.lines if bonds else [], strict=False))
                bond = by_element.get(element)
                return int(bond is not None and bond.text.lower().startswith("deep"))
            case "oathsworn", "smite":
                return -sum(each.value > 0 for each in self.trackers if each.id in TENET_STATES)
            case "animal-companion", "tricks" | "marked" | "hurt" if (
                tracker.kind is not TrackerKind.TOGGLE
            ):
                return tracker.size * (self.times - 1)
        return 0


class Arcana(Tracked):
    """A magic item. Wands, potions and scrolls are kinds of it; `notes` describes it."""

    kind: ArcanaKind = ArcanaKind.ARCANA
    tier: Tier = Tier.MINOR
    touchstones: Sentence = ""
    limitations: Sentence = ""
    function: Name = ""  # a touchstone that says what it is for
    expendable: bool = False  # as a potion or a scroll always is
    given_by: Name = ""  # the key of the talent that it came with

    @property
    def is_used_up(self) -> bool:
        return self.expendable or self.kind in (ArcanaKind.POTION, ArcanaKind.SCROLL)
