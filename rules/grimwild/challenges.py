"""What the GM puts in the PCs' way: pools, challenges, monsters, battlegrounds and factions."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from pydantic import AfterValidator, Field

from rules.grimwild import fields
from rules.grimwild.books import FIRST, Book
from rules.limits import MAX_DICE, MAX_LIST, MAX_NAME
from rules.references import PoolId, PrepId
from rules.refusal import Refusal, TooLong
from rules.schema import Document, Item, Name, Note, Record, Sentence

BONUS_SUSPENSE = 2
ROLES = FIRST.roles
TIERS = ("mook", "tough", "elite", "boss")

_WRITTEN = re.compile(r"([0-9]{1,9})\s*d\b\s*(\|)?\s*(.*)", re.IGNORECASE | re.DOTALL)
_LINKED = re.compile(r"([0-9]{1,9}\s*d)\s*\+((?:\s*[0-9]{1,9}\s*d\b\s*\+?)*)(.*)", re.I | re.DOTALL)
_PHASE = re.compile(r"\s*([0-9]{1,9})\s*d?\s*", re.IGNORECASE)
MAX_PHASES = 8


class PoolKind(StrEnum):
    TASK = "task"
    TIMER = "timer"
    PRESSURE = "pressure"
    CHALLENGE = "challenge"
    CAMPAIGN = "campaign"
    GOAL = "goal"

    @property
    def is_task(self) -> bool:
        """Whether a PC's action can be aimed at it."""
        return self in (PoolKind.TASK, PoolKind.CHALLENGE)

    @property
    def between_sessions(self) -> bool:
        return self in (PoolKind.CAMPAIGN, PoolKind.GOAL)


class Written(NamedTuple):
    dice: int
    name: str
    challenge: bool


def read_pool(text: str) -> Written:
    """`6d Collapsing bridge` is a pool, and `8d | Troll` a challenge."""
    found = _WRITTEN.fullmatch(text.strip())
    if not found or not found[3]:
        raise Refusal("Write dice, then a name: “6d Collapsing bridge”, or “8d | Troll”.")
    if not 1 <= int(found[1]) <= MAX_DICE:
        raise Refusal("A pool starts with 1 to {most} dice.", most=MAX_DICE)
    if len(found[3]) > MAX_NAME:
        raise TooLong("name", len(found[3]), MAX_NAME)
    return Written(int(found[1]), " ".join(found[3].split()), bool(found[2]))


def phase_sizes(text: str) -> list[int]:
    """The pools of `4d+4d`."""
    found = [_PHASE.fullmatch(each) for each in text.split("+")] if text.strip() else []
    sizes = [int(each[1]) for each in found if each]
    if len(sizes) < len(found):
        raise Refusal("Write linked pools as dice with a + between them: “4d+4d”.")
    if not all(1 <= size <= MAX_DICE for size in sizes):
        raise Refusal("A pool starts with 1 to {most} dice.", most=MAX_DICE)
    if len(sizes) > MAX_PHASES:
        raise Refusal("At most {most} more pools can be linked to one.", most=MAX_PHASES)
    return sizes


def write_phases(sizes: Iterable[int]) -> str:
    return "+".join(f"{size}d" for size in sizes)


Phases = Annotated[Name, AfterValidator(lambda text: write_phases(phase_sizes(text)))]


def read_linked(text: str, book: Book) -> tuple[Written, str]:
    """The first pool of `4d+2d+2d Siege`, and the phases that follow it."""
    found = _LINKED.fullmatch(text.strip()) if book.linked_pools else None
    if not found:
        return read_pool(text), ""
    later = write_phases(phase_sizes(found[2].strip() or "+"))
    return read_pool(f"{found[1]} {found[3]}"), later


def check_challenge(dice: int, phases: str, book: Book) -> None:
    sizes = book.challenge_dice
    if sizes and not all(size in sizes for size in (dice, *phase_sizes(phases))):
        raise Refusal(
            "A challenge’s pool is {least}d to {most}d. For a longer one, link pools: “6d+6d”.",
            least=sizes[0],
            most=sizes[-1],
        )


def starts_with_dice(text: str) -> bool:
    found = _WRITTEN.fullmatch(text.strip())
    return bool(found and found[3])


class Phrase(Item):
    text: Sentence = ""

    @property
    def is_timer(self) -> bool:
        return starts_with_dice(self.text)


class Move(Phrase):
    """One without a Tension cost is paid for with suspense, or follows a prompt."""

    tension: int = Field(default=0, ge=0, le=99)


Phrases = Annotated[list[Phrase], Field(max_length=MAX_LIST)]
Moves = Annotated[list[Move], Field(max_length=MAX_LIST)]


class Profile(Document):
    """What a foe is like, prepared or in play. Only `known` is ever for the players."""

    known: Note = ""
    tier: Name = ""
    role: Name = ""
    wants: Sentence = ""
    avoids: Sentence = ""
    senses: Note = ""


