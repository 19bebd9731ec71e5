"""Seed a throwaway database, start the real server on loopback, and measure it."""

import argparse
import asyncio
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from bench import club, earlier, measures, pages, stalls
from bench.measures import Seeded, Table, row
from bench.wire import Line


def run(module: str, *arguments: object) -> Any:
    command = [sys.executable, "-m", f"bench.{module}", *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@contextmanager
def server(workers: int, **where: Any) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "tableside", "serve", "--port=0", f"--workers={workers}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **where) as process:
        try:
            assert process.stdout is not None
            port = int(re.findall(r":(\d+)/", process.stdout.readline())[0])
            # Let the day's backup finish before anything is timed.
            time.sleep(5)
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()


async def one_worker(port: int, process: psutil.Process, seeded: Seeded, scale: int) -> float:
    await (await Line.open(port)).request("GET", "/bare/", seeded["bare"]["cookies"][0])
    row("An idle worker", f"{process.memory_info().rss / 2**20:.0f} MB", target="150 MB")
    await measures.rolls(port, seeded, 400 // scale)
    tables = await measures.many_tables(port, seeded, process, 60 // scale)
    return await measures.highest_rate(port, tables, [process], max(2, 10 // scale))


async def two_workers(port: int, process: psutil.Process, seeded: Seeded, scale: int) -> None:
    tables = [await Table(port, each).sit() for each in seeded["tables"]]
    row("With two workers:", "")
    await measures.highest_rate(port, tables, process.children(), max(2, 10 // scale))


def porting(seeded: Seeded) -> None:
    young, old = (run("porting", seeded[age]["id"]) for age in ("young", "old"))
    for name, unit in (("export", "s"), ("import", "s"), ("memory", "MB")):
        label = f"Campaign {name}" if unit == "s" else "Memory for both"
        row(
            f"{label}, ten times the history",
            f"{old[name]:.1f} {unit}",
            f"{young[name]:.1f} {unit}",
            f"{old[name] / young[name]:.1f}x",
            "linear",
        )


def earlier_rate(tables: int, options: argparse.Namespace) -> float:
    async def measure(port: int, seeded: list[Seeded], seconds: int) -> float:
        seated = [await Table(port, each).sit() for each in seeded]
        await measures.flat_out(port, seated, seconds)  # today's server is warm by this point too
        return len(await measures.flat_out(port, seated, seconds)) / seconds

    with earlier.checked_out(options.against, options.database) as where:
        seeded = earlier.seed_tables(tables, where)
        with server(1, **where) as (port, _process):
            return asyncio.run(measure(port, seeded, max(2, 10 // options.scale)))


def play(seeded: Seeded, options: argparse.Namespace) -> None:
    with server(1) as (port, process):
        rate = asyncio.run(one_worker(port, process, seeded, options.scale))
    if options.against:
        then = earlier_rate(len(seeded["tables"]), options)
        measure = f"Highest rate, beside that of {options.against}"
        row(measure, f"{rate:.0f} rolls a second", f"{then:.0f}", f"{rate / then:.1f}x", "2x")
    if options.database:
        with server(2) as (port, process):
            asyncio.run(two_workers(port, process, seeded, options.scale))


def paging(seeded: Seeded, options: argparse.Namespace) -> None:
    with server(1) as (port, _):
        for age in pages.AGES:
            seeded[age]["addresses"] = run("addresses", json.dumps(seeded[age]))
        asyncio.run(pages.measure(port, seeded, options.scale))


def stalling(seeded: Seeded, options: argparse.Namespace) -> None:
    with server(1) as (port, process):
        asyncio.run(stalls.measure(port, process, seeded))


def clubs_night(seeded: Seeded, options: argparse.Namespace) -> None:
    if not options.database:
        print("A club's night has two workers, so it needs --database.", file=sys.stderr)
        return
    with server(2) as (port, process):
        seconds = max(20, 60 // options.scale)
        asyncio.run(club.night(port, process, seeded, options.database, seconds))


PARTS: dict[str, Callable[[Seeded, argparse.Namespace], None]] = {
    "porting": lambda seeded, options: porting(seeded),
    "pages": paging,
    "play": play,
    "stalls": stalling,
    "club": clubs_night,  # last, as it leaves the tables unlike each other
}


def main() -> None:
    parser = argparse.ArgumentParser("bench", description=__doc__)
    parser.add_argument(
        "--database", default="", help="the URL of an empty PostgreSQL database (default: SQLite)"
    )
    parser.add_argument(
        "--scale", type=int, default=1, help="divide sizes and times by this, for a quick look"
    )
    parser.add_argument(
        "--only", choices=PARTS, action="append", help="run this part alone; may be repeated"
    )
    parser.add_argument(
        "--against", metavar="COMMIT", help="also measure this commit's highest rate, as a baseline"
    )
    options = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 < hard < 8192 else 8192, hard))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TABLESIDE_DATA=folder,
            DATABASE_URL=options.database,
            DJANGO_SETTINGS_MODULE="bench.settings",
            TABLESIDE_URL="",
        )
        print("Playing the campaigns that will be measured…", file=sys.stderr)
        seeded = run("seed", 200 // options.scale, options.scale)
        row("Measure", "Figure", "Baseline", "Result", "Target")
        row(*["---"] * 5)
        for name in options.only or PARTS:
            PARTS[name](seeded, options)


main()
