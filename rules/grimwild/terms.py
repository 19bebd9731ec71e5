"""The game's closed sets of words."""

from enum import StrEnum


class Edition(StrEnum):
    FIRST = "1.4"
    COMMUNITY = "community"


class Harm(StrEnum):
    BLOODIED = "bloodied"
    RATTLED = "rattled"


class Stat(StrEnum):
    BRAWN = "brawn"
    AGILITY = "agility"
    WITS = "wits"
    PRESENCE = "presence"

    @property
    def label(self) -> str:
        return self.value.title()

    @property
    def harm(self) -> Harm:
        """What a second mark on this stat deals."""
        return Harm.BLOODIED if self in (Stat.BRAWN, Stat.AGILITY) else Harm.RATTLED


class Severity(StrEnum):
    URGENT = "urgent"
    SHORT_TERM = "short-term"
    LONG_TERM = "long-term"
    PERMANENT = "permanent"


class Vex(StrEnum):
    FIGHT = "fight"
    FLIGHT = "flight"
    FREEZE = "freeze"
    FREAKOUT = "freakout"


class Tier(StrEnum):
    """An edition has those in its `Book`."""

    TRIVIAL = "trivial"
    MINOR = "minor"
    MAJOR = "major"
    MYTHIC = "mythic"


class ArcanaKind(StrEnum):
    ARCANA = "arcana"
    WAND = "wand"
    POTION = "potion"
    SCROLL = "scroll"


class TrackerKind(StrEnum):
    POINTS = "points"
    POOL = "pool"
    TOGGLE = "toggle"
    TEXT = "text"


class PoolType(StrEnum):
    POWER = "power"  # rolled in place of a stat
    RESOURCE = "resource"  # rolled after each use
    BONUS = "bonus"  # a resource pool whose dice join another roll
    TIMER = "timer"  # counts down to an event


class Reset(StrEnum):
    SESSION = "session"  # at a session's start, and at downtime
    SCENE = "scene"  # at a scene's end, and at any longer break
    REST = "rest"  # at a rest, and at downtime
    ON_USE = "on_use"  # filled each time the talent is used
    ON_DEPLETION = "on_depletion"
    MANUAL = "manual"
    NEVER = "never"


class Stakes(StrEnum):
    """An edition has those in its `Book`."""

    TAME = "tame"
    NORMAL = "normal"
    LOW = "low"
    REGULAR = "regular"
    HIGH = "high"
    DIRE = "dire"


class Kind(StrEnum):
    """Why the dice are rolled."""

    ACTION = "action"
    INTERRUPT = "interrupt"
    DEFENSE = "defense"
    COVER = "cover"
    MONTAGE = "montage"
    STORY = "story"
    DROPPED = "dropped"

    @property
    def family(self) -> "Kind":
        """An interrupt is an action roll, covering is a defense, and the dropped roll a story."""
        return _FAMILIES.get(self, self)

    @property
    def rolls_a_stat(self) -> bool:
        return self in (Kind.ACTION, Kind.INTERRUPT, Kind.DEFENSE)


_FAMILIES = {Kind.INTERRUPT: Kind.ACTION, Kind.COVER: Kind.DEFENSE, Kind.DROPPED: Kind.STORY}
