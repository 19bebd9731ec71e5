"""The ASGI application: Django as WSGI, with the hub taking over the responses that are streams.

Streaming from inside Django would hold a thread and a database connection for each screen.
"""

import asyncio
import signal
import threading
from contextlib import suppress
from typing import Any

from campaigns.live.updates import WATCHER_KEY, Watcher
from tableside.live.hub import HEARTBEAT_SECONDS, Hub, Stream
from tableside.serving import lifetime
from tableside.serving.messages import Message, Receive, Send
from tableside.serving.threads import InThreads

STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
PING = b"event: ping\ndata: \n\n"
TRIAL_STREAM = "/healthz/stream"


class Application:
    def __init__(self, wsgi: Any) -> None:
        self.django = InThreads(wsgi)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        if scope["path"] == TRIAL_STREAM:
            await _trial_stream(receive, send)
            return
        watchers: list[Watcher] = []
        scope[WATCHER_KEY] = watchers

        async def unless_handed_off(message: Message) -> None:
            if not watchers:
                await send(message)

        await self.django(scope, receive, unless_handed_off)
        if watchers:
            await self._stream(watchers[0], receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub = Hub()
        if threading.current_thread() is threading.main_thread():
            lifetime.begin()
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
