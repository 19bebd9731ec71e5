"""Names to roll for what a talent leaves to the player. The words are ours, not the book's."""

from collections.abc import Sequence
from itertools import cycle
from typing import TypeVar

from rules.dice import Dice
from rules.grimwild.catalogue import WORDS

Word = TypeVar("Word")

HERB_STARTS = (
    *("adder", "ash", "bog", "candle", "crow", "dew", "dream", "ember", "fever", "frost"),
    *("ghost", "hare", "honey", "hush", "iron", "mirror", "moth", "owl", "salt", "thunder"),
)
HERB_ENDS = (
    *("balm", "bark", "bell", "burr", "cap", "clover", "cress", "fern", "gall", "lace"),
    *("mint", "moss", "nettle", "pod", "reed", "root", "sap", "thistle", "vine", "wort"),
)
SPELL_STARTS = (
    *("Ashen", "Borrowed", "Brittle", "Coiling", "Drowsy", "Errant", "Gilded", "Hollow"),
    *("Howling", "Leaden", "Patient", "Rusting", "Smothering", "Tidal", "Unseen", "Waking"),
)
SPELL_ENDS = (
    *("Anchor", "Bell", "Bridge", "Candle", "Cloak", "Door", "Echo", "Hound"),
    *("Key", "Ladder", "Mask", "Moth", "Needle", "Rain", "Thread", "Veil"),
)
TENETS = (
    *("Shelter whoever asks", "Speak no lie", "Strike no one who yields", "Pay every debt"),
    *("Leave no one behind", "Bow to no tyrant", "Eat last", "Bury the dead, friend or foe"),
)
# By the key of the text tracker that they suit.
IDEAS = {
    "extra-wises": ("old feuds", "inn songs", "heraldry", "river trade", "curses", "court gossip"),
    "god-and-epithet": ("Oru, the Late Harvest", "Senna, Who Keeps the Door", "Vael, the Unlit"),
    "beast": ("badger", "boar", "heron", "lynx", "otter", "wolf"),
    "tenets": TENETS,
    "companion": ("Burr, a wolfhound", "Tuppence, a ferret", "Gale, a hawk", "Mudge, a boar"),
    "feature": ("curling horns", "eyes like coals", "a scaled tail", "a shadow that lags"),
    "patron": ("The Drowned Queen", "The Voice in the Chimney", "Old Nine-Antlers"),
    "patron-arc": ("Be Remembered", "Escape a Prison", "Humble a Rival"),
    "familiar": ("Soot, a cat", "Quibble, a magpie", "Parson, a toad", "Wick, a bat"),
    "descriptors": ("burly", "nosy", "nimble", "stealthy", "chatty", "fireproof"),
}


def draw(dice: Dice, words: Sequence[Word], count: int = 1) -> list[Word]:
    """Pick `count` different ones at random."""
    left = list(words)
    return [left.pop(dice.roll(1, len(left))[0] - 1) for _ in range(min(count, len(left)))]


def herb(dice: Dice, unlike: str = "") -> str:
    starts = [start for start in HERB_STARTS if not unlike.casefold().startswith(start)]
    return (draw(dice, starts)[0] + draw(dice, HERB_ENDS)[0]).capitalize()


def theorems(dice: Dice, count: int) -> list[str]:
    """Each is two words and a school."""
    pairs = zip(draw(dice, SPELL_STARTS, count), draw(dice, SPELL_ENDS, count), strict=True)
    return [f"{start} {end} ({draw(dice, WORDS.schools)[0]})" for start, end in pairs]


def songs(dice: Dice, count: int) -> list[str]:
    parts = (draw(dice, WORDS.song_parts[part], count) for part in ("style", "tune", "impact"))
    return [
        f"{style.capitalize()} {tune} of {impact}"
        for style, tune, impact in zip(*parts, strict=True)
    ]


def to_pick_from(tracker: str) -> Sequence[str]:
    """Suggestions for a text tracker, the same every time."""
    if tracker in ("theorems", "extra-recipes"):
        names = zip(SPELL_STARTS, SPELL_ENDS, cycle(WORDS.schools), strict=False)
        return [f"{start} {end} ({school})" for start, end, school in names]
    return IDEAS.get(tracker, ())
