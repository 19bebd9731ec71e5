"""A release is a folder here, named for its commit. Its `make.py` says what each file holds."""

import json
import lzma
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import psycopg

GAMES = ("grimwild", "freedom")
# Django's own bookkeeping, whose ids depend on the order in which migrations ran, and FTS5's.
NOT_OURS = re.compile(
    "sqlite_.*|passage_terms.*|django_(migrations|content_type)|auth_permission|tableside_cache"
)


class Release:
    def __init__(self, folder):
        self.folder, self.contents = folder, json.loads((folder / "contents.json").read_text())

    def __str__(self):
        return self.folder.name

    def json(self, name):
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def unpack(self, name, to):
        to.write_bytes(lzma.decompress((self.folder / f"{name}.xz").read_bytes()))
        return to

    def campaign_file(self, game, kind="tableside"):
        return unzipped((self.folder / f"{game}.{kind}.zip").read_bytes())


RELEASES = [Release(file.parent) for file in sorted(Path(__file__).parent.glob("*/make.py"))]


def unzipped(content):
    """A campaign file's members. Rows are keyed by their number, as an import adds to the log."""
    with zipfile.ZipFile(BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for name, member in members.items():
        if name.endswith(".jsonl"):
            members[name] = dict(enumerate(map(json.loads, member.splitlines()), 1))
        elif name.endswith(".json"):
            members[name] = json.loads(member)
    return members


def without_log(members):
    return {name: member for name, member in members.items() if name != "log.jsonl"}


def lost(stored, now, at=""):
    """Each stored value that is gone or changed. Keys may be added, and a version may rise."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return [
            loss
            for key, value in stored.items()
            for loss in (lost(value, now[key], f"{at}/{key}") if key in now else [f"{at}/{key}"])
        ]
    if isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        return lost(dict(enumerate(stored)), dict(enumerate(now)), at)
    kept = now >= stored if at.endswith("/version") else now == stored
    return [] if kept else [f"{at}: {stored!r:.80} became {now!r:.80}"]


def rows_in_sqlite(file):
    with closing(sqlite3.connect(file)) as database:
        return _rows(database, "SELECT name FROM sqlite_master WHERE type = 'table'")


def rows_in_postgresql(url):
    with psycopg.connect(url) as database:
        return _rows(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def _rows(database, tables):
    """By table and key, read without Django, so that no model has a say."""
    found = {}
    for (table,) in database.execute(tables).fetchall():
        if not NOT_OURS.fullmatch(table):
            cursor = database.execute(f'SELECT * FROM "{table}"')
            columns = [column[0] for column in cursor.description]
            rows = [dict(zip(columns, map(_plain, row), strict=True)) for row in cursor]
            found[table] = {row.get("id", row.get("session_key")): row for row in rows}
    return found


def _plain(value):
    """SQLite holds times and JSON as text, which PostgreSQL's driver has read already."""
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(tzinfo=None).isoformat(" ")
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value
