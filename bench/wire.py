"""A client light enough to share two cores with the server that it measures. Loopback only."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple

CSRF = "a" * 32
FORM = "application/x-www-form-urlencoded"


def multipart(files: Mapping[str, bytes], **fields: str) -> tuple[str, bytes]:
    """A form with files: its content type, and its body."""
    edge = "b" * 32
    parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
    parts += [(f'name="{name}"; filename="{name}"', content) for name, content in files.items()]
    body = b"".join(
        f"--{edge}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + content + b"\r\n"
        for names, content in parts
    )
    return f"multipart/form-data; boundary={edge}", body + f"--{edge}--\r\n".encode()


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

    @classmethod
    @asynccontextmanager
    async def opened(cls, port: int) -> AsyncIterator["Line"]:
        line = await cls.open(port)
        try:
            yield line
        finally:
            line.writer.transport.abort()

    def begin(
        self, method: str, path: str, cookie: str, key: str = "", kind: str = FORM, length: int = 0
    ) -> None:
        """Send a request up to its body."""
        lines = [
            f"{method} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Cookie: {cookie}; csrftoken={CSRF}",
            f"X-CSRFToken: {CSRF}",
            f"Request-Key: {key}",
            "Accept-Encoding: gzip",
            f"Content-Type: {kind}",
            f"Content-Length: {length}",
        ]
        self.writer.write("\r\n".join([*lines, "", ""]).encode())

    async def ask(
        self, method: str, path: str, cookie: str, key: str = "", body: str = ""
    ) -> tuple[int, dict[str, str]]:
        self.begin(method, path, cookie, key, length=len(body))
        self.writer.write(body.encode())
        return await self.head()

    async def head(self) -> tuple[int, dict[str, str]]:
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
        return Reply(status, headers, await self.body(headers))

    async def body(self, headers: Mapping[str, str]) -> bytes:
        if "transfer-encoding" not in headers:
            return await self.reader.readexactly(int(headers.get("content-length", 0)))
        chunks = []
        while size := int(await self.reader.readline(), 16):
            chunks.append((await self.reader.readexactly(size + 2))[:-2])
        await self.reader.readline()
        return b"".join(chunks)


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
