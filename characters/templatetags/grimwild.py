"""What a Grimwild sheet's templates need worked out for them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _

from campaigns.table import Table, once
from campaigns.web import markup
from characters.grimwild.game import is_slow, xp_rows
from characters.grimwild.sheets import settings_of
from characters.models import Character, PackItem
from characters.party import lookup, party
from rules.grimwild import advancement, creation, ideas, talents, tiers
from rules.grimwild.books import BOOKS, FIRST
from rules.grimwild.catalogue import FREE_PUSH, TalentRule, TrackerRule
from rules.grimwild.damage import WARDS
from rules.grimwild.effects import Timing
from rules.grimwild.options import options
from rules.grimwild.sheet import Bond, Leanings, Sheet
from rules.grimwild.terms import Harm, PoolType, Reset, Severity, Stat, TrackerKind, Vex
from rules.grimwild.trackers import (
    DOMAINS,
    GROWTH_DICE,
    TENET_STATES,
    Arcana,
    Line,
    Talent,
    Tracked,
    Tracker,
)

register = template.Library()

FILLED_IN_PLAY = (
    "people-already-read",
    "raised-stat",
    "trophies",
    "people-already-cursed",
    "waypoints",
    "fixed-touchstones",
)
TERMS = {
    edition: {
        "rules": book,
        "story": book.story,
        "words": book.words,
        "paths": list(book.paths.values()),
        "stats": list(Stat),
        "harms": list(Harm),
        "vex": list(Vex),
        "severities": list(Severity),
        "tiers": list(book.tiers),
        "lasting_tiers": list(tiers.POWER_DICE),
        "backgrounds": [stock.name for stock in book.words.backgrounds],
        "arcs": [arc for arcs in book.words.arcs.values() for arc in arcs],
    }
    for edition, book in BOOKS.items()
}


@register.simple_tag(takes_context=True)
def book(context: Context) -> dict[str, Any]:
    return TERMS[settings_of(context["campaign"]).book.edition]


@register.filter
def stats(sheet: Sheet) -> list[tuple[Stat, int, bool]]:
    """As they are rolled now, which in a wild shape are the beast's."""
    return [(stat, sheet.stats_in_play[stat], sheet.marks[stat]) for stat in Stat]


@register.filter
def own_stats(sheet: Sheet) -> list[tuple[Stat, int, bool]]:
    return [(stat, sheet.stats[stat], sheet.marks[stat]) for stat in Stat]


register.filter(creation.has_bought_stats)
register.filter(creation.stat_raiser)
register.filter("has_talent", Sheet.talent)


@register.filter
def legacy_core(sheet: Sheet, path: str) -> TalentRule | None:
    return talents.legacy_core(sheet.book, path)


@register.filter
def path_name(sheet: Sheet, path: str) -> str:
    return sheet.book.paths[path].name


@register.filter
def worth(sheet: Sheet, item: Arcana) -> str:
    """What using an item up does."""
    effects = (_("a spell"), _("a potent spell"), _("a ritual"), _("a plot device"))
    return dict(zip(sheet.book.tiers, effects, strict=False)).get(item.tier, "")


