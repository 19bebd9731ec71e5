"""A client light enough to share two cores with the server that it measures. Loopback only."""

import asyncio
import time
from collections.abc import Mapping
from typing import NamedTuple

CSRF = "a" * 32


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Line:
    """One kept-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> "Line":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**22))

    async def ask(
        self, method: str, path: str, cookie: str, key: str = "", body: str = ""
    ) -> tuple[int, dict[str, str]]:
        lines = [
            f"{method} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: {cookie}; csrftoken={CSRF}",
            f"X-CSRFToken: {CSRF}",
            f"Request-Key: {key}",
            "Accept-Encoding: gzip",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        self.writer.write("\r\n".join([*lines, "", body]).encode())
        status, *headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return int(status.split()[1]), {
            name.lower(): value for name, _, value in (each.partition(": ") for each in headers)
        }

    async def request(
        self, method: str, path: str, cookie: str, key: str = "", body: str = ""
    ) -> Reply:
        status, headers = await self.ask(method, path, cookie, key, body)
        if status >= 300:
            raise RuntimeError(f"{method} {path} answered {status}")
        return Reply(
            status, headers, await self.reader.readexactly(int(headers.get("content-length", 0)))
        )


class Screen:
    """An open stream. It notes when each update came, and how large it was."""

    def __init__(self, line: Line, after: int) -> None:
        self.line, self.seq = line, after
        self.arrivals: list[tuple[int, float, int]] = []
        self._moved = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, port: int, path: str, cookie: str, after: int) -> "Screen":
        line = await Line.open(port)
        status, _ = await line.ask("GET", f"{path}&after={after}", cookie)
        if status != 200:
            raise RuntimeError(f"{path} answered {status}")
        return cls(line, after)

    async def _read(self) -> None:
        while True:
            event = (await self.line.reader.readuntil(b"\n\n")).split(b"\r\n")[-1]
            if event.startswith(b"id: "):
                self.seq = int(event[4 : event.index(b"\n")])
                self.arrivals.append((self.seq, time.perf_counter(), len(event)))
                self._moved.set()

    async def reached(self, seq: int) -> float:
        """When it first held entry `seq`."""
        while self.seq < seq:
            self._moved.clear()
            await self._moved.wait()
        return min(at for held, at, _ in self.arrivals if held >= seq)

    def close(self) -> None:
        self._reading.cancel()
        self.line.writer.close()
