"""Our own HTML as Discord's Markdown, so that a message says just what the display would."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.utils.translation import gettext as _

MAX_TEXT = 4096  # of an embed's description

# Marks anywhere; a colon that would make a link or an emoji; and what would start a list or title.
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]@]|:(?=\S)|^ ?(?:[#+-]|\d+\.)(?=[ #]|$)")
_VOID = ("br", "hr", "img", "input")
_UNSAID = ("button", "svg", "time")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "article", "header", "pre", "tr", "br", "hr")
_MARKS = {"strong": "**", "b": "**", "th": "**", "em": "*", "s": "~~"}


def escaped(text: str) -> str:
    """On one line, and read by Discord as nothing but text."""
    return _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", re.sub(r"\s+", " ", text))


def from_html(html: str, between: str = "\n") -> str:
    """`between` parts its outermost blocks, such as paragraphs."""
    tree = _Tree()
    tree.feed(html)
    tree.close()
    blocks = _pieces(tree.open[0], frozenset())
    return between.join(filter(None, ("\n".join(_lines(block)) for block in blocks)))


def fitted(text: str) -> str:
    """Cut to Discord's limit, counted in UTF-16 so that it holds however Discord counts emoji."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_TEXT:
        return text
    ending = f"…\n*{_('The rest is in Tableside.')}*"
    kept = units[: 2 * (MAX_TEXT - len(ending))].decode("utf-16-le", "ignore")
    return re.sub(r"\s+\S{0,40}\Z", "", kept).rstrip("\\") + ending


@dataclass
class _Element:
    tag: str
    classes: list[str] = field(default_factory=list)
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: "list[_Element | str]" = field(default_factory=list)


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, (dict(attrs).get("class") or "").split(), dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.open[-1].tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _pieces(element: _Element, within: frozenset[str]) -> list[str]:
    return [
        escaped(child) if isinstance(child, str) else _drawn(child, within)
        for child in element.children
    ]


def _drawn(element: _Element, within: frozenset[str]) -> str:
    """`within` holds the classes and marks of all that is around it."""
    tag, classes = element.tag, element.classes
    if tag in _UNSAID:
        return ""
    if "die" in classes:
        return f" {_die(element)} "
    if "outcome" in classes:
        words = _marked("~~" if "undone" in within else "**", element, within)
        return f" {words} " if "small" in classes else f"\n{words}\n"
    if tag in _HEADINGS:
        return f"\n{_marked('**', element, within)}\n"
    if tag in _MARKS:
        return _marked(_MARKS[tag], element, within) + (" " if tag == "th" else "")
    if tag in ("ul", "ol"):
        return _listed(element, within)
    return _framed(element, "".join(_pieces(element, within | {*classes})))


def _framed(element: _Element, text: str) -> str:
    if element.tag == "blockquote" or "part" in element.classes:
        # Discord draws only one level of quotation.
        return "".join(f"\n> {line.removeprefix('> ')}" for line in _lines(text)) + "\n"
    if "tag" in element.classes:
        return f" ({text.strip()}) "
    if element.tag == "q":
        return f"“{text.strip()}”"
    if element.tag == "td":
        return f"{text} "
    return f"\n{text}\n" if element.tag in _BLOCKS else text


def _marked(mark: str, element: _Element, within: frozenset[str]) -> str:
    text = "".join(_pieces(element, within | {mark}))
    return text if mark in within else "\n".join(f"{mark}{line}{mark}" for line in _lines(text))


def _listed(element: _Element, within: frozenset[str]) -> str:
    items = [child for child in element.children if isinstance(child, _Element)]
    first = int(element.attributes.get("start") or 1)
    return "".join(
        f"\n{f'{number}.' if element.tag == 'ol' else '-'} {_drawn(item, within).strip()}\n"
        for number, item in enumerate(items, first)
    )


def _die(element: _Element) -> str:
    """A d6 shows its face alone, and any other die its size too."""
    size, *states = element.classes[1:]
    face = element.attributes["data-face"]
    die = f"`{face}`" if size == "d6" else f"`{size}: {face}`"
    if "old" in states:
        return f"~~{die}~~"
    if "best" in states:
        return f"**{die}**"
    return die + ("↓" if "dropped" in states else "✂" if "cut" in states else "")