class Challenge(Profile):
    """What a pool holds beside its dice. A fail state written like a pool can be started as one."""

    terms = fields.CHALLENGE
    editable: ClassVar[tuple[str, ...]] = (
        "traits",
        "moves",
        "fail_states",
        "link",
        "restarts",
        "phases",
    )

    traits: Phrases = []
    moves: Moves = []
    fail_states: Phrases = []
    # Challenges that share this name are parts of one foe.
    link: Name = ""
    # A battleground's threat strikes at 0, then starts again at full size.
    restarts: bool = False
    # Linked pools: those that wait behind the one in play, and the sizes of those that are spent.
    phases: Phases = ""
    spent_phases: Name = ""
    traits_known: bool = True
    prep: PrepId | None = None  # what it is a copy of
    # A fail state's timer names its challenge, and that fail state.
    timer_of: PoolId | None = None
    fail_state: Name = ""
    # Hidden for its own sake, so it stays so when its faction or challenge is revealed.
    own_secret: bool = False

    @property
    def has_stat_block(self) -> bool:
        return bool(self.traits or self.moves or self.fail_states or self.wants or self.avoids)


class Part(Phrase):
    """A pool or challenge that waits to be brought into a scene, written as `8d | Troll`."""

    traits: Note = ""  # one to a line, like `moves` and `fail_states`
    moves: Note = ""
    fail_states: Note = ""


class Table(Item):
    name: Name = ""
    rows: Note = ""  # one result to a line

    @property
    def results(self) -> list[str]:
        return lines(self.rows)


class Prepared(Profile):
    """A monster, battleground, faction or crucible. Each uses the fields that suit it."""

    terms = fields.PREPARED
    editable: ClassVar[tuple[str, ...]] = ("*",)

    description: Note = ""
    traits: Phrases = []  # a battleground's features, or a faction's resources
    moves: Moves = []
    parts: list[Part] = Field(default=[], max_length=MAX_LIST)
    threats: Phrases = []  # a battleground's: with a timer if written like a pool
    tables: list[Table] = Field(default=[], max_length=MAX_LIST)


class Arrival(Record):
    name: str
    kind: PoolKind
    dice: int
    suspense: int = 0
    challenge: Challenge


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def ritual(source: str, anchors: list[str]) -> Challenge:
    """The rites are played as a challenge, with the source and the anchors as its traits."""
    if len(anchors) not in (2, 3):
        raise Refusal("A ritual takes 2 or 3 anchors, and that is {count}.", count=len(anchors))
    return Challenge(
        traits=[
            Phrase(text=f"Source: {source}"),
            *(Phrase(text=f"Anchor: {each}") for each in anchors),
        ]
    )


def bring_in(name: str, prepared: Prepared, book: Book = FIRST) -> list[Arrival]:
    """The pools that a monster or battleground puts into a scene. The original stays as it is."""
    parts = [part for part in prepared.parts if part.text.strip()]
    threats = [threat.text for threat in prepared.threats if threat.text.strip()]
    if not parts and not threats:
        # House rule: an elite starts at 4d and a boss at 8d; lesser foes are a plain task pool.
        written = {"elite": "4d |", "boss": "8d |"}.get(prepared.tier.lower(), "4d")
        parts = [Part(text=f"{written} {name}")]
    link = name if len(parts) + len(threats) > 1 else ""
    arrivals = [_part(part, prepared, link, book) for part in parts]
    arrivals += [_threat(threat, link, book) for threat in threats]
    # The first part speaks for the whole.
    lead = arrivals[0].challenge
    for field in ("tier", "role", "wants", "avoids", "senses"):
        setattr(lead, field, getattr(prepared, field))
    for arrival in arrivals:
        arrival.challenge.traits_known = False
        # A part that is revealed alone must not give the whole away.
        if not link or arrival.name == name:
            arrival.challenge.known = prepared.known
    return arrivals


def written_arrival(text: str, book: Book = FIRST) -> Arrival:
    """A pool as one line. It may end on its kind: `4d The tide, timer`."""
    line, _, last = text.rpartition(",")
    kinds = (PoolKind.TASK, PoolKind.TIMER, PoolKind.PRESSURE, PoolKind.CAMPAIGN)
    kind = next((each for each in kinds if line and each == last.strip().casefold()), None)
    arrival = _part(Part(text=line if kind else text), Prepared(), "", book)
    if arrival.kind is PoolKind.CHALLENGE:
        check_challenge(arrival.dice, arrival.challenge.phases, book)
    if kind and arrival.kind is PoolKind.TASK:
        arrival.kind = kind
    return arrival


def _part(part: Part, prepared: Prepared, link: str, book: Book) -> Arrival:
    written, phases = read_linked(part.text, book)
    challenge = Challenge(
        traits=_phrases(part.traits) or prepared.traits,
        moves=[Move(text=text) for text in lines(part.moves)] or prepared.moves,
        fail_states=_phrases(part.fail_states),
        link=link,
        phases=phases,
    )
    return Arrival(
        name=written.name,
        kind=PoolKind.CHALLENGE if written.challenge else PoolKind.TASK,
        dice=written.dice,
        suspense=BONUS_SUSPENSE * written.challenge,
        challenge=challenge.model_copy(deep=True),
    )


def _threat(text: str, link: str, book: Book) -> Arrival:
    """A threat has a timer that restarts, or else 2 suspense of its own."""
    timed, phases = read_linked(text, book) if starts_with_dice(text) else (None, "")
    return Arrival(
        name=timed.name if timed else text[:MAX_NAME],
        kind=PoolKind.TIMER if timed else PoolKind.PRESSURE,
        dice=timed.dice if timed else 0,
        suspense=0 if timed else BONUS_SUSPENSE,
        challenge=Challenge(
            link=link, phases=phases, restarts=bool(timed), moves=[] if timed else [Move(text=text)]
        ),
    )


def _phrases(text: str) -> list[Phrase]:
    return [Phrase(text=line) for line in lines(text)]
