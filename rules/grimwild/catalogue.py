"""Paths, talents, backgrounds and word lists, as `data/` has them. The constants are 1.4's."""

from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from rules.grimwild.terms import PoolType, Reset, Stat, Tier, TrackerKind

FREE_PUSH = "free-push"


class Printed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TrackerRule(Printed):
    """`size` is a counter's maximum, a full pool's dice or the number of lines, at level 1."""

    key: str
    label: str
    kind: TrackerKind
    reset: Reset
    size: int
    size_by_level: tuple[int, ...] = ()
    starts_full: bool = False
    pool_type: PoolType | None = None
    max_size: int | None = None
    options: tuple[str, ...] = ()
    open_ended: bool = False  # play may take it past its size
    repeats: bool = False  # play may call for several of it
    note: str = ""

    def growth(self, level: int) -> int:
        return self.size_by_level[level - 1] - self.size if self.size_by_level else 0


class Growth(Printed):
    levels: tuple[int, ...]
    each_time: str


class Kit(Printed):
    """Arcana that come with a talent."""

    name: str
    tier: Tier
    count_by_level: tuple[int, ...]
    expendable: bool = False


class TalentRule(Printed):
    key: str
    name: str
    summary: str
    note: str = ""
    core: bool = False
    uses_push: bool = False
    grants_interrupt: bool = False
    grants_potency: bool = False
    grants_power_pool: bool = False
    casts_with: str | None = None
    extra_story: int = 0
    max_times_taken: int = 1
    trackers: tuple[TrackerRule, ...] = ()
    growth: Growth | None = None
    bonus_talents_by_level: tuple[int, ...] = ()
    mastery_dice_by_level: tuple[int, ...] = ()
    free_instability_by_level: tuple[int, ...] = ()
    push_buys_extra_use: bool = False  # once its `uses` are spent
    only_for: str = ""  # a path's key
    not_for: str = ""
    replaces_core_of: str = ""
    again_needs_leave: bool = False  # the GM's, to take it a second time
    gives: tuple[Kit, ...] = ()
    # The name of the 1.4 talent that it follows on from. A shared key proves nothing.
    continues: str = ""
    changed: bool = False  # since that one

    def tracker(self, key: str) -> TrackerRule | None:
        return next((tracker for tracker in self.trackers if tracker.key == key), None)


class PathRule(Printed):
    key: str
    name: str
    extra: bool
    talents: tuple[TalentRule, ...]

    @property
    def core(self) -> TalentRule:
        return next(talent for talent in self.talents if talent.core)


class Paths(Printed):
    credit: str
    paths: tuple[PathRule, ...]
    background_talents: tuple[TalentRule, ...] = ()
    legacy_talents: tuple[TalentRule, ...] = ()
    # By the name of a 1.4 talent that is gone, the key of one that we suggest in its place.
    nearest: dict[str, str] = {}


class StockBackground(Printed):
    name: str
    wises: tuple[str, str, str]
    also_called: tuple[str, ...]


class Bastion(Printed):
    stats: tuple[Stat, Stat]
    covers: str


class Words(Printed):
    """Bond words, magic paths, techniques and schools are in the order of a die's faces."""

    traits: tuple[str, ...]
    desires: tuple[str, ...]
    party_concepts: tuple[str, ...]
    bond_intensities: tuple[str, ...]
    bond_natures: tuple[str, ...]
    backgrounds: tuple[StockBackground, ...]
    arcs: dict[str, tuple[str, ...]]
    song_parts: dict[str, tuple[str, ...]]
    magic_paths: tuple[str, ...]
    techniques: tuple[str, ...]
    schools: tuple[str, ...]
    bastions: dict[str, Bastion]
    more_bond_natures: tuple[str, ...] = ()
    arcana_functions: tuple[str, ...] = ()
    weapon_styles: tuple[str, ...] = ()


def read_data(name: str) -> str:
    return (files("rules.grimwild") / "data" / name).read_text("utf-8")


WORDS = Words.model_validate_json(read_data("words.json"))
FIRST_PATHS = Paths.model_validate_json(read_data("paths.json"))
PATHS = {path.key: path for path in FIRST_PATHS.paths}
TALENTS = {talent.key: talent for path in PATHS.values() for talent in path.talents}


def stock_background(name: str, words: Words = WORDS) -> StockBackground | None:
    wanted = name.strip().casefold()
    for stock in words.backgrounds:
        if wanted in (stock.name.casefold(), *stock.also_called):
            return stock
    return None
