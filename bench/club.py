"""A club's night: every table plays at once on two workers, and one worker is killed."""

import asyncio
import random
import re
import secrets
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

import psutil
import psycopg

from bench.measures import STATS, Seeded, row
from bench.tabs import PATIENCE, Tab, load, send

Result = TypeVar("Result")
SEQUENCES_A_SECOND = 8  # in the whole club. Each is about two taps.
LOST_ANSWERS = 0.05  # few taps are under way at the kill, so some more lose their answer
AT_ONCE = 8


class Tap(NamedTuple):
    campaign: int
    key: str
    path: str
    status: int
    seq: int  # of its last entry, or 0 if it changed nothing
    retries: int


class Night:
    """One table. Seat 0 is the GM's."""

    def __init__(self, port: int, seeded: Seeded) -> None:
        self.port, self.id, self.cookies = port, seeded["id"], seeded["cookies"]
        self.root, self.chance = f"/c/{self.id}", random.Random(self.id)
        self.pcs = dict(enumerate(seeded["characters"], 1))
        self.tabs = [
            Tab(port, f"{self.root}/{'table' if seat else 'gm'}/", cookie)
            for seat, cookie in enumerate(self.cookies)
        ]
        self.taps: list[Tap] = []

    async def tap(self, seat: int, path: str, **fields: object) -> int:
        key = secrets.token_hex(8)
        request = ("POST", f"{self.root}/{path}", self.cookies[seat], key, urlencode(fields))
        retries = 0
        if self.chance.random() < LOST_ANSWERS:
            retries = 1 + (await send(self.port, *request))[1]
        reply, more = await send(self.port, *request)
        seq = int(reply.headers.get("tableside-seq", 0))
        self.taps.append(Tap(self.id, key, path, reply.status, seq, retries + more))
        return seq

    async def play(self, until: float, pause: float) -> None:
        sequences = (self.fight, self.roll, self.harm, self.write, self.scene, self.look)
        while time.monotonic() + (wait := self.chance.uniform(0, 2 * pause)) < until:
            await asyncio.sleep(wait)
            [sequence] = self.chance.choices(sequences, (5, 5, 3, 3, 1, 3))
            await sequence(*self.chance.choice(list(self.pcs.items())))

    async def fight(self, seat: int, pc: int) -> None:
        if not (pools := await self._pools()):
            await self.tap(0, "pools/add", text="8d | Ogre")
            pools = await self._pools()
        for pool in pools[:1]:
            await self.tap(seat, f"characters/{pc}/roll/{self.chance.choice(STATS)}", pool=pool)
        await self.tap(0, f"characters/{pc}/mark/{self.chance.choice(STATS)}")

    async def _pools(self) -> list[str]:
        page = await load(self.port, f"{self.root}/gm/", self.cookies[0])
        return re.findall(r"/pools/(\d+)/roll", page)

    async def roll(self, seat: int, pc: int) -> None:
        """Two players roll at the same moment, and the GM may void one."""
        other = seat % len(self.pcs) + 1
        seq, _ = await asyncio.gather(
            self.tap(seat, f"characters/{pc}/roll/{self.chance.choice(STATS)}"),
            self.tap(other, f"characters/{self.pcs[other]}/roll/{self.chance.choice(STATS)}"),
        )
        await self._maybe_undo(0, seq)

    async def harm(self, seat: int, pc: int) -> None:
        await self._maybe_undo(0, await self.tap(0, f"characters/{pc}/harm/bloodied"))
        if self.chance.random() < 0.5:
            await self.tap(0, "rest")

    async def write(self, seat: int, pc: int) -> None:
        note = f"We owe the ferryman {self.chance.randrange(1000)}."
        await self.tap(seat, f"edit/character/{pc}/notes", value=note)
        step = self.chance.choice(("more", "less"))
        await self._maybe_undo(seat, await self.tap(seat, f"{step}/character/{pc}/spark"))

    async def scene(self, seat: int, pc: int) -> None:
        await self.tap(0, "scenes/improvise", name="The ford")
        await self.tap(0, "scenes/add", text="6d | Troll")
        await self.fight(seat, pc)
        await self.tap(0, "scenes/finish")

    async def look(self, seat: int, pc: int) -> None:
        page = self.chance.choice((f"characters/{pc}/", "ledger/", "table/", "history/"))
        await load(self.port, f"{self.root}/{page}", self.cookies[seat])

    async def _maybe_undo(self, seat: int, seq: int) -> None:
        if seq and self.chance.random() < 0.3:
            await self.tap(seat, f"log/{seq}/undo")


