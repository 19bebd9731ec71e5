"""What a Grimwild sheet's templates need worked out for them."""

from typing import Any, NamedTuple

from django import template
from django.template import Context

from campaigns.table import Table, once
from campaigns.web import markup
from characters.grimwild.sheets import settings_of
from characters.models import Character, PackItem
from characters.party import lookup, party
from rules.grimwild import advancement, talents
from rules.grimwild.catalogue import FREE_PUSH, PATHS, WORDS, TrackerRule
from rules.grimwild.damage import WARDS
from rules.grimwild.effects import Timing
from rules.grimwild.options import options
from rules.grimwild.sheet import Bond, Sheet
from rules.grimwild.terms import Harm, PoolType, Severity, Stat, Tier, Vex
from rules.grimwild.trackers import Line, Talent, Tracked, Tracker

register = template.Library()

TERMS = {
    "words": WORDS,
    "paths": list(PATHS.values()),
    "stats": list(Stat),
    "harms": list(Harm),
    "vex": list(Vex),
    "severities": list(Severity),
    "tiers": list(Tier),
    "backgrounds": [stock.name for stock in WORDS.backgrounds],
    "arcs": [arc for arcs in WORDS.arcs.values() for arc in arcs],
}


@register.simple_tag
def book() -> dict[str, Any]:
    return TERMS


@register.filter
def stats(sheet: Sheet) -> list[tuple[Stat, int, bool]]:
    return [(stat, sheet.stats[stat], sheet.marks[stat]) for stat in Stat]


@register.filter
def picks_left(character: Character) -> int:
    return talents.picks_left(character.typed(Sheet), character.level)


@register.simple_tag(takes_context=True)
def xp_boxes(context: Context, character: Character) -> str:
    """A row for each level. A box that holds XP opens the awards that filled it."""
    campaign = context["campaign"]
    step, start, rows = 1 + campaign.slow_pace, 0, []
    for row in advancement.xp_rows(max(0, character.xp), campaign.slow_pace):
        boxes = []
        for box in row.boxes:
            opens = ""
            if box is not advancement.Box.EMPTY and not context.get("read_only"):
                span = {"from": start, "to": start + step}
                opens = markup.opens(campaign.pk, "xp-history", character.pk, **span)
            boxes.append((start // step + 1, str(box), opens))
            start += step
        rows.append((row.level, row.boxes.count(advancement.Box.FILLED), boxes))
    return markup.piece("characters/grimwild/xp_boxes.html", rows=rows)


class Kept(NamedTuple):
    """A tracker as the sheet draws it."""

    tracker: Tracker
    path: str
    size: int
    rule: TrackerRule | None
    lines: list[Line]
    option: str  # the roll tray's key for rolling it

    @property
    def words(self) -> str:
        """The id of the list of words that it suggests."""
        return self.path.replace("/", "-") if self.rule and self.rule.options else ""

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
            found.append(Kept(tracker, "/".join(path), size, rule, lines, option))
    return found


@register.simple_tag
def unchosen_growth(character: Character) -> list[tuple[Talent, Tracker]]:
    """Where the core talent has grown by a line, and nothing is written on it yet."""
    return [
        (talent, kept.tracker)
        for talent in character.typed(Sheet).talents
        if talent.core
        for kept in trackers(character, talent)
        if kept.rule and not all(line.text for line in kept.lines[kept.rule.size : kept.size])
    ]


@once
def _pack_texts(table: Table) -> dict[str, str]:
    items = PackItem.of(table.campaign).filter(kind=PackItem.Kind.TALENT)
    return {key: data["text"] for key, data in items.values_list("talent", "data")}


@register.simple_tag(takes_context=True)
def owned_talents(context: Context, character: Character) -> list[dict[str, Any]]:
    sheet = character.typed(Sheet)
    flagged = talents.beyond_level(sheet, character.level)
    texts = _pack_texts(context["table"]) if context["campaign"].shared.packs_loaded else {}
    return [
        {
            "talent": talent,
            "flagged": talent in flagged,
            "full_text": talent.key and texts.get(talent.key),
            "wards": WARDS.get(talent.key, ()),
        }
        for talent in sheet.talents
    ]


@register.simple_tag
def talents_to_pick(character: Character) -> list[tuple[str, Any]]:
    """Each with its path's name, the character's own path first."""
    sheet = character.typed(Sheet)
    offered = {rule.key for rule in talents.takeable(sheet, settings_of(character.campaign))}
    paths = sorted(PATHS.values(), key=lambda path: path.key != sheet.path)
    return [(path.name, rule) for path in paths for rule in path.talents if rule.key in offered]


@register.simple_tag(takes_context=True)
def bonds(context: Context, character: Character) -> list[tuple[Character | None, Bond | None]]:
    """Every bond with the PC it points at, and every PC whom none points at yet."""
    table, own = context["table"], character.typed(Sheet).bonds
    bonded = {bond.character for bond in own} | {character.pk}
    return [
        *((lookup(table, bond.character), bond) for bond in own),
        *((pc, None) for pc in party(table) if pc.pk not in bonded),
    ]
