"""Taking talents, and keeping them in step with the character's level."""

from rules.grimwild.arcana import equip, unequip
from rules.grimwild.books import Book
from rules.grimwild.catalogue import TalentRule
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import Sheet
from rules.grimwild.terms import Stat, TrackerKind
from rules.grimwild.trackers import Line, Talent
from rules.limits import MAX_DICE
from rules.refusal import Refusal


def picks_allowed(sheet: Sheet, level: int) -> int:
    """One non-core talent a level, and more for a core talent that brings some."""
    rules = [talent.rule for talent in sheet.talents if talent.rule]
    bonus = sum(
        rule.bonus_talents_by_level[level - 1] for rule in rules if rule.bonus_talents_by_level
    )
    return level + bonus


def picks_left(sheet: Sheet, level: int) -> int:
    """Below 0 when a level has been lost."""
    return picks_allowed(sheet, level) - len(_picks(sheet))


def beyond_level(sheet: Sheet, level: int) -> list[Talent]:
    """The latest picks that the level no longer covers. They are flagged, never taken away."""
    return _picks(sheet)[picks_allowed(sheet, level) :]


def _picks(sheet: Sheet) -> list[Talent]:
    picked = (each for each in sheet.talents if not each.core)
    return [each for each in picked for _ in range(each.times - each.replaces_oath)]


def is_caster(rule: TalentRule) -> bool:
    return rule.casts_with is not None and rule.key != "trophies"


def suits(rule: TalentRule, path: str) -> bool:
    """Whether someone of this path may hold it."""
    return rule.only_for in ("", path) and not (path and rule.not_for == path)


def needs_leave(sheet: Sheet, rule: TalentRule) -> bool:
    """Whether it can be taken only if the GM agrees."""
    again = rule.again_needs_leave and sheet.talent(rule.key) is not None
    return again or rule in sheet.book.printed.legacy_talents


def legacy_core(book: Book, path: str) -> TalentRule | None:
    """The older core talent that the GM may allow in place of the path's own."""
    older = (rule for rule in book.printed.legacy_talents if rule.replaces_core_of)
    return next((rule for rule in older if rule.replaces_core_of == path), None)


def takeable(sheet: Sheet, settings: Settings, *, leave: bool = False) -> list[TalentRule]:
    """With the GM's `leave`, those that need it too."""
    taken = {talent.key: talent.times for talent in sheet.talents}
    return [
        rule
        for rule in sheet.book.talents.values()
        if not rule.core and taken.get(rule.key, 0) < rule.max_times_taken
        if settings.rules.casters or not is_caster(rule)
        if suits(rule, sheet.path) and (leave or not needs_leave(sheet, rule))
    ]


def choose_path(
    sheet: Sheet, key: str, level: int, settings: Settings, *, legacy: bool = False
) -> None:
    """Take a path, whose core talent replaces that of the old one. That is kept for a return."""
    if key not in sheet.book.paths:
        raise Refusal("The book has no path called “{path}”.", path=key)
    path = sheet.book.paths[key]
    core = legacy_core(sheet.book, key) if legacy else path.core
    if core is None:
        raise Refusal("The {path} has no legacy core talent.", path=path.name)
    if is_caster(core) and not settings.rules.casters:
        raise Refusal("No PC casts spells in this campaign’s flavour.")
    if not sheet.talent(core.key):
        picked = [talent for talent in sheet.talents if not talent.core]
        left = [talent for talent in sheet.talents if talent.core]
        former = {talent.key: talent for talent in (*sheet.former_cores, *left)}
        taken = former.pop(core.key, None) or Talent.printed(core.key, level, sheet.book)
        sheet.talents, sheet.former_cores = [taken, *picked], list(former.values())
        sheet.shape = sheet.forsworn = None
        for talent in left:
            unequip(sheet, sheet.book.talents[talent.key])
        equip(sheet, core, level)
    sheet.path = key


