"""Each measure prints its figures as rows of a Markdown table."""

import asyncio
import random
import secrets
import statistics
import time
from itertools import count
from typing import Any

import psutil

from bench.wire import Line, Screen

Seeded = dict[str, Any]
STATS = ("brawn", "agility", "wits", "presence")
PATIENCE = 20


def row(measure: str, figure: str, baseline: str = "", result: str = "", target: str = "") -> None:
    print(f"| {measure} | {figure} | {baseline} | {result} | {target} |", flush=True)


def p95(times: list[float]) -> float:
    return 1000 * statistics.quantiles(times, n=20)[-1]


class Table:
    """A GM's screen and five players' tables, all streaming."""

    def __init__(self, port: int, seeded: Seeded) -> None:
        self.port, self.seeded, self.turns = port, seeded, count()
        self.screens: list[Screen] = []

    async def sit(self, screen: str = "") -> "Table":
        seeded = self.seeded
        views = ["gm", *(f"table&focus={pc}" for pc in seeded["characters"])]
        for view, cookie in zip(views, seeded["cookies"], strict=True):
            path = f"/c/{seeded['id']}/stream?screen={screen or view}"
            self.screens.append(
                await Screen.open(self.port, path, cookie, 0 if screen else seeded["seq"])
            )
        return self

    def leave(self) -> None:
        for screen in self.screens:
            screen.close()

    async def roll(self, line: Line) -> float:
        """Seconds from the request to its arrival at the last screen."""
        turn, seeded = next(self.turns), self.seeded
        path = (
            f"/c/{seeded['id']}/characters/{seeded['characters'][turn % 5]}/roll/{STATS[turn % 4]}"
        )
        began = time.perf_counter()
        reply = await line.request(
            "POST", path, seeded["cookies"][1 + turn % 5], secrets.token_hex(8)
        )
        seeded["seq"] = max(seeded["seq"], seq := int(reply.headers["tableside-seq"]))
        return await self._arrival(seq) - began

    async def costly_roll(self, line: Line) -> None:
        """One that spends spark and clears a mark, so that parts of the sheet are sent with it."""
        root, pc = f"/c/{self.seeded['id']}", self.seeded["characters"][0]
        for path, body in (
            (f"{root}/edit/character/{pc}/marks/brawn", "value=1"),
            (f"{root}/edit/character/{pc}/spark", "value=2"),
            (f"{root}/characters/{pc}/roll", "stat=brawn&spark=1"),
        ):
            reply = await line.request("POST", path, self.seeded["cookies"][1], body=body)
            await self._arrival(int(reply.headers["tableside-seq"]))

    async def push(self, line: Line) -> float:
        number, began = next(self.turns) + 1, time.perf_counter()
        await line.request("POST", f"/bare/{self.seeded['id']}/{number}", self.seeded["cookies"][1])
        return await self._arrival(number) - began

    async def _arrival(self, seq: int) -> float:
        async with asyncio.timeout(PATIENCE):
            return max([await screen.reached(seq) for screen in self.screens], default=0)


async def rolls(port: int, seeded: Seeded, rounds: int) -> None:
    real, bare, line = (
        await Table(port, seeded["young"]).sit(),
        await Table(port, seeded["bare"]).sit("bare"),
        await Line.open(port),
    )
    pairs = [(await real.roll(line), await bare.push(line)) for _ in range(rounds + 20)][20:]
    ours, base = (p95(list(times)) for times in zip(*pairs, strict=True))
    row(
        "Roll to the last of 6 screens, p95",
        f"{ours:.1f} ms",
        f"{base:.1f} ms",
        f"{ours / base:.1f}x",
        "3x",
    )
    largest = max(size for screen in real.screens for _, _, size in screen.arrivals[10:])
    row("One roll's update, largest", f"{largest / 1000:.1f} KB", target="6 KB")
    await real.costly_roll(line)
    largest = max(screen.arrivals[-1][2] for screen in real.screens)
    row("The same with spark spent and a mark cleared", f"{largest / 1000:.1f} KB", target="6 KB")
    real.leave()
    bare.leave()


async def _paced(port: int, tables: list[Table], seconds: int) -> tuple[list[float], int]:
    """20 rolls a second on the clock, whether or not earlier ones have been answered."""
    idle, chance, began = (
        [await Line.open(port) for _ in range(4)],
        random.Random(1),
        time.perf_counter(),
    )

    async def one(number: int) -> float:
        await asyncio.sleep(began + number / 20 - time.perf_counter())
        line = idle.pop() if idle else await Line.open(port)
        took = await chance.choice(tables).roll(line)
        idle.append(line)
        return took

    results = await asyncio.gather(*map(one, range(20 * seconds)), return_exceptions=True)
    times = [each for each in results if isinstance(each, float)]
    return times, len(results) - len(times)


async def many_tables(
    port: int, seeded: Seeded, server: psutil.Process, seconds: int
) -> list[Table]:
    first = await Table(port, seeded["tables"][0]).sit()
    alone, _ = await _paced(port, [first], max(1, seconds // 3))
    before, threads = server.memory_info().rss, server.num_threads()
    tables = [first] + [await Table(port, each).sit() for each in seeded["tables"][1:]]
    await asyncio.sleep(2)
    streams = 6 * (len(tables) - 1)
    row(
        "Memory for each 1,000 streams",
        f"{(server.memory_info().rss - before) / 2**20 * 1000 / streams:.0f} MB",
        target="30 MB",
    )
    row(f"Threads with {streams + 6} streams", str(server.num_threads()), str(threads))
    together, lost = await _paced(port, tables, seconds)
    measure = f"{len(tables)} tables, 20 rolls a second for {seconds} s"
    row(
        f"{measure}, p95",
        f"{p95(together):.1f} ms",
        f"{p95(alone):.1f} ms",
        f"{p95(together) / p95(alone):.1f}x",
        "2x",
    )
    row(f"{measure}, lost", str(lost), target="0")
    grown = (server.memory_info().rss - before) / 2**20 * 1000 / streams
    row("The same 1,000 streams after that play, with snapshots and drawings", f"{grown:.0f} MB")
    return tables


async def flat_out(port: int, tables: list[Table], seconds: int) -> list[float]:
    """Eight players roll again as soon as their last roll has reached all six screens."""
    until, chance = time.perf_counter() + seconds, random.Random(2)

    async def player() -> list[float]:
        line, times = await Line.open(port), []
        while time.perf_counter() < until:
            times.append(await chance.choice(tables).roll(line))
        return times

    return [took for each in await asyncio.gather(*(player() for _ in range(8))) for took in each]


async def highest_rate(
    port: int, tables: list[Table], processes: list[psutil.Process], seconds: int
) -> float:
    busy = -sum(sum(each.cpu_times()[:2]) for each in processes)
    times = await flat_out(port, tables, seconds)
    busy += sum(sum(each.cpu_times()[:2]) for each in processes)
    row(
        "Highest rate held",
        f"{len(times) / seconds:.0f} rolls a second",
        result=f"p95 {p95(times):.0f} ms, {busy / seconds:.1f} cores",
    )
    return len(times) / seconds
