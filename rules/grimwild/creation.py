"""Making a character: the point buy, stock backgrounds, and a whole one at random."""

from collections.abc import Iterable, Mapping, Sequence

from rules.dice import Dice
from rules.grimwild import ideas
from rules.grimwild.catalogue import WORDS
from rules.grimwild.herbs import gather_herbs
from rules.grimwild.ideas import draw as draw
from rules.grimwild.resets import roll_gifts
from rules.grimwild.settings import Settings
from rules.grimwild.sheet import STAT_RANGE, Arc, Leanings, Sheet
from rules.grimwild.talents import (
    choose_path,
    is_caster,
    picks_left,
    raise_stat,
    take_talent,
    takeable,
)
from rules.grimwild.terms import Reset, Stat
from rules.grimwild.trackers import Line, Talent, Tracker
from rules.refusal import Refusal

STAT_TOTAL = 8
SPREADS = ((3, 3, 1, 1), (3, 2, 2, 1), (2, 2, 2, 2))
NAMES = (
    *("Ansa", "Bramble", "Corvin", "Dunya", "Edric", "Fenna", "Garrow", "Hesper", "Ilka", "Joss"),
    *("Kestrel", "Lorne", "Maeve", "Nim", "Orla", "Perrin", "Quill", "Rook", "Sable", "Tamsin"),
)
FEATURES = (
    *("a chipped tooth", "ink-stained fingers", "a booming laugh", "a patched red cloak"),
    *("mismatched eyes", "a slight limp", "braids full of beads", "a burn-scarred hand"),
    *("a very soft voice", "boots two sizes too big", "the smell of woodsmoke", "a ready grin"),
)


def stat_raiser(sheet: Sheet) -> Talent | None:
    """Jack of All Trades, in an edition where it raises a stat."""
    jack = sheet.talent("jack-of-all-trades")
    return jack if jack and jack.tracker("raised-stat") else None


def has_bought_stats(sheet: Sheet) -> bool:
    jack = stat_raiser(sheet)
    return sheet.stats.total == STAT_TOTAL + bool(jack and jack.raised_stat)


def pick_stats(sheet: Sheet, stats: Mapping[Stat, int]) -> None:
    """A point buy that is still under way, and needn't add up."""
    if any(STAT_RANGE.clamp(stats[stat]) != stats[stat] for stat in Stat):
        raise Refusal("Each stat runs from 1 to 3.")
    for stat in Stat:
        sheet.stats[stat] = stats[stat]


def buy_stats(sheet: Sheet, stats: Mapping[Stat, int]) -> None:
    """Jack of All Trades may be counted in, which makes one of the 2s its raised stat."""
    jack, spent = stat_raiser(sheet), sum(stats[stat] for stat in Stat)
    total = STAT_TOTAL + bool(jack and (jack.raised_stat or spent > STAT_TOTAL))
    if spent != total and all(STAT_RANGE.clamp(stats[stat]) == stats[stat] for stat in Stat):
        raise Refusal("Stats add up to {total}, and these make {spent}.", total=total, spent=spent)
    pick_stats(sheet, stats)
    if jack and total > STAT_TOTAL and (choice := jack.tracker("raised-stat")):
        twos = [stat for stat in Stat if stats[stat] == 2]
        raised = jack.raised_stat if jack.raised_stat in twos else twos[0]
        choice.lines = [Line(id="line-1", text=raised.label)]


def room_for_a_caster(settings: Settings, party: Iterable[Sheet]) -> bool:
    return not (settings.rules.one_caster and any(sheet.casts for sheet in party))


def random_bond(dice: Dice) -> str:
    return f"{draw(dice, WORDS.bond_intensities)[0]} {draw(dice, WORDS.bond_natures)[0]}"


