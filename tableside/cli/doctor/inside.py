"""The checks of what the server itself relies on."""

import os
import shutil
from pathlib import Path
from smtplib import SMTPAuthenticationError

from django.conf import settings
from django.core.mail import get_connection
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from rules.refusal import Refusal
from tableside import backups, mail, upkeep
from tableside.admin.hosting import OLD_BACKUP
from tableside.cli.doctor.finding import Finding
from tableside.cli.start import database_in_reach
from tableside.data_folder import data_folder
from tableside.porting.files import MB

SPARE = 200 * MB
NOT_STARTED = Finding(
    "It is empty.", "Run `tableside serve` once, or correct TABLESIDE_DATA or DATABASE_URL."
)


def check_folder() -> Finding:
    folder = data_folder()
    free = shutil.disk_usage(folder).free
    seen = f"{folder} has {free // MB:,} MB free."
    # A backup takes as much again as the database.
    needed = SPARE + sum(file.stat().st_size for file in folder.glob("tableside.sqlite3"))
    if free < needed:
        return Finding(seen, f"Clear its disk until {needed // MB:,} MB are free.")
    if locked := [each.name for each in folder.iterdir() if not os.access(each, os.R_OK | os.W_OK)]:
        return Finding(
            f"In {folder}, this user can’t change {', '.join(sorted(locked))}.",
            "Give the folder and all in it to the user that runs Tableside.",
        )
    if os.name == "posix" and folder.stat().st_mode & 0o077:
        return Finding(f"{folder} is open to this machine’s other users.", f"chmod 700 '{folder}'")
    return Finding(seen)


def check_database() -> Finding:
    is_sqlite = connection.vendor == "sqlite"
    if is_sqlite and not Path(connection.settings_dict["NAME"]).exists():
        return NOT_STARTED
    remedy = (
        f"Stop the server, and run `tableside restore` on the newest file in {backups.folder()}."
        if is_sqlite
        else "Start PostgreSQL, or correct DATABASE_URL."
    )
    try:
        with database_in_reach(), connection.cursor() as cursor:
            if is_sqlite and cursor.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return Finding("It is damaged.", remedy)
            executor = MigrationExecutor(connection)
    except Refusal as refusal:
        return Finding(str(refusal), remedy)
    return _check_migrations(executor)


def _check_migrations(executor: MigrationExecutor) -> Finding:
    if not (applied := executor.loader.applied_migrations):
        return NOT_STARTED
    try:
        upkeep.check_not_newer(applied, "It")
    except Refusal:
        return Finding("A newer release has used it.", "Upgrade Tableside.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return Finding("It is from an older release.", "Restart `tableside serve` to migrate it.")
    return Finding(f"{connection.display_name} answers, and is up to date.")


def check_backups() -> Finding:
    remedy = "Run `tableside backup FILE`" + (
        ". A running server also makes one each day."
        if connection.vendor == "sqlite"
        else ", and schedule it: on PostgreSQL none is made for you."
    )
    if not (made := backups.last_made()):
        return Finding("There is none.", remedy)
    seen = f"The last was made on {timezone.localtime(made):%Y-%m-%d at %H:%M %Z}."
    if timezone.now() - made > OLD_BACKUP:
        return Finding(seen, remedy)
    kept = [file for file in backups.folder().glob("*.sqlite3") if "damaged-" not in file.name]
    if newest := max(kept, key=lambda file: file.stat().st_mtime, default=None):
        try:
            backups.migrations_in(newest)
        except Refusal:
            return Finding(f"{newest} is not whole.", f"Delete it, and check the disk. {remedy}")
    return Finding(seen)


def check_mail() -> Finding:
    """It signs in to the mail server, and sends nothing."""
    if not mail.is_set_up():
        return Finding("None is set up, so password links come from an administrator.")
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection():
            pass
    except SMTPAuthenticationError:
        return Finding(
            f"{server} refused the name or password.",
            "Correct them in EMAIL_URL, where @, / and # are written %40, %2F and %23.",
        )
    except (OSError, ValueError) as error:
        return Finding(
            f"{server} can’t be used: {error}",
            "Correct EMAIL_URL. Port 587 usually takes smtp+tls://, and 465 smtp+ssl://.",
        )
    if "@localhost" in settings.DEFAULT_FROM_EMAIL:
        return Finding(
            f"{server} answers, but most servers refuse mail from {settings.DEFAULT_FROM_EMAIL}.",
            "Set TABLESIDE_MAIL_FROM to an address that you may send from.",
        )
    return Finding(f"{server} answers.")
