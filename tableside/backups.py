"""A backup is a SQLite database, whichever kind it was taken from. So one restores into either."""

import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from rules.refusal import Refusal
from sessions.models import Webhook
from tableside.data_folder import data_folder

KEPT = 7
BATCH = 2000
ABANDONED = 3600  # seconds
FILE = "backup"  # the alias of a backup that Django has open
ELSEWHERE = "last-backup"  # an empty file, as old as the last backup to a place of the host's own

_one_open = threading.Lock()  # there is one alias, and a server has many threads


def folder() -> Path:
    (path := data_folder() / "backups").mkdir(exist_ok=True)
    return path


def stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


def age(reason: str) -> float:
    """Seconds since the last backup of this kind."""
    return time.time() - max(
        (file.stat().st_mtime for file in folder().glob(f"{reason}-*.sqlite3")), default=0
    )


def note_made_elsewhere() -> None:
    (data_folder() / ELSEWHERE).touch()


def last_made() -> datetime | None:
    files = [*data_folder().glob(ELSEWHERE), *folder().glob("*.sqlite3")]
    times = [file.stat().st_mtime for file in files if not file.name.startswith("damaged-")]
    return datetime.fromtimestamp(max(times), UTC) if times else None


def keep(reason: str, most: int = KEPT) -> Path:
    """Back up into the data folder, where the last few of each kind stay."""
    back_up(file := folder() / f"{reason}-{stamp()}.sqlite3")
    for old in sorted(folder().glob(f"{reason}-*.sqlite3"))[:-most]:
        old.unlink()
    return file


def clear_drafts() -> None:
    """A backup or a restore that was killed leaves its scratch folder, as large as the database."""
    for scratch in folder().glob("tmp*/"):
        written = [file.stat().st_mtime for file in scratch.glob("draft*")]
        if written and time.time() - max(written) > ABANDONED:
            shutil.rmtree(scratch)


def back_up(file: Path) -> None:
    """One consistent moment, taken while others write. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(0o600)
        if connection.vendor == "sqlite":
            _copy_file(connection.settings_dict["NAME"], draft)
        else:
            with _one_open, _opened(draft), transaction.atomic():
                connection.cursor().execute(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"
                )
                _copy_rows("default", FILE)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
        draft.replace(file)


def migrations_in(file: Path) -> list[tuple[str, str]]:
    """Check that the file is a whole backup, and return the migrations that it has had."""
    # With `as_uri`, a Windows share's \\nas would be read as a host, which SQLite refuses.
    read_only = f"file:{quote(os.fsencode(file.resolve()), safe='')}?mode=ro"
    try:
        with closing(sqlite3.connect(read_only, uri=True)) as backup:
            sound = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            sound = sound and not backup.execute("PRAGMA foreign_key_check").fetchone()
            backup.execute("SELECT seq FROM campaigns_campaign LIMIT 1")
            applied = backup.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.Error:
        sound = False
    if not sound:
        raise Refusal("{file} is not a whole Tableside backup, so nothing was replaced.", file=file)
    return applied


def replace_with(file: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder()) as scratch:
        _copy_file(file, draft := Path(scratch) / "draft")
        with _opened(draft):
            Webhook.skip_backlogs(FILE)
            if connection.vendor != "sqlite":
                _copy_rows(FILE, "default")
        if connection.vendor == "sqlite":
            connection.close()
            _copy_file(draft, connection.settings_dict["NAME"])


def _copy_file(source: Path | str, target: Path | str) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """Let Django use the file, brought up to this release's migrations."""
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}
    connections.settings[FILE] = connections.configure_settings({"default": database})["default"]
    try:
        call_command("migrate", database=FILE, interactive=False, verbosity=0)
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def _copy_rows(source: str, target: str) -> None:
    models: list[type[Model]] = list(apps.get_models(include_auto_created=True))
    into = connections[target]
    with transaction.atomic(target), into.cursor() as cursor:
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
