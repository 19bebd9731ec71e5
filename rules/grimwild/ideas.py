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
TOUCHSTONES = (
    *("amber", "brine", "chain", "clockwork", "echo", "ember", "feather", "frost", "glass"),
    *("ink", "lodestone", "mirror", "quicksilver", "rust", "smoke", "spring", "thunder", "wax"),
)
WORDS_OF_POWER = (
    *("bind", "bloom", "bone", "crow", "door", "dream", "hearth", "hunger", "hush", "knot"),
    *("milk", "moon", "name", "rot", "salt", "shadow", "sour", "tide", "wander", "wither"),
)
DEVICES = ("bell", "compass", "gauntlet", "kettle", "lantern", "lens", "rod", "spindle", "whistle")
TROPHIES = ("antler", "claw", "eye", "fang", "scale", "tusk")
GODS = ("Oru, the Late Harvest", "Senna, Who Keeps the Door", "Vael, the Unlit")
# By the key of the text tracker that they suit.
IDEAS = {
    "extra-wises": ("old feuds", "inn songs", "heraldry", "river trade", "curses", "court gossip"),
    "god-and-epithet": GODS,
    "god-and-title": GODS,
    "beast": ("badger", "boar", "heron", "lynx", "otter", "wolf"),
    "tenets": TENETS,
    "companion": ("Burr, a wolfhound", "Tuppence, a ferret", "Gale, a hawk", "Mudge, a boar"),
    "feature": ("curling horns", "eyes like coals", "a scaled tail", "a shadow that lags"),
    "patron": ("The Drowned Queen", "The Voice in the Chimney", "Old Nine-Antlers"),
    "patron-arc": ("Be Remembered", "Escape a Prison", "Humble a Rival"),
    "familiar": ("Soot, a cat", "Quibble, a magpie", "Parson, a toad", "Wick, a bat"),
    "descriptors": ("burly", "nosy", "nimble", "stealthy", "chatty", "fireproof"),
    "touchstones": TOUCHSTONES,
    "fixed-touchstones": TOUCHSTONES,
    "words-of-power": WORDS_OF_POWER,
    "word": WORDS_OF_POWER,
    "aspects": ("armoured", "burning", "huge", "many-eyed", "shadowy", "venomous", "winged"),
    "creatures": ("Clinker, a forge imp", "Murk, a bog hound", "Psalm, a brass owl", "Old Tangle"),
    "known-as": ("The Laughing Blade", "The Thief of Three Weddings", "Captain Nobody"),
    "weapon": ("a hooked glaive", "a bone boomerang", "a chain sickle", "a whalebone bow"),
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
