"""A live page without a browser. It does with its stream what live.js does."""

import asyncio
import gzip
import json
import random
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bench.wire import Line, Reply

RETRY_AFTER = (0.5, 1.5, 3, 5, 5, 5)  # the browser's pauses, and then a person tapping again
CUT_OFF = (OSError, asyncio.IncompleteReadError)
PATIENCE = 120


async def send(
    port: int, method: str, path: str, cookie: str, key: str = "", body: str = ""
) -> tuple[Reply, int]:
    """The reply, whatever its status, and how often the request had to be sent again."""
    for retries, pause in enumerate(RETRY_AFTER):
        with suppress(*CUT_OFF):
            line = await Line.open(port)
            with closing(line.writer):
                async with asyncio.timeout(PATIENCE):
                    status, headers = await line.ask(method, path, cookie, key, body)
                    content = await line.reader.readexactly(int(headers.get("content-length", 0)))
            if headers.get("content-encoding") == "gzip":
                content = gzip.decompress(content)
            return Reply(status, headers, content), retries
        await asyncio.sleep(pause)
    raise RuntimeError(f"{method} {path} was never answered")


async def load(port: int, path: str, cookie: str) -> str:
    reply, _ = await send(port, "GET", path, cookie)
    if reply.status != 200:
        raise RuntimeError(f"GET {path} answered {reply.status}")
    return reply.body.decode()


class Tab:
    """It keeps its updates, and applies them only when asked, so as not to slow the server."""

    def __init__(self, port: int, path: str, cookie: str) -> None:
        self.port, self.path, self.cookie = port, path, cookie
        self.resumed = 0
        self.updates: list[dict[str, Any]] = []

    async def reload(self) -> None:
        self.html, self.updates = await load(self.port, self.path, self.cookie), []
        screen = _one(LexborHTMLParser(self.html), "#screen").attributes
        self.stream, self.stamp = screen["data-stream"], screen["data-stamp"]
        self.cursor = int(screen["data-seq"] or 0)

    async def follow(self) -> None:
        while True:
            try:
                await self._listen()
            except CUT_OFF:
                self.resumed += 1
                await asyncio.sleep(random.uniform(1, 2.5))

    async def _listen(self) -> None:
        line, stream = await Line.open(self.port), self.stream
        with closing(line.writer):
            address = f"{stream}&after={self.cursor}&stamp={self.stamp}"
            if (status := (await line.ask("GET", address, self.cookie))[0]) != 200:
                raise RuntimeError(f"{stream} answered {status}")
            async for update in _updates(line.reader):
                if update["seq"] <= self.cursor:
                    continue
                if update.get("stale"):
                    await self.reload()
                else:
                    self.updates.append(update)
                    self.cursor, self.stamp = update["seq"], update.get("stamp", self.stamp)
                if self.stream != stream:
                    return

    async def difference(self) -> str:
        """The first tag in which it differs from a reload, if any."""
        live = LexborHTMLParser(self.html)
        for update in self.updates:
            _apply(live, update)
        reloaded = LexborHTMLParser(await load(self.port, self.path, self.cookie))
        pairs = zip([*_shape(live), "the end"], [*_shape(reloaded), "the end"], strict=False)
        return next((f"{self.path} has <{a}, a reload <{b}" for a, b in pairs if a != b), "")


async def _updates(reader: asyncio.StreamReader) -> AsyncIterator[dict[str, Any]]:
    pending = b""
    sent: dict[str, dict[str, str]] = {"fragments": {}, "entries": {}}
    while size := int(await reader.readuntil(b"\r\n"), 16):
        pending += (await reader.readexactly(size + 2))[:-2]
        *events, pending = pending.split(b"\n\n")
        for event in events:
            head, _, data = event.partition(b"data: ")
            if b"event: update" in head:
                yield whole(json.loads(data), sent)
    raise ConnectionResetError("The server ended the stream.")


def whole(update: dict[str, Any], sent: dict[str, dict[str, str]]) -> dict[str, Any]:
    """A stream only names what it has sent before."""
    for kind, parts in sent.items():
        parts.update(update.get(kind, {}))
    for name in update.get("same", ()):
        kind = "entries" if isinstance(name, int) else "fragments"
        update[kind][str(name)] = sent[kind][str(name)]
    return update


def _one(page: LexborHTMLParser, selector: str) -> LexborNode:
    return page.css(selector)[0]


def _apply(page: LexborHTMLParser, update: dict[str, Any]) -> None:
    for name, html in update.get("fragments", {}).items():
        for element in page.css(f"#{name}"):
            element.replace_with(_one(LexborHTMLParser(html), "body > *"))
    if arrived := update.get("entries"):
        feed = _one(page, "#feed")
        entries = {int(str(each.id).split("-")[1]): each.html for each in page.css("#feed > *")}
        entries |= {int(seq): html for seq, html in arrived.items()}
        newest = sorted(entries, reverse=True)[: int(feed.attributes["data-length"] or 0)]
        feed.inner_html = "".join(entries[seq] or "" for seq in newest)


def _shape(page: LexborHTMLParser) -> list[str]:
    html = "".join(part.inner_html or "" for part in page.css("#bar, #screen"))
    return [" ".join(tag.split()) for tag in html.split("<")]