def surprise(dice: Dice, level: int, settings: Settings, *, may_cast: bool = True) -> Sheet:
    """A legal character of this level, with every choice made."""
    sheet = Sheet(edition=settings.book.edition, features=draw(dice, FEATURES, 3))
    words = sheet.book.words
    for background, stock in zip(sheet.backgrounds, draw(dice, words.backgrounds, 2), strict=True):
        background.name = stock.name
        background.fill_wises(book=sheet.book)
    sheet.traits, sheet.desires = _leanings(dice, words.traits), _leanings(dice, words.desires)
    sheet.arcs = [Arc(text=draw(dice, [*words.arcs["Ambition"], *words.arcs["Growth"]])[0])]
    buy_stats(sheet, dict(zip(draw(dice, list(Stat), 4), draw(dice, SPREADS)[0], strict=True)))
    paths = [
        path
        for path in sheet.book.paths.values()
        if (may_cast and settings.rules.casters) or not is_caster(path.core)
    ]
    [path] = draw(dice, paths)
    choose_path(sheet, path.key, level, settings)
    weak = sheet.weak_stats
    while picks_left(sheet, level):
        offered = [
            rule
            for rule in takeable(sheet, settings)
            if weak or not rule.tracker("raised-stat")
            if may_cast or not is_caster(rule)
        ]
        [rule] = draw(dice, [rule for rule in offered if rule in path.talents] or offered)
        if take_talent(sheet, rule.key, level, settings).awaits_a_stat:
            raise_stat(sheet, weak[0])
    for talent in sheet.talents:
        _make_choices(dice, sheet, talent, level)
    _describe_arcana(dice, sheet)
    roll_gifts(sheet, dice)
    gather_herbs(sheet, dice)
    sheet.follow_settings(settings)
    return sheet


def _describe_arcana(dice: Dice, sheet: Sheet) -> None:
    """An artificer builds from the touchstones that they know."""
    for item in sheet.arcana:
        giver = sheet.talent(item.given_by)
        known = (giver and giver.written("touchstones")) or ideas.TOUCHSTONES
        touchstones = draw(dice, known, 2)
        [item.function] = draw(dice, sheet.book.words.arcana_functions)
        [thing] = draw(dice, ideas.TROPHIES if item.expendable else ideas.DEVICES)
        item.name = f"{touchstones[0].capitalize()} {thing}"
        item.touchstones = ", ".join(touchstones)


def _leanings(dice: Dice, words: Sequence[str]) -> Leanings:
    first, second, rejected = draw(dice, words, 3)
    return Leanings(first=first, second=second, rejected=rejected)


def _make_choices(dice: Dice, sheet: Sheet, talent: Talent, level: int) -> None:
    for tracker in talent.trackers:
        if tracker.lines and tracker.reset is Reset.NEVER and not tracker.written:
            words = _choices(dice, sheet, talent, tracker, talent.size(tracker, level))
            for line, word in zip(tracker.lines, words, strict=False):
                line.text = word
    for tracker in talent.trackers:
        if tracker.reset is Reset.SESSION:
            talent.restore(tracker, level)


def _choices(dice: Dice, sheet: Sheet, talent: Talent, tracker: Tracker, count: int) -> list[str]:
    rule = talent.tracker_rule(tracker)
    options = (rule and rule.options) or ideas.IDEAS.get(tracker.id, ())
    match tracker.id:
        case "theorems" | "extra-recipes":
            return ideas.theorems(dice, count)
        case "theorem":
            known = [name for each in sheet.talents for name in each.written("theorems")]
            return draw(dice, known) or ideas.theorems(dice, count)
        case "word":
            own = sheet.tracker("words-of-power")
            return draw(dice, own.written if own else options)
        case "fixed-touchstones":
            return []  # one is fixed each session
        case "compositions":
            return ideas.songs(dice, count)
        case "element-bonds":
            # Exactly one of them is deep.
            deep, *others = WORDS.bond_intensities
            intensities = draw(dice, [deep, *draw(dice, others, count - 1)], count)
            return [f"{each} {draw(dice, WORDS.bond_natures)[0]}" for each in intensities]
        case "magic-paths-and-techniques" | "sources-and-techniques":
            # A spell needs one of each.
            spell = draw(dice, WORDS.magic_paths) + draw(dice, WORDS.techniques)
            return list(dict.fromkeys(spell + draw(dice, options, count)))[:count]
    return draw(dice, options, count)
