"""Words reduced to what stays the same however a person types them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MAX_WORD = 40
EXCERPT, LEAD = 200, 60

# Letters that Unicode doesn't take apart, and what is typed for them.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
    | dict.fromkeys("\u2018\u2019\u02bc`", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)
# Scripts that are written without spaces are found a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_COMPOUND = re.compile(rf"[^\W_{_UNSPACED}]+(?:['-][^\W_{_UNSPACED}]+)*")
_WRITTEN = re.compile(rf"[{_UNSPACED}]|[^\s_{_UNSPACED},.;:!?()“”\"]+")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower().translate(_PLAIN)
    apart = unicodedata.normalize("NFKD", text).casefold()
    unmarked = (each for each in apart if unicodedata.category(each)[0] != "M")
    return "".join(unmarked).replace("\u00ad", "").translate(_PLAIN)


def name_key(name: str) -> str:
    """Two names with one key are the same to a link, which can hold no bracket or bar."""
    return " ".join(re.sub(r"[\[\]|\x00]", " ", fold(name)).split())[:200]


def words_in(text: str) -> list[str]:
    """All that finds it: O’Brien is found as obrien and as brien."""
    folded = fold(text)
    joined = (re.sub("['-]", "", each) for each in _COMPOUND.findall(folded))
    unquoted = _WORD.findall(folded.replace("'", ""))
    return list(dict.fromkeys(w[:MAX_WORD] for w in (*_WORD.findall(folded), *joined, *unquoted)))


def words_asked(query: str) -> list[str]:
    """Each must begin some word. A possessive finds its owner too."""
    folded = re.sub(r"(?<=\w)'s\b", "", fold(query)).replace("'", "")
    return list(dict.fromkeys(word[:MAX_WORD] for word in _WORD.findall(folded)))[:12]


class Run(NamedTuple):
    text: str
    marked: bool = False


def _matches(text: str, asked: Sequence[str]) -> Iterator[re.Match[str]]:
    for written in _WRITTEN.finditer(text):
        if any(word.startswith(tuple(asked)) for word in words_in(written[0])):
            yield written


def around(text: str, at: int) -> str:
    """About two lines of it, cut between words."""
    start = 0 if at <= LEAD or len(text) <= EXCERPT else text.find(" ", at - LEAD, at) + 1 or at
    end = start + EXCERPT
    if end < len(text) and (space := text.rfind(" ", at + 1, end)) > 0:
        end = space
    return f"{'…' if start else ''}{text[start:end].strip(' ·')}{'…' if end < len(text) else ''}"


def excerpt(lines: Sequence[str], asked: Sequence[str]) -> list[Run]:
    """The line that holds most of the words, or else how the text begins, with those marked."""

    def held(line: str) -> int:
        folded = re.sub("['-]", "", fold(line))
        if not any(word in folded for word in asked):
            return 0
        words = words_in(line)
        return sum(any(word.startswith(each) for word in words) for each in asked)

    best = max(lines, key=held, default="")
    first = next(_matches(best, asked), None) if held(best) else None
    text = around(best, first.start()) if first else around(" · ".join(lines[:20]), 0)
    runs, done = [], 0
    for written in _matches(text, asked):
        runs += [Run(text[done : written.start()]), Run(written[0], marked=True)]
        done = written.end()
    return [run for run in (*runs, Run(text[done:])) if run.text]
