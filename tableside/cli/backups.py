from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, connection

from rules.refusal import Refusal
from tableside.cli.start import database_in_reach, start_django


def backup(file: Path) -> None:
    start_django()
    from tableside import backups

    with database_in_reach():
        if "campaigns_campaign" not in connection.introspection.table_names():
            raise Refusal(
                "There is nothing to back up here yet. Is TABLESIDE_DATA or DATABASE_URL right?"
            )
        if file.is_dir() or file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise Refusal("Name a new file for the backup: {file} can’t be replaced.", file=file)
        try:
            backups.back_up(file)
        except OSError as error:
            raise Refusal(
                "{file} can’t be written: {problem}.", file=file, problem=error.strerror
            ) from None
    backups.note_made_elsewhere()
    print(f"Backed up to {file}.")


def restore(file: Path) -> None:
    start_django()
    from tableside import backups, upkeep

    upkeep.check_not_newer(backups.migrations_in(file), str(file))
    with database_in_reach(), upkeep.in_use(alone=True):
        kept = _set_aside_if_damaged()
        if connection.vendor != "sqlite":
            upkeep.migrate()
        if kept is None and connection.introspection.table_names():
            kept = backups.folder() / f"replaced-{backups.stamp()}.sqlite3"
            backups.back_up(kept)
        backups.replace_with(file)
    print(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))


def _set_aside_if_damaged() -> Path | None:
    """A SQLite file too damaged to be copied is the very case that a restore is for."""
    from tableside import backups

    if connection.vendor != "sqlite":
        return None
    with suppress(DatabaseError), connection.cursor() as cursor:
        if cursor.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return None
    connection.close()
    database, kept = (
        Path(connection.settings_dict["NAME"]),
        backups.folder() / f"damaged-{backups.stamp()}.sqlite3",
    )
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").replace(f"{kept}{ending}")
    return kept