@register.filter
def written(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


@register.filter
def wises(sheet: Sheet) -> list[str]:
    return [wise for background in sheet.backgrounds for wise in written(background.wises)]


@register.filter
def talent_uses(character: Character) -> list[tuple[str, list[str]]]:
    """Each talent's name, with what is left of its pools and points."""
    return [(each.name, _uses(each, character.level)) for each in character.typed(Sheet).talents]


def _uses(talent: Talent, level: int) -> list[str]:
    return [
        f"{each.value}d"
        if each.kind is TrackerKind.POOL
        else f"{each.value}/{talent.size(each, level)}"
        for each in talent.trackers
        if each.kind in (TrackerKind.POOL, TrackerKind.POINTS)
        if each.id not in (FREE_PUSH, *TENET_STATES)
    ]


@register.filter
def as_traits(traits: Leanings) -> str:
    return _sentence(traits, "%(words)s", _("not %(word)s"))


@register.filter
def as_desires(desires: Leanings) -> str:
    rejected = _("not %(word)s") if desires.held else _("doesn’t want %(word)s")
    return _sentence(desires, _("wants %(words)s"), rejected)


def _sentence(leanings: Leanings, held: str, rejected: str) -> str:
    """Such as "Curious and confident, not gentle"."""
    both: list[Any] = leanings.held
    clauses = [
        held % {"words": get_text_list(both, _("and"))} if both else "",
        rejected % {"word": leanings.rejected} if leanings.rejected else "",
    ]
    said = ", ".join(written(clauses))
    return said and f"{capfirst(said)}."


@register.filter
def picks_left(character: Character) -> int:
    return talents.picks_left(character.typed(Sheet), character.level)


@register.simple_tag(takes_context=True)
def xp_boxes(context: Context, character: Character) -> str:
    """A row for each level. A box that holds XP opens the awards that filled it."""
    campaign = context["campaign"]
    step, start, rows = 1 + is_slow(campaign), 0, []
    for row in xp_rows(campaign, character.xp):
        boxes = []
        for box in row.boxes:
            opens = ""
            if box is not advancement.Box.EMPTY and not context.get("read_only"):
                span = {"from": start, "to": start + step}
                opens = markup.opens(campaign.pk, "xp-history", character.pk, **span)
            boxes.append((start // step + 1, str(box), opens))
            start += step
        rows.append((row.level, row.boxes.count(advancement.Box.FILLED), boxes))
    goal = min(character.level + 1, advancement.MAX_LEVEL)
    return markup.piece("characters/grimwild/xp_boxes.html", rows=rows, goal=goal)


class Kept(NamedTuple):
    """A tracker as the sheet draws it."""

    tracker: Tracker
    path: str
    size: int
    rule: TrackerRule | None
    lines: list[Line]
    option: str  # the roll tray's key for rolling it
    title: str
    choices: dict[str, str]  # where its lines are picked from a list: each value, with its name

    @property
    def readings(self) -> list[str]:
        return [self.choices.get(text, text) for text in self.tracker.written]

    @property
    def is_free_push(self) -> bool:
        return self.tracker.id == FREE_PUSH

    @property
    def is_unchosen(self) -> bool:
        """Whether it is a choice made for good, with nothing written yet."""
        for_good = self.tracker.reset is Reset.NEVER and self.tracker.id not in FILLED_IN_PLAY
        return for_good and bool(self.lines) and not self.tracker.written

    @property
    def words(self) -> str:
        """The id of the list of words that it suggests."""
        return self.path.replace("/", "-") if self.suggestions and not self.choices else ""

    @property
    def suggestions(self) -> Sequence[str]:
        options = self.rule.options if self.rule else ()
        return options or ideas.to_pick_from(self.tracker.id)

    @property
    def takes_momentum(self) -> bool:
        return (
            self.tracker.starts_full
            and self.tracker.id != FREE_PUSH
            and self.tracker.kind == "points"
        )


@register.simple_tag
def trackers(character: Character, holder: Tracked | None = None) -> list[Kept]:
    """Those of a talent or an item. Without one, the sheet's own."""
    found, sheet = [], character.typed(Sheet)
    for path, carrier, tracker in sheet.all_trackers():
        if carrier is holder or (holder is None and len(path) == 2):
            size = carrier.size(tracker, character.level)
            rule = carrier.tracker_rule(tracker) if isinstance(carrier, Talent) else None
            # The book's lines wait, unseen, for the level that opens them.
            lines = [
                line
                for at, line in enumerate(tracker.lines)
                if at < size or line.text or not line.id.startswith("line-")
            ]
            offered = (
                options(sheet, None, Timing.BEFORE) if tracker.pool_type is PoolType.POWER else []
            )
            option = next((each.key for each in offered if each.pool is tracker), "")
            title, choices = carrier.title(tracker), _choices(sheet, carrier, tracker)
            found.append(Kept(tracker, "/".join(path), size, rule, lines, option, title, choices))
    return found


def _choices(sheet: Sheet, carrier: Tracked, tracker: Tracker) -> dict[str, str]:
    if tracker.id == GROWTH_DICE:
        pools = (each for each in carrier.trackers if each.id in DOMAINS)
        return {"": "—"} | {pool.label: carrier.title(pool) for pool in pools}
    if tracker.id == "raised-stat":
        return {"": "—"} | {stat.label: stat.label for stat in sheet.weak_stats}
    return {}


@register.simple_tag
def is_past_building(character: Character) -> bool:
    """Someone who never finished the builder still gets their level-ups."""
    sheet = character.typed(Sheet)
    started_at = character.sheets.starting_level
    return not sheet.builder_step or character.level > started_at(character.campaign)


@register.simple_tag
def unchosen_growth(character: Character) -> list[tuple[Talent, Tracker]]:
    """Where the core talent has grown by a line, and nothing is written on it yet."""
    return [
        (talent, kept.tracker)
        for talent in character.typed(Sheet).talents
        if talent.core
        for kept in trackers(character, talent)
        if kept.tracker.reset is Reset.NEVER
        if kept.rule and not all(line.text for line in kept.lines[kept.rule.size : kept.size])
    ]


@once
def _pack_texts(table: Table) -> dict[str, str]:
    items = PackItem.of(table.campaign).filter(kind=PackItem.Kind.TALENT)
    return {key: data["text"] for key, data in items.values_list("talent", "data")}


@register.simple_tag(takes_context=True)
def pack_texts(context: Context) -> dict[str, str]:
    """Packs are written for 1.4, and a talent of the same key may be another rule elsewhere."""
    shared = context["campaign"].shared
    fits = shared.packs_loaded and shared.options.book is FIRST
    return _pack_texts(context["table"]) if fits else {}


@register.filter
def text_of(texts: dict[str, str], rule: TalentRule) -> str:
    return texts.get(rule.key, "")


@register.simple_tag(takes_context=True)
def owned_talents(context: Context, character: Character) -> list[dict[str, Any]]:
    sheet = character.typed(Sheet)
    flagged = talents.beyond_level(sheet, character.level)
    texts = pack_texts(context)
    return [
        {
            "talent": talent,
            "flagged": talent in flagged,
            "barred": talent.rule and sheet.path and not talents.suits(talent.rule, sheet.path),
            "legacy": talent.rule in sheet.book.printed.legacy_talents,
            "full_text": talent.key and texts.get(talent.key),
            "wards": WARDS.get(talent.key, ()),
        }
        for talent in sheet.talents
    ]


@register.simple_tag(takes_context=True)
def bonds(context: Context, character: Character) -> list[tuple[Character | None, Bond | None]]:
    """Every bond with the PC it points at, and every PC whom none points at yet."""
    table, own = context["table"], character.typed(Sheet).bonds
    bonded = {bond.character for bond in own} | {character.pk}
    return [
        *((lookup(table, bond.character), bond) for bond in own),
        *((pc, None) for pc in party(table) if pc.pk not in bonded),
    ]
