"""Making a character: the point buy, stock backgrounds, and a whole one at random."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules.dice import Dice
from rules.grimwild.catalogue import PATHS, WORDS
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
from rules.grimwild.trackers import Talent
from rules.refusal import Refusal

Word = TypeVar("Word")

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


def buy_stats(sheet: Sheet, stats: Mapping[Stat, int]) -> None:
    jack = sheet.talent("jack-of-all-trades")
    total = STAT_TOTAL + bool(jack and jack.written("raised-stat"))
    if any(STAT_RANGE.clamp(stats[stat]) != stats[stat] for stat in Stat):
        raise Refusal("Each stat runs from 1 to 3.")
    if (spent := sum(stats[stat] for stat in Stat)) != total:
        raise Refusal("Stats add up to {total}, and these make {spent}.", total=total, spent=spent)
    for stat in Stat:
        sheet.stats[stat] = stats[stat]


def draw(dice: Dice, words: Sequence[Word], count: int = 1) -> list[Word]:
    """Pick `count` different ones at random."""
    left = list(words)
    return [left.pop(dice.roll(1, len(left))[0] - 1) for _ in range(min(count, len(left)))]


def random_bond(dice: Dice) -> str:
    return f"{draw(dice, WORDS.bond_intensities)[0]} {draw(dice, WORDS.bond_natures)[0]}"


def surprise(dice: Dice, level: int, settings: Settings) -> Sheet:
    """A legal character of this level, with every choice made."""
    sheet = Sheet(features=draw(dice, FEATURES, 3))
    for background, stock in zip(sheet.backgrounds, draw(dice, WORDS.backgrounds, 2), strict=True):
        background.name = stock.name
        background.fill_wises()
    sheet.traits, sheet.desires = _leanings(dice, WORDS.traits), _leanings(dice, WORDS.desires)
    sheet.arcs = [Arc(text=draw(dice, [*WORDS.arcs["Ambition"], *WORDS.arcs["Growth"]])[0])]
    buy_stats(sheet, dict(zip(draw(dice, list(Stat), 4), draw(dice, SPREADS)[0], strict=True)))
    paths = [path for path in PATHS.values() if settings.rules.casters or not is_caster(path.core)]
    [path] = draw(dice, paths)
    choose_path(sheet, path.key, level, settings)
    weak = [stat for stat in Stat if sheet.stats[stat] == 1]
    while picks_left(sheet, level):
        offered = [
            rule for rule in takeable(sheet, settings) if weak or rule.key != "jack-of-all-trades"
        ]
        [rule] = draw(dice, [rule for rule in offered if rule in path.talents] or offered)
        if take_talent(sheet, rule.key, level, settings).key == "jack-of-all-trades":
            raise_stat(sheet, weak[0])
    for talent in sheet.talents:
        _make_choices(dice, talent, level)
    roll_gifts(sheet, dice)
    sheet.follow_settings(settings)
    return sheet


def _leanings(dice: Dice, words: Sequence[str]) -> Leanings:
    first, second, rejected = draw(dice, words, 3)
    return Leanings(first=first, second=second, rejected=rejected)


def _make_choices(dice: Dice, talent: Talent, level: int) -> None:
    for tracker in talent.trackers:
        rule = talent.tracker_rule(tracker)
        if rule and rule.options and rule.reset is Reset.NEVER and not tracker.written:
            words = draw(dice, rule.options, talent.size(tracker, level))
            if tracker.id == "magic-paths-and-techniques":
                # A spell needs one of each.
                spell = draw(dice, WORDS.magic_paths) + draw(dice, WORDS.techniques)
                words = list(dict.fromkeys(spell + words))[: len(words)]
            for line, word in zip(tracker.lines, words, strict=False):
                line.text = word
    for tracker in talent.trackers:
        if tracker.reset is Reset.SESSION:
            talent.restore(tracker, level)
