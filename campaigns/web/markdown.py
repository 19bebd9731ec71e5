"""Markdown, drawn or as plain words. Typed HTML stays text, and nothing is fetched elsewhere."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from campaigns.prose.comments import comments_in, without_comments
from campaigns.prose.syntax import Link, front_matter, obsidian_plugin
from campaigns.web import markup

DrawLink = Callable[[Link], str]

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input", "label"},
    attributes={
        "*": {"class"},
        "a": {"href", "title", "hx-get", "aria-haspopup"},
        "input": {"type", "checked", "disabled"},
        "ol": {"start"},
    },
    url_schemes={"http", "https", "mailto"},
)
_ONLY_WORDS = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.’'?;:()-])*")


def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(
        ["table", "strikethrough"]
    )


def _prose_parser() -> MarkdownIt:
    parser = _parser().use(obsidian_plugin).use(tasklists_plugin, label=True).use(footnote_plugin)

    def draws(kind: str, draw: Callable[[Token, Any], str]) -> None:
        parser.add_render_rule(kind, lambda self, tokens, at, options, env: draw(tokens[at], env))

    draws("named", lambda token, env: env["draw_link"](token.meta["link"]))
    draws("absent", lambda token, env: markup.piece("ui/prose/absent.html", name=token.content))
    draws("image", lambda token, env: _absent_image(token))
    # Without anchors, whose ids two texts on one page would share.
    draws("footnote_ref", lambda token, env: f"<sup>{token.meta['id'] + 1}</sup>")
    draws("footnote_anchor", lambda token, env: "")
    return parser


def _absent_image(token: Token) -> str:
    address = str(token.attrs["src"])
    return markup.piece(
        "ui/prose/absent.html",
        name=token.content or _PROSE.normalizeLinkText(address).rpartition("/")[2][:120],
        address=address if address.startswith(("http://", "https://")) else "",
    )


_RULES_TEXT, _PROSE = _parser().disable("image"), _prose_parser()


def render_markdown(text: str) -> SafeString:
    """For text that is no campaign's own story, such as a talent's."""
    return mark_safe(_CLEANER.clean(_RULES_TEXT.render(text)))


@lru_cache(maxsize=64)
def _parsed(text: str) -> Sequence[Token]:
    """Without its front matter, whose lines are still counted."""
    start = front_matter(text)[1]
    return _PROSE.parse("\n" * text.count("\n", 0, start) + text[start:])


def render_prose(text: str, draw_link: DrawLink = escape, *, comments: bool = False) -> SafeString:
    """With `comments`, each is drawn after the paragraph that it was written in."""
    shown, env = without_comments(text), {"draw_link": draw_link}
    waiting = [each for each in comments_in(text) if comments and each.text.strip()]
    asides = [(shown.count("\n", 0, at), words) for at, words in reversed(waiting)]
    tokens: list[Token] = []

    def add_asides(before: int) -> None:
        while asides and asides[-1][0] < before:
            words = mark_safe(_html(_parsed(asides.pop()[1]), env))
            aside = markup.draw("ui/prose/comment.html", words=words)
            tokens.append(Token("html_block", "", 0, content=aside))

    for token in _parsed(shown):
        if token.level == 0 and token.map and token.type != "inline":
            add_asides(token.map[0])
        tokens.append(token)
    add_asides(len(shown) + 1)
    return mark_safe(_CLEANER.clean(_html(tokens, env)))


def _html(tokens: Sequence[Token], env: dict[str, Any]) -> str:
    return str(_PROSE.renderer.render(tokens, _PROSE.options, env))


def _lines(text: str) -> Iterator[list[Token]]:
    """What is read on each line."""
    for block in _parsed(text):
        if block.type in ("fence", "code_block"):
            yield from ([Token("text", "", 0, content=line)] for line in block.content.splitlines())
        line: list[Token] = []
        for token in block.children or ():
            if token.type in ("softbreak", "hardbreak"):
                yield line
                line = []
            elif token.type in ("text", "code_inline", "named"):
                line.append(token)
        yield line


def _words(line: list[Token]) -> str:
    return " ".join("".join(token.content for token in line).split())


def plain_lines(text: str) -> list[str]:
    """Its words without their markup. Take any comments out first."""
    if _ONLY_WORDS.fullmatch(text):
        return [text]
    return list(filter(None, map(_words, _lines(text))))


def links_in(text: str) -> Iterator[tuple[Link, str]]:
    """Each link, with the words of its line. Take any comments out first."""
    for line in _lines(text) if "[[" in text else ():
        words = _words(line)
        yield from ((token.meta["link"], words) for token in line if token.type == "named")


def as_one_line(text: str) -> str:
    """What everyone may read of it, for the log."""
    return " · ".join(plain_lines(without_comments(text)))
