"""A reply, made by a thread at its own pace and sent by the loop at the reader's."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator, Iterable
from io import BufferedReader
from typing import IO, Any

from django.http import HttpResponse

from tableside.serving.messages import Message, Send
from tableside.serving.spools import NoRoom, Spool

CHUNK = 64 * 1024
SILENCE_SECONDS = 60

# Bytes in hand, a stretch of the spool, or a file of its own.
Piece = bytes | range | IO[bytes]


class Reply:
    def __init__(self, spool: Spool) -> None:
        self._spool, self._loop = spool, asyncio.get_running_loop()
        self._pieces: asyncio.Queue[Piece | None] = asyncio.Queue()
        self._head: Message = {}
        self._last = b""
        self._failed = self._unwanted = False
        self._in_hand = threading.Semaphore()

    def make(self, wsgi: Any, environ: Any) -> None:
        """In a thread. Closing the response gives back that thread's database connection."""
        response = wsgi(environ, self._start)
        try:
            if isinstance(response, HttpResponse):
                self._last = response.content
            elif isinstance(file := getattr(response, "file_to_stream", None), BufferedReader):
                os.lseek(copy := os.dup(file.fileno()), file.tell(), os.SEEK_SET)
                self._put(os.fdopen(copy, "rb"))
            else:
                self._spool_all(response)
        finally:
            response.close()

    def end(self, making: asyncio.Future[None]) -> None:
        self._failed = making.cancelled() or making.exception() is not None
        self._pieces.put_nowait(None)

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self._head = {
            "type": "http.response.start",
            "status": int(status[:3]),
            "headers": [
                (name.lower().encode("latin1"), value.strip().encode("latin1"))
                for name, value in headers
            ],
        }

    def _spool_all(self, chunks: Iterable[bytes]) -> None:
        has_room = True
        for chunk in chunks:
            if self._unwanted:
                return
            if has_room := has_room and self._spooled(chunk):
                continue
            # An export matters most when the disk is full, so it then goes at the reader's pace.
            self._in_hand.acquire()
            self._put(chunk)

    def _spooled(self, chunk: bytes) -> bool:
        try:
            self._spool.append(chunk)
        except NoRoom:
            return False
        self._put(range(self._spool.size - len(chunk), self._spool.size))
        return True

    def _put(self, piece: Piece) -> None:
        self._loop.call_soon_threadsafe(self._pieces.put_nowait, piece)

    async def send(self, send: Send) -> None:
        """A reply that fails, or whose reader stalls, is left unfinished, so they can tell."""

        async def within_time(message: Message) -> None:
            async with asyncio.timeout(SILENCE_SECONDS):
                await send(message)

        try:
            piece = await self._pieces.get()
            if not self._head:
                return
            await within_time(self._head)
            while piece is not None:
                async for chunk in self._chunks(piece):
                    await within_time(
                        {"type": "http.response.body", "body": chunk, "more_body": True}
                    )
                piece = await self._pieces.get()
            if not self._failed:
                await within_time({"type": "http.response.body", "body": self._last})
        except TimeoutError:
            return
        finally:
            self._unwanted = True
            self._in_hand.release()

    async def _chunks(self, piece: Piece) -> AsyncIterator[bytes]:
        if isinstance(piece, bytes):
            yield piece
            self._in_hand.release()
        elif isinstance(piece, range):
            yield await asyncio.to_thread(self._spool.read, piece.start, len(piece))
        else:
            with piece:
                while chunk := await asyncio.to_thread(piece.read, CHUNK):
                    yield chunk
