"""An earlier commit, unpacked where its own benchmark can seed and serve it."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psycopg

REPOSITORY = Path(__file__).resolve().parent.parent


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


@contextmanager
def _schema(database: str) -> Iterator[None]:
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA earlier")
        try:
            yield
        finally:
            connection.execute("DROP SCHEMA earlier CASCADE")