async def _in_turns(work: Iterable[Awaitable[Result]]) -> list[Result]:
    turns = asyncio.Semaphore(AT_ONCE)

    async def one(each: Awaitable[Result]) -> Result:
        async with turns:
            return await each

    return await asyncio.gather(*map(one, work))


def _workers(server: psutil.Process) -> list[psutil.Process]:
    return [each for each in server.children() if "spawn_main" in " ".join(each.cmdline())]


async def _kill_a_worker(server: psutil.Process, after: float) -> None:
    """The one with most connections. The server starts another by itself."""
    await asyncio.sleep(after)
    victim = max(_workers(server), key=lambda worker: worker.num_fds())
    victim.kill()
    async with asyncio.timeout(PATIENCE):
        while victim.is_running() or len(_workers(server)) < 2:
            await asyncio.sleep(0.5)


async def _caught_up(nights: list[Night], seqs: dict[int, int]) -> None:
    """A screen that never gets there is then found to differ from its reload."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while any(tab.cursor < seqs[night.id] for night in nights for tab in night.tabs):
                await asyncio.sleep(0.5)


def _faults(taps: list[Tap], database: str) -> dict[str, list[object]]:
    """The entries of one run of an action share their time, so two times mean two runs."""
    runs = defaultdict(list)
    with psycopg.connect(database) as connection:
        for campaign, key, seq in connection.execute(
            "SELECT campaign_id, request_key, max(seq) FROM campaigns_entry"
            " WHERE request_key != '' GROUP BY campaign_id, request_key, at"
        ):
            runs[campaign, key].append(seq)
    logged = {tap: runs[tap.campaign, tap.key] for tap in taps}
    return {
        "acknowledged and lost": [tap for tap in taps if tap.seq and tap.seq not in logged[tap]],
        "doubled": [tap for tap in taps if len(logged[tap]) > 1],
        "refused, though they counted": [tap for tap in taps if tap.status >= 400 and logged[tap]],
        "answered with an error": [tap for tap in taps if tap.status >= 500],
    }


def _kinds_never_played(taps: list[Tap]) -> list[object]:
    """If a route or a field moves, its taps are all refused, and the night would prove little."""
    kinds = [(re.sub(r"\d+|" + "|".join(STATS), "…", tap.path), tap) for tap in taps]
    tried, counted = Counter(kind for kind, _ in kinds), {kind for kind, tap in kinds if tap.seq}
    return [kind for kind in tried if tried[kind] >= 10 and kind not in counted]


async def night(
    port: int, server: psutil.Process, seeded: Seeded, database: str, seconds: int
) -> None:
    nights = [Night(port, table) for table in seeded["tables"]]
    tabs = [tab for each in nights for tab in each.tabs]
    await _in_turns(tab.reload() for tab in tabs)
    async with asyncio.TaskGroup() as group:
        streams = [group.create_task(tab.follow()) for tab in tabs]
        until, pause = time.monotonic() + seconds, len(nights) / SEQUENCES_A_SECOND
        await asyncio.gather(
            _kill_a_worker(server, seconds / 3), *(each.play(until, pause) for each in nights)
        )
        with psycopg.connect(database) as connection:
            rows = connection.execute("SELECT id, seq FROM campaigns_campaign")
            seqs: dict[int, int] = dict(rows.fetchall())
        await _caught_up(nights, seqs)
        for stream in streams:
            stream.cancel()
    taps = [tap for each in nights for tap in each.taps]
    differences = await _in_turns(tab.difference() for tab in tabs)
    row(
        f"A club's night: {len(nights)} tables for {seconds} s, and a worker killed",
        f"{len(taps)} taps",
        result=f"{sum(tap.status >= 400 for tap in taps)} refused,"
        f" {sum(tap.retries > 0 for tap in taps)} sent again,"
        f" {sum(tab.resumed > 0 for tab in tabs)} streams resumed,"
        f" {sum(len(tab.updates) for tab in tabs)} updates compared",
    )
    faults = {f"Taps {what}": found for what, found in _faults(taps, database).items()}
    faults["Kinds of tap that never counted"] = _kinds_never_played(taps)
    faults[f"Of {len(tabs)} screens, those unlike a reload"] = [*filter(None, differences)]
    for name, found in faults.items():
        row(name, str(len(found)), target="0")
        for each in found[:3]:
            print(f"{name}: {each}", file=sys.stderr)
    if any(faults.values()):
        raise SystemExit("The club's night went wrong.")