def drop_talent(sheet: Sheet, talent: Talent) -> None:
    """What it gave goes with it."""
    sheet.talents.remove(talent)
    sheet.drop_raise(talent)
    if talent.rule:
        sheet.story = max(0, sheet.story - talent.rule.extra_story)
        unequip(sheet, talent.rule)
    if talent.key == "wild-shape":
        sheet.shape = None
    if sheet.path and talent.rule and _is_core_of(sheet, talent.rule):
        sheet.path = ""


def _is_core_of(sheet: Sheet, rule: TalentRule) -> bool:
    return rule in (sheet.book.paths[sheet.path].core, legacy_core(sheet.book, sheet.path))


def take_talent(
    sheet: Sheet, talent: str | Talent, level: int, settings: Settings, *, granted: bool = False
) -> Talent:
    """Take the book's talent by its key, or a homebrew one.

    One that the GM has `granted` needs no free pick, and has their leave.
    """
    if picks_left(sheet, level) < 1 and not granted:
        raise Refusal("There is no talent to pick until the next level.")
    if isinstance(talent, str):
        _check_takeable(sheet, talent, settings, granted)
        if again := sheet.talent(talent):
            again.times += 1
            _add_lines(again, level)
            return again
        talent = Talent.printed(talent, level, sheet.book)
    sheet.talents += [talent]
    if talent.rule:
        sheet.story = min(MAX_DICE, sheet.story + talent.rule.extra_story)
        equip(sheet, talent.rule, level)
    return talent


def _check_takeable(sheet: Sheet, key: str, settings: Settings, leave: bool) -> None:
    rule, paths = sheet.book.talents.get(key), sheet.book.paths
    if rule and not suits(rule, sheet.path):
        if rule.only_for:
            path = paths[rule.only_for].name
            raise Refusal("{talent} is only for the {path}.", talent=rule.name, path=path)
        path = paths[rule.not_for].name
        raise Refusal("{talent} is not for the {path}.", talent=rule.name, path=path)
    if not rule or rule not in takeable(sheet, settings, leave=True):
        raise Refusal("That talent can’t be taken: it is core, barred or on the sheet already.")
    if needs_leave(sheet, rule) and not leave:
        raise Refusal("{talent} needs the GM’s leave, so ask them to pick it.", talent=rule.name)


def raise_stat(sheet: Sheet, stat: Stat) -> None:
    """Jack of All Trades: one stat of 1 becomes 2, for good."""
    talent = sheet.talent("jack-of-all-trades")
    choice = talent.tracker("raised-stat") if talent else None
    if not any(rule.tracker("raised-stat") for rule in sheet.book.talents.values()):
        raise Refusal("In {book}, no talent raises a stat.", book=sheet.book.name)
    if not talent or not choice or not talent.awaits_a_stat:
        raise Refusal("Only Jack of All Trades raises a stat, and only once.")
    if sheet.stats[stat] != 1:
        raise Refusal("Jack of All Trades raises a stat of 1, and {stat} is not.", stat=stat.label)
    sheet.stats[stat] = 2
    choice.lines = [Line(id="line-1", text=stat.label)]


def grow(sheet: Sheet, was: int, level: int) -> None:
    """Follow a change of level: what a tracker gains arrives filled, and what it loses is gone."""
    for _, holder, tracker in sheet.all_trackers():
        before, after = holder.size(tracker, was), holder.size(tracker, level)
        if tracker.kind in (TrackerKind.POINTS, TrackerKind.POOL) and before != after:
            # A counter that fills up in play, such as instability, gains only room.
            arrives = tracker.starts_full or tracker.kind is TrackerKind.POOL
            tracker.value = min(after, tracker.value + arrives * max(0, after - before))
    for rule in [talent.rule for talent in sheet.talents if talent.rule]:
        if any(kit.count_by_level[level - 1] > kit.count_by_level[was - 1] for kit in rule.gives):
            equip(sheet, rule, level)


def _add_lines(talent: Talent, level: int) -> None:
    for tracker in talent.trackers:
        if tracker.kind is TrackerKind.TEXT:
            tracker.lines += [
                Line() for _ in range(talent.size(tracker, level) - len(tracker.lines))
            ]
