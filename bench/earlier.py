"""An earlier commit, unpacked where its own benchmark can seed and serve it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psycopg

REPOSITORY = Path(__file__).resolve().parent.parent
# Only the tables in play, as the long campaigns take minutes and aren't measured.
SEED = """
import json, sys
from bench import seed
seed.upkeep.migrate()
tables = [seed.table() for _ in range(int(sys.argv[1]))]
if seed.connection.vendor == "postgresql":
    seed.connection.cursor().execute("VACUUM ANALYZE")
json.dump(tables, sys.stdout)
"""


@contextmanager
def checked_out(commit: str, database: str) -> Iterator[dict[str, Any]]:
    """Yields the `cwd` and `env` of a process that runs its code, on data of its own."""
    archive = subprocess.check_output(
        ["git", "archive", "--end-of-options", commit], cwd=REPOSITORY
    )
    with tempfile.TemporaryDirectory() as folder, _schema(database) if database else nullcontext():
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        own = {
            "PYTHONPATH": folder,
            "TABLESIDE_DATA": str(Path(folder, "data")),
            "PGOPTIONS": "-c search_path=earlier",
        }
        yield {"cwd": folder, "env": os.environ | own}


def seed_tables(count: int, where: dict[str, Any]) -> list[dict[str, Any]]:
    command = [sys.executable, "-c", SEED, str(count)]
    tables: list[dict[str, Any]] = json.loads(subprocess.check_output(command, **where))
    for table in tables:
        # The first release gives a cookie without its name.
        cookies = table["cookies"]
        table["cookies"] = [each if "=" in each else f"sessionid={each}" for each in cookies]
    return tables


@contextmanager
def _schema(database: str) -> Iterator[None]:
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA earlier")
        try:
            yield
        finally:
            connection.execute("DROP SCHEMA earlier CASCADE")
