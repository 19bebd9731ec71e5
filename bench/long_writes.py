"""The largest imports, and their undoing, as a GM's browser sends them."""

import asyncio
import gzip
import os
import re
import sys
import tempfile
import zipfile
from functools import cache
from io import BytesIO

from bench.measures import Seeded
from bench.wire import Line, multipart


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@cache
def history() -> bytes:
    """1,000 sessions by 10 PCs."""
    rows = (f"{number}{',1' * 10}" for number in range(1, 1001))
    return "\n".join(["Session,Ash,Bex,Cob,Dun,Elm,Fen,Gil,Hob,Ivo,Jun", *rows]).encode()


@cache
def pack() -> bytes:
    """5,000 talents and monsters."""
    files = {}
    for number in range(5000):
        shelf, kind = ("items", "talent") if number % 2 else ("actors", "monster")
        fields = f"_id: n{number}\nname: Thing {number}\ntype: {kind}\n_key: '!{shelf}!n{number}'"
        files[f"src/packs/{kind}s/{number}.yml"] = fields.encode()
    return _zipped(files)


def _cut_short(export: bytes) -> bytes:
    with zipfile.ZipFile(BytesIO(export)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return _zipped(files | {"log.jsonl": files["log.jsonl"][:-20]})


class GM:
    def __init__(self, port: int, table: Seeded) -> None:
        self.port, self.table = port, table
        self.home, self.cookie = f"/c/{table['id']}", table["cookies"][0]

    async def send(self, path: str, file: bytes, **fields: str) -> str:
        kind, body = multipart({"file": file}, **fields)
        async with Line.opened(self.port) as line:
            line.begin("POST", path, self.cookie, kind=kind, length=len(body))
            line.writer.write(body)
            status, headers = await line.head()
            if status >= 300:
                raise RuntimeError(f"{path} answered {status}")
            page = await line.body(headers)
        return (
            gzip.decompress(page) if headers.get("content-encoding") == "gzip" else page
        ).decode()

    async def act(self, path: str, body: str = "") -> int:
        async with Line.opened(self.port) as line:
            reply = await line.request("POST", f"{self.home}/{path}", self.cookie, body=body)
        return int(reply.headers.get("tableside-seq", 0))

    async def begin_afresh(self) -> None:
        """Undo the import of an earlier round, and note which entry the next will be."""
        if "imported" not in self.table:
            await self.act("sessions/end")
        else:
            await self.act(f"log/{self.table['imported']}/undo")
        pitch = f"edit/campaign/{self.table['id']}/pitch"
        self.table["imported"] = 1 + await self.act(pitch, f"value={os.urandom(4).hex()}")

    async def import_xp(self) -> None:
        await self.begin_afresh()
        preview = await self.send(f"{self.home}/ledger/import", history())
        [seen] = re.findall(r'name="seen"\s+value="(\w+)"', preview)
        await self.send(f"{self.home}/ledger/import", history(), seen=seen)

    async def load_pack(self) -> None:
        await self.begin_afresh()
        await self.send(f"{self.home}/settings/pack", pack())

    async def undo_and_put_back(self) -> None:
        undone = await self.act(f"log/{self.table['imported']}/undo")
        self.table["imported"] = await self.act(f"log/{undone}/undo")
        await asyncio.sleep(2)  # as quickly as a person could ask again

    async def search(self) -> None:
        """The first search after an import has all of it to index."""
        await self.undo_and_put_back()
        async with Line.opened(self.port) as line:
            await line.request("GET", f"{self.home}/journal/?q=thing", self.cookie)

    async def import_cut_short(self, other: "GM") -> None:
        async with Line.opened(self.port) as line:
            export = await line.request("GET", f"{other.home}/export", other.cookie)
        file = await asyncio.to_thread(_cut_short, export.body)
        if "breaks off" not in await self.send("/campaigns/import/", file):
            raise RuntimeError("A file that was cut short was not refused as such")


async def back_up() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ("-m", "tableside", "backup", f"{folder}/backup.sqlite3")
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdout=asyncio.subprocess.DEVNULL
        )
        if await process.wait():
            raise RuntimeError("The backup failed")
