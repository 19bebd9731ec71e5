"""Every page and tray, timed and weighed in the usual campaign and in the long one."""

import gzip
import re
import statistics
import time
from collections import defaultdict
from typing import NamedTuple

from bench.measures import Seeded, Table, row
from bench.wire import Line

AGES = ("young", "old")
# These hold the whole campaign, and are asked for once.
WHOLE = ("calendar-file", "chronicle", "export-campaign", "journal-markdown", "ledger-csv")
FLAT, SEARCH, LINEAR, OVER_BARE = 1.5, 2, 10, 6
IN_PLAY = {
    "Play": "table, player",
    "Sheet": "character, GM",
    "GM screen": "gm-screen, GM",
    "Ledger": "ledger, GM",
    "Home": "home, GM",
    "Prep": "scenes, GM",
    "Prepared things": "prep-list, GM",
}


class Growth(NamedTuple):
    name: str
    usual: float
    long: float
    unit: str

    @property
    def ratio(self) -> float:
        return self.long / self.usual

    def print(self, label: str) -> None:
        long, usual = (f"{each:.1f} {self.unit}" for each in (self.long, self.usual))
        row(f"{label}: {self.name}", long, usual, f"{self.ratio:.2f}x", f"{target(self.name)}x")


def target(name: str) -> float:
    if name.partition(",")[0] in WHOLE:
        return LINEAR
    return SEARCH if "q=" in name else FLAT


async def _load(line: Line, path: str, cookie: str) -> tuple[float, float]:
    """Its milliseconds, and its kilobytes before compression."""
    began = time.perf_counter()
    reply = await line.request("GET", path, cookie)
    took = time.perf_counter() - began
    is_packed = reply.headers.get("content-encoding") == "gzip"
    return 1000 * took, len(gzip.decompress(reply.body) if is_packed else reply.body) / 1000


async def growth(line: Line, seeded: Seeded, rounds: int) -> None:
    opened = {age: seeded[age]["addresses"]["opened"] for age in AGES}
    names = [name for name in opened["young"] if name in opened["old"]]
    times, sizes = [], []
    for name in names:
        loads = [
            [await _load(line, *opened[age][name]) for age in AGES]
            for _ in range(1 if target(name) == LINEAR else rounds)
        ]
        # The quickest load is the one that other work on the machine disturbed least.
        usual, long = (min(each) for each in zip(*loads, strict=True))
        times.append(Growth(name, usual[0], long[0], "ms"))
        sizes.append(Growth(name, max(usual[1], 0.1), max(long[1], 0.1), "KB"))
    for found in (times, sizes):
        for label, most in (("page or tray", FLAT), ("search", SEARCH), ("download", LINEAR)):
            alike = [each for each in found if target(each.name) == most]
            worst, *rest = sorted(alike, key=lambda each: -each.ratio)
            worst.print(f"Ten times the campaign, worst {label} of {len(alike)}")
            for each in rest:
                if each.ratio > most:
                    each.print("Also misses")
    shut = sorted({name for age in AGES for name in seeded[age]["addresses"]["shut"]})
    row("Not opened, for want of their game, talent or moment", ", ".join(shut))


async def over_bare(port: int, line: Line, seeded: Seeded, rounds: int) -> None:
    young, times = seeded["young"], defaultdict(list)
    asked = {label: young["addresses"]["opened"][name] for label, name in IN_PLAY.items()}
    table = Table(port, young)
    for _ in range(rounds):
        for label, page in {"bare": ("/bare/", young["cookies"][1]), **asked}.items():
            # Play goes on between loads, so that no page is simply the same as last time.
            await table.roll(line)
            times[label].append((await _load(line, *page))[0])
    bare = statistics.median(times["bare"])
    for label in asked:
        took = statistics.median(times[label])
        figures = f"{took:.1f} ms", f"{bare:.1f} ms", f"{took / bare:.1f}x"
        row(f"{label} over the bare page, median", *figures, f"{OVER_BARE}x")


async def first_load(line: Line, seeded: Seeded) -> None:
    page = await line.request("GET", *seeded["young"]["addresses"]["opened"][IN_PLAY["Play"]])
    assets = set(re.findall(r'"(/static/[^"#]+)', gzip.decompress(page.body).decode()))
    weight = len(page.body) + sum(
        [len((await line.request("GET", asset, "")).body) for asset in assets]
    )
    row("First load of the table, compressed", f"{weight / 1000:.0f} KB", target="100 KB")


async def measure(port: int, seeded: Seeded, scale: int) -> None:
    line = await Line.open(port)
    await growth(line, seeded, 5)
    await over_bare(port, line, seeded, max(5, 30 // scale))
    await first_load(line, seeded)
