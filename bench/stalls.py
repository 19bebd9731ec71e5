"""A roll at one table, while others do the worst that ordinary people do."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from io import BytesIO

import psutil
from PIL import Image

from bench import long_writes
from bench.measures import PATIENCE, Seeded, Table, p95, row
from bench.wire import Line, multipart

SECONDS = 4  # of each case that has no end of its own
BEAT = 0.2  # between rolls
FEWEST_ROLLS = 20
MOST_WAITING = 10  # or a machine too slow for the beat would never finish
MB = 2**20


@dataclass
class Others:
    """Everyone who isn't at the table that is timed."""

    port: int
    seeded: Seeded

    def gms(self) -> list[Seeded]:
        return list(self.seeded["tables"][:6])

    def gm(self, number: int) -> long_writes.GM:
        return long_writes.GM(self.port, self.gms()[number])

    async def six_asking(self, method: str, path: str, body: str = "") -> None:
        """The long campaign's six people each ask again as soon as they are answered."""
        until = time.perf_counter() + SECONDS

        async def ask(cookie: str) -> None:
            async with Line.opened(self.port) as line:
                while time.perf_counter() < until:
                    await line.request(method, path, cookie, body=body)

        await asyncio.gather(*map(ask, self.seeded["old"]["cookies"]))

    async def send_picture(
        self, table: Seeded, picture: bytes, seconds: float = 0, stall: bool = False
    ) -> None:
        kind, body = multipart({"image": picture})
        path, step = f"/c/{table['id']}/picture/campaign/{table['id']}", len(body) // 40 + 1
        async with Line.opened(self.port) as line:
            line.begin("POST", path, table["cookies"][0], kind=kind, length=len(body))
            for at in range(0, len(body) // 2 if stall else len(body), step):
                line.writer.write(body[at : at + step])
                await asyncio.sleep(seconds / 40)
            if stall:
                await asyncio.sleep(SECONDS)
            elif (status := (await line.head())[0]) != 204:
                raise RuntimeError(f"A picture was answered with {status}")


def _png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


@cache
def photo() -> bytes:
    """8 MB, as noise doesn't compress."""
    return _png(Image.frombytes("RGB", (1650, 1650), os.urandom(3 * 1650 * 1650)))


@cache
def largest() -> bytes:
    return _png(Image.new("RGBA", (7000, 7000), "teal"))


async def idle(others: Others) -> None:
    await asyncio.sleep(1)


async def slow_uploads(others: Others) -> None:
    await asyncio.gather(*(others.send_picture(gm, photo(), SECONDS) for gm in others.gms()))


async def stalled_uploads(others: Others) -> None:
    await asyncio.gather(*(others.send_picture(gm, photo(), stall=True) for gm in others.gms()))


async def one_picture(others: Others) -> None:
    await others.send_picture(others.gms()[0], largest())


async def six_pictures(others: Others) -> None:
    await asyncio.gather(*(others.send_picture(gm, largest()) for gm in others.gms()))


async def unread_exports(others: Others) -> None:
    async def begin(table: Seeded) -> None:
        async with Line.opened(others.port) as line:
            line.writer.transport.pause_reading()  # type: ignore[attr-defined]
            line.begin("GET", f"/c/{table['id']}/export", table["cookies"][0])
            await asyncio.sleep(SECONDS)

    # Each has a picture by now. Reading one more to its end waits for the others to be made.
    await asyncio.gather(*map(begin, others.gms()))
    await export(others, "bare")


async def export(others: Others, campaign: str = "old") -> None:
    table = others.seeded[campaign]
    async with Line.opened(others.port) as line:
        await line.request("GET", f"/c/{table['id']}/export", table["cookies"][0])


async def searches(others: Others) -> None:
    await others.six_asking("GET", f"/c/{others.seeded['old']['id']}/journal/?q=spark")


async def pages(others: Others) -> None:
    await others.six_asking("GET", f"/c/{others.seeded['old']['id']}/ledger/")


async def passwords(others: Others) -> None:
    async def mistype(name: str) -> None:
        async with Line.opened(others.port) as line:
            await line.request("POST", "/accounts/login/", "", body=f"login={name}&password=b")

    await asyncio.gather(*(mistype(os.urandom(4).hex()) for _ in range(6)))


async def damaged_import(others: Others) -> None:
    host, old = (long_writes.GM(others.port, others.seeded[each]) for each in ("bare", "old"))
    await host.import_cut_short(old)


Case = Callable[[Others], Awaitable[None]]
CASES: dict[str, Case] = {
    "one PNG of 49 megapixels is read": one_picture,
    "six of them are read": six_pictures,
    "six uploads of 8 MB arrive slowly": slow_uploads,
    "six uploads stall": stalled_uploads,
    "six downloads go unread": unread_exports,
    "the long campaign is exported": export,
    "six people search the long campaign": searches,
    "six people keep loading its ledger": pages,
    "six passwords are checked": passwords,
    "XP for 1,000 sessions by 10 PCs is imported": lambda others: others.gm(0).import_xp(),
    "that XP is undone and put back": lambda others: others.gm(0).undo_and_put_back(),
    "a pack of 5,000 things is loaded": lambda others: others.gm(1).load_pack(),
    "that pack is undone and put back": lambda others: others.gm(1).undo_and_put_back(),
    "that pack is indexed for a first search": lambda others: others.gm(1).search(),
    "the long campaign is imported, found cut short, and erased": damaged_import,
    "everything is backed up": lambda others: long_writes.back_up(),
}


@dataclass
class Outcome:
    p95: float
    errors: int
    peak: int


async def during(case: Case, others: Others, table: Table, server: psutil.Process) -> Outcome:
    """Roll on the clock until the case is over, so that a freeze counts for each roll it holds up.

    A case that is over too soon to judge is played again.
    """
    errors = peak = 0

    async def watch_memory() -> None:
        nonlocal peak
        while True:
            peak = max(peak, server.memory_info().rss)
            await asyncio.sleep(0.02)

    async def roll() -> float:
        nonlocal errors
        began = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE), Line.opened(others.port) as line:
                return await table.roll(line)
        except (RuntimeError, OSError, EOFError):
            errors += 1
            return time.perf_counter() - began

    async def play() -> None:
        while len(rolls) < FEWEST_ROLLS:
            await case(others)

    rolls: list[asyncio.Task[float]] = []
    watching, playing = asyncio.create_task(watch_memory()), asyncio.create_task(play())
    while not playing.done():
        if sum(not each.done() for each in rolls) < MOST_WAITING:
            rolls.append(asyncio.create_task(roll()))
        await asyncio.wait([playing], timeout=BEAT)
    await playing
    watching.cancel()
    return Outcome(p95(await asyncio.gather(*rolls)), errors, peak)


async def measure(port: int, server: psutil.Process, seeded: Seeded) -> None:
    others, table = Others(port, seeded), await Table(port, seeded["young"]).sit()
    photo(), largest(), long_writes.pack()
    async with Line.opened(port) as line:
        for _ in range(5):  # the first rolls compile templates
            await table.roll(line)
    alone, outcomes = await during(idle, others, table, server), {}
    for name, case in CASES.items():
        outcomes[case] = got = await during(case, others, table, server)
        row(
            f"A roll, p95, while {name}",
            f"{got.p95:.0f} ms",
            f"{alone.p95:.0f} ms",
            f"{got.p95 / alone.p95:.1f}x, {got.errors} errors",
            "10x, no error",
        )
    one, six = outcomes[one_picture].peak, outcomes[six_pictures].peak
    row(
        "Peak memory with six such PNGs, beside one",
        f"{six / MB:.0f} MB",
        f"{one / MB:.0f} MB",
        f"{six / one:.2f}x",
        "1x, 500 MB",
    )
    table.leave()
