"""Looking after the database: upgrades, daily backups and clearing out."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.acting import turn_to_write
from campaigns.actions.campaign import purge_deleted
from campaigns.jobs import clear_away
from rules.refusal import Refusal
from sessions.index.keeping import index_everything
from tableside import backups
from tableside.data_folder import data_folder

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
MIGRATION_LOCK = 0x7AB1E


def check_not_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    loader = MigrationLoader(None)
    if any(key not in loader.disk_migrations for key in applied if key[0] in loader.migrated_apps):
        raise Refusal(
            "{what} is from a newer release of Tableside. Upgrade Tableside to open it.", what=what
        )


def migrate() -> None:
    with _one_at_a_time():
        executor = MigrationExecutor(connection)
        applied = executor.recorder.applied_migrations()
        check_not_newer(applied, "The database")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                backups.keep("before-upgrade")
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Several servers may start on one PostgreSQL together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


@contextmanager
def in_use(*, alone: bool = False) -> Iterator[None]:
    """Mark the data folder as in use. A restore needs it `alone`.

    SQLite's own file locks serve for this on every system, and a killed process lets go of them.
    """
    with closing(
        sqlite3.connect(data_folder() / "in-use", timeout=0, isolation_level=None)
    ) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            raise Refusal("Tableside is running on this data folder. Stop it first.") from None
        yield


def do_chores() -> None:
    """Clearing out comes first, as it may make the room that the rest needs."""
    for chore in (purge_deleted, _clear_sessions, _back_up, index_everything):
        _attempt(chore)


def _clear_sessions() -> None:
    with turn_to_write():
        call_command("clearsessions")


def _back_up() -> None:
    backups.clear_drafts()
    if connection.vendor == "sqlite" and backups.age("daily") > 24 * HOUR:
        backups.keep("daily")


def _attempt(chore: Callable[[], None]) -> None:
    try:
        chore()
    except Exception:
        log.exception("A chore failed: a backup, clearing out or indexing")


def keep_up() -> None:
    """For as long as the server runs: the chores each hour, and killed imports each minute."""
    for minute in count():
        if minute % 60:
            _attempt(clear_away)
        else:
            do_chores()
        connection.close()
        time.sleep(MINUTE)
