"""The ASGI application: Django as WSGI, with the hub taking over the responses that are streams.

Streaming from inside Django would hold a thread and a database connection for each screen.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.urls import reverse

from campaigns.live.updates import WATCHER_KEY, Watcher
from tableside.live.hub import HEARTBEAT_SECONDS, Hub, Stream
from tableside.porting.campaign import sizes
from tableside.porting.files import MAX_UNPACKED, MB

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
MAX_UPLOAD = MAX_UNPACKED + MB
PING = b"event: ping\ndata: \n\n"
TRIAL_STREAM = "/healthz/stream"


class Application:
    def __init__(self, wsgi: Any) -> None:
        self.django: Any = WSGIMiddleware(wsgi, workers=settings.REQUEST_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        if scope["path"] == TRIAL_STREAM:
            await _trial_stream(receive, send)
            return
        if problem := _too_large(scope):
            await send(
                {
                    "type": "http.response.start",
                    "status": 413,
                    "headers": [(b"connection", b"close")],
                }
            )
            await send({"type": "http.response.body", "body": f"{problem}\n".encode()})
            return
        watchers: list[Watcher] = []
        scope[WATCHER_KEY] = watchers

        async def unless_handed_off(message: Message) -> None:
            if not watchers:
                await send(message)

        if (read := await read_small_body(scope, receive)) is None:
            return
        await self.django(scope, read, unless_handed_off)
        if watchers:
            await self._stream(watchers[0], receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub = Hub()
        if threading.current_thread() is threading.main_thread():
            for stop in (signal.SIGINT, signal.SIGTERM):
                self._close_streams_on(stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.hub.close()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams_on(self, stop: signal.Signals) -> None:
        """The server waits for open responses before it stops, and streams never end."""
        loop, previous = asyncio.get_running_loop(), signal.getsignal(stop)

        def handler(*args: Any) -> None:
            loop.call_soon_threadsafe(self.hub.close)
            if callable(previous):
                previous(*args)

        signal.signal(stop, handler)

    async def _stream(self, watcher: Watcher, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
        stream = self.hub.subscribe(watcher)
        writing = asyncio.create_task(self._write(stream, send))
        try:
            # The server also reports a disconnect once the response is complete.
            while (await receive())["type"] != "http.disconnect":
                pass
        finally:
            writing.cancel()
            self.hub.unsubscribe(stream)

    async def _write(self, stream: Stream, send: Send) -> None:
        await send({"type": "http.response.body", "body": PING, "more_body": True})
        while not stream.ended and not self.hub.closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await stream.ready.wait()
            stream.ready.clear()
            if stream.ended or self.hub.closing:
                break
            update, presence, stream.presence = stream.update, stream.presence, b""
            chunk = update + presence or PING
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
            if update:
                self.hub.drained(stream)
        await send(
            {
                "type": "http.response.body",
                "body": b"event: ended\ndata: \n\n" if stream.ended else b"",
            }
        )


async def _trial_stream(receive: Receive, send: Send) -> None:
    """One ping, and then silence. A proxy that buffers shows itself by holding the ping back."""
    await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
    await send({"type": "http.response.body", "body": PING, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            while (await receive())["type"] != "http.disconnect":
                pass
    await send({"type": "http.response.body"})


def _too_large(scope: Message) -> str:
    if _length(scope) <= MAX_UPLOAD:
        return ""
    if scope["path"] != reverse("import-campaign"):
        return "An upload can be at most 200 MB."
    return str(sizes.too_large()) if _length(scope) > sizes.most_bytes() + MB else ""


def _length(scope: Message) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


async def read_small_body(scope: Message, receive: Receive) -> Receive | None:
    """Wait here for a form's body, so that a phone on a bad line holds none of the few threads.

    Returns what to read the request from, or None if the sender went away.
    """
    if not 0 < _length(scope) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return receive
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        more = message.get("more_body", False)

    async def whole() -> Message:
        return {"type": "http.request", "body": bytes(body)}

    return whole
