"""What Obsidian adds to Markdown: [[links]], callouts, ==highlights== and front matter."""

import re
from typing import Any, NamedTuple

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

LINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
_FILE = re.compile(r"\.(png|jpe?g|gif|webp|avif|svg|bmp|heic|pdf|mp3|mp4|wav|ogg)$", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\ufeff?\s*---[ \t]*\n(.{0,4000}?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"\[!([\w-]{1,40})\][+-]?[ \t]*(.*)\n?")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^\n]{1,1000}?)(?<=[^\s=])==")
_WARNINGS = ("warning", "caution", "attention", "danger", "error", "failure", "bug")


class Link(NamedTuple):
    name: str
    words: str = ""  # to be read in the name's place

    @property
    def page(self) -> str:
        """Its name without a vault's folders, or a heading within the page."""
        page = re.split(r"(?<=\S)#", self.name)[0].rpartition("/")[2].removesuffix(".md")
        return page.strip() or self.name

    def __str__(self) -> str:
        return self.words or re.sub(r"(?<=\S)#\^?", " › ", self.name)


def front_matter(text: str) -> tuple[dict[str, Any], int]:
    """The properties that head a text, and where it goes on. Words between two rules are none."""
    if found := _FRONT_MATTER.match(text):
        try:
            properties = yaml.load(found[1], yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):
            properties = None
        if isinstance(properties, dict):
            return properties, found.end()
    return {}, 0


def aliases(text: str) -> list[str]:
    properties = front_matter(text)[0]
    names = properties.get("aliases") or properties.get("alias") or []
    names = names.split(",") if isinstance(names, str) else names
    return [name.strip() for name in names if isinstance(name, str) and name.strip()][:20]


def obsidian_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "named", _link)
    parser.inline.ruler.before("emphasis", "highlight", _highlight)
    parser.core.ruler.after("block", "callouts", _callouts)


def _link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if not found or not found[2].strip():
        return False
    if not silent:
        link = Link(found[2].strip(), (found[3] or "").strip())
        if found[1] and _FILE.search(link.name):
            state.push("absent", "", 0).content = link.page
        elif link.name.startswith("#"):
            state.pending += str(link).lstrip("#")
        else:
            # "Run![[Wren]]" is no embedding.
            state.pending += (
                found[1] if state.src[max(0, state.pos - 1) : state.pos].strip() else ""
            )
            token = state.push("named", "", 0)
            token.content, token.meta = str(link), {"link": link}
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    found = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        most = state.posMax
        state.pos, state.posMax = found.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = most
    state.pos = found.end()
    return True


def _callouts(state: StateCore) -> None:
    """A quotation that opens with [!kind] gets its first line as a title."""
    tokens: list[Token] = []
    for token in state.tokens:
        opens = [each.type for each in tokens[-2:]] == ["blockquote_open", "paragraph_open"]
        if opens and (found := _CALLOUT.match(token.content)):
            warns = found[1].lower() in _WARNINGS
            tokens[-2].attrSet("class", "callout warning" if warns else "callout")
            tokens[-1:-1] = [
                Token("paragraph_open", "p", 1, {"class": "callout-title"}, block=True),
                Token("inline", "", 0, content=found[2] or found[1].capitalize(), children=[]),
                Token("paragraph_close", "p", -1, block=True),
            ]
            token.content = token.content[found.end() :]
        tokens.append(token)
    state.tokens[:] = tokens
