"""Starting Django for a command, with one clear line for whatever stands in the way."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from rules.refusal import Refusal
from tableside.data_folder import data_folder


def start_django() -> None:
    try:
        tempfile.TemporaryFile(dir=data_folder()).close()
        django.setup()
    except OSError as error:
        raise Refusal(
            "Can’t write to the data folder {path} ({problem}). Set TABLESIDE_DATA to another.",
            problem=error.strerror,
            path=error.filename,
        ) from None
    except ImproperlyConfigured as error:
        if "psycopg" in str(error):
            raise Refusal(
                "On this machine, DATABASE_URL needs PostgreSQL’s client library. Install libpq."
            ) from None
        raise Refusal("{problem}", problem=error) from None


@contextmanager
def database_in_reach() -> Iterator[None]:
    try:
        if connection.vendor == "postgresql":
            import psycopg

            # The pool would keep trying, and then not say what was wrong.
            with connection.wrap_database_errors:
                psycopg.connect(**connection.get_connection_params()).close()
        yield
    except DatabaseError as error:
        raise Refusal(
            "The database can’t be used: {problem}", problem=str(error).partition("\n")[0]
        ) from None
