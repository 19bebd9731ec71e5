"""What one cell says: a heading, a session's number, or so much XP."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.limits import MAX_NAME
from rules.refusal import Refusal
from tableside.porting.files import squash


class Role(Enum):
    NUMBER = auto()
    DAY = auto()
    TITLE = auto()
    CHARACTER = auto()
    PLAYER = auto()
    XP = auto()
    BONUS = auto()
    REASON = auto()
    TOTAL = auto()
    OUTSIDE = auto()  # XP from outside any session
    ASIDE = auto()  # something else that GMs keep beside XP


SESSION = "session|sess|sesion|sessao|sessione|seance|sitzung|сессия|game|episode|ep|week|night"
HEADINGS = {
    Role.NUMBER: rf"({SESSION})s?(number|num|no|nr|id)?|no|nr|num|number",
    Role.DAY: r"(session|game|real|irl|play)?dates?(played)?|day|when|played(on)?|timestamp"
    r"|datum|fecha|data|дата",
    Role.TITLE: r"(session|episode)?(title|name)|adventure|titel|titre|titulo|название",
    Role.CHARACTER: r"(character|char|pc|hero)s?(names?)?|playercharacters?|who|recipient|персонаж",
    Role.PLAYER: r"players?(names?)?|playedby|игрок",
    Role.XP: r"(session|base)?(xp|exp|experience)(points)?(gained|earned|awarded|given|each)?"
    r"|amount|points|pts|gain(ed)?|earned|award(ed)?|base|attendance|attended|present|опыт",
    Role.BONUS: r"(bonus|extra)(xp)?|xpbonus",
    Role.REASON: r"(bonus)?reasons?|why|for|notes?|comments?|remarks?|description|summary",
    Role.TOTAL: r"(grand|running|party|session|xp)?(totals?|sum)(xp|earned)?|cumulative(xp)?"
    r"|currentxp|xpsofar|gesamt|summe|итого|всего",
    Role.OUTSIDE: r"other|outsidesessions|(start|starting|initial|previous|prior)(xp)?"
    r"|carried(over|forward)|broughtforward",
    Role.ASIDE: r"(current|party|new|starting|next)?(level|lvl|lv)s?(up)?|уровень"
    r"|subtotal|average|avg"
    r"|(xp)?(to|until|for)next(level)?|(xp)?(spent|left|remaining|needed|unspent|available)(xp)?"
    r"|balance|class|path|status|gm|dm|place|location|where|time|hours|duration|length"
    r"|gold|gp|loot|treasure|momentum|spark|id",
}
PATTERNS = {role: re.compile(pattern) for role, pattern in HEADINGS.items()}
EVERYONE = re.compile(r"(the|whole)?(party|group)(xp)?|all(pcs|players)?|every(one|body)")
NUMBER_WORDS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
SESSION_LABEL = re.compile(
    rf"(?i)'?(?P<word>(?:{SESSION}|sesión|séance|s)\.? ?(?:#|no\.?)?|#|no\.?)? ?"
    rf"(?P<number>\d{{1,4}}|{'|'.join(NUMBER_WORDS)})(?:st|nd|rd|th|[.,]0{{0,2}}|\.?0*e\+0+)?"
    r"(?P<rest> ?[:(].*| \D.*|(?<=\d) \d+\D.*)?"
)

NOTHING = re.compile(
    r"(?i)|[-–—./]{1,3}|#?n/?a|null|none|nil|false|[✗✘❌☐]|no|n|a|abs|out|off"
    r"|\(?(absent|away|missed|missing|sick|ill|dead|retired|no.show|not (here|there|present))\b\D*"
)
TICKS = "✓✔☑✅"
CROSSES = "xх×"  # the second is Cyrillic  # noqa: RUF001
YES = ("true", "yes", "y", "present", "here", "attended", "p")
AMOUNT = re.compile(r"([+-]?\d{1,9}(?:[.,]0{1,2})?|[+-]?\d(?:[.,]\d{1,20})?e[+-]?\d\d?)\*?")


class Figure(NamedTuple):
    """A cell of XP. Crosses are kept apart, since one GM's tick is another's absence."""

    xp: int = 0
    ticks: int = 0
    crosses: int = 0
    reason: str = ""
    written: bool = False  # holds a number, if only 0


class Label(NamedTuple):
    number: int
    worded: bool  # "S1" or "Session 1", which can be nothing else
    rest: str  # a title or a date


def fold(name: str) -> str:
    """A name without its accents either."""
    return squash(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)))


def role_of(heading: str) -> Role | None:
    if heading in ("#", "№"):
        return Role.NUMBER
    # A remark in brackets, as in "Date (d/m/y)", is no part of it. But "XP (Osk)" is Osk's.
    word, _, remark = heading[:MAX_NAME].partition("(")
    role = next((role for role, words in PATTERNS.items() if words.fullmatch(fold(word))), None)
    is_owned = role in (Role.XP, Role.BONUS, Role.TOTAL) and remark.istitle()
    return None if is_owned else role


def is_everyone(name: str) -> bool:
    return bool(EVERYONE.fullmatch(fold(name)))


def is_nothing(cell: str) -> bool:
    return bool(NOTHING.fullmatch(cell))


def session_label(cell: str) -> Label | None:
    if not (found := SESSION_LABEL.fullmatch(cell)):
        return None
    number, rest = found["number"].casefold(), (found["rest"] or "").strip(" :-–—")
    if not (number.isdecimal() or (found["word"] and number in NUMBER_WORDS)):
        return None
    return Label(
        int(number) if number.isdecimal() else NUMBER_WORDS.index(number),
        bool(found["word"]),
        rest[1:-1] if rest.startswith("(") and rest.endswith(")") else rest,
    )


@lru_cache(maxsize=256)
def figure(cell: str) -> Figure | None:
    """Such as 2, "1+1", "1,0", "2 XP (the ferryman)" or a tick. None if it is no XP."""
    if is_nothing(cell := cell.replace("\ufe0f", "")):  # which draws a tick as an emoji
        return Figure()
    if len(cell) > 2 * MAX_NAME:
        return None
    remarked = re.fullmatch(r"(.+?) ?(?:\((\D+)\)|(?: -|:| for) (\D+))", cell)
    text, reason = (remarked[1], remarked[2] or remarked[3]) if remarked else (cell, "")
    text = unicodedata.normalize("NFKC", text).casefold().replace("−", "-").lstrip("'=+")
    xp = ticks = crosses = 0
    written = False
    for term in re.split(r"(?<!\de)\+", text):
        term = re.sub(r"(?<=\d) ?(bonus)? ?(xp|exp|pts)?$", "", term.strip())
        if term in YES:
            ticks += 1
        elif term and not term.strip(TICKS + " "):
            ticks += len(term.replace(" ", ""))
        elif term and not term.strip(CROSSES + " "):
            crosses += len(term.replace(" ", ""))
        elif (found := AMOUNT.fullmatch(term)) and _is_whole(found[1].replace(",", ".")):
            xp, written = xp + int(Decimal(found[1].replace(",", "."))), True
        else:
            return None
    return Figure(xp, ticks, crosses, reason.strip()[:MAX_NAME], written)


def _is_whole(number: str) -> bool:
    return Decimal(number) == int(Decimal(number))


def is_number(cell: str) -> bool:
    return bool((found := figure(cell)) and found.written)


def plain(cell: str) -> str:
    """A name or a title, less the apostrophe with which our own CSV guards against formulas."""
    cell = re.sub(r"^'(?=\s*[=+\-@'])", "", cell)
    if len(re.sub(r" \(\d{1,3}\)$", "", cell)) > MAX_NAME:  # without the number of a namesake
        raise Refusal("“{text}…” is longer than {most} characters.", text=cell[:30], most=MAX_NAME)
    return cell
