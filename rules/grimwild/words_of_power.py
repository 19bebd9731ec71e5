"""A witch's words. Each spell takes two, which are then burned until the next session."""

from rules.grimwild.sheet import Sheet
from rules.grimwild.trackers import Line, Tracked

WORDS_A_SPELL = 2


def unburned(magic: Tracked) -> list[Line]:
    words, burned = magic.tracker("words-of-power"), set(map(_plain, magic.written("burned-words")))
    lines = words.lines if words else []
    return [line for line in lines if _plain(line.text) and _plain(line.text) not in burned]


def burn(magic: Tracked, word: str) -> None:
    if burned := magic.tracker("burned-words"):
        if all(line.text for line in burned.lines):
            burned.lines += [Line()]
        next(line for line in burned.lines if not line.text).text = word


def is_domain(sheet: Sheet, word: str) -> bool:
    bailiwick = sheet.talent("bailiwick")
    return bailiwick is not None and _plain(word) in map(_plain, bailiwick.written("word"))


def _plain(word: str) -> str:
    return word.strip().casefold()
