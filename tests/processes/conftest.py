"""Real `tableside` processes, each test with a data folder and a database of its own."""

import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil
import psycopg
import pytest

# Otherwise httpx looks for a proxy, and loads every certificate for each request.
PLAIN_HTTP = {"trust_env": False, "verify": False}


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)
    return result


class Postgres:
    """A private cluster, on a socket in its own folder."""

    def __init__(self):
        found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
        self.pg_ctl = next(filter(None, reversed(found)), None)
        if self.pg_ctl is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "These tests need PostgreSQL installed."
            )
        self.folder = tempfile.mkdtemp(prefix="pg")
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.url = f"postgres://postgres@{quote(self.folder, safe='')}/postgres"
        self.run("initdb", "-o", "--auth=trust --encoding=UTF8 --no-locale --no-sync -U postgres")
        self.start()

    def run(self, *arguments):
        subprocess.run(
            [self.pg_ctl, "--silent", "-D", "data", *arguments],
            cwd=self.folder,
            user=self.user,
            check=True,
        )

    def start(self):
        self.run("start", "-l", "log", "-o", f"-k {self.folder} -c listen_addresses=")

    def stop(self):
        self.run("stop", "-m", "immediate")


class Install:
    def __init__(self, folder, url=""):
        self.folder, self.process, self.postgres = folder, None, None
        ours = {
            "TABLESIDE_DATA": str(folder),
            "DATABASE_URL": url,
            "DJANGO_SETTINGS_MODULE": "tableside.settings",
        }
        self.env = {**os.environ, **ours}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of many starts compiles it all
        self.command = [sys.executable, "-m", "tableside"]

    def run(self, *arguments, **env):
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | env,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    def ask(self, expression):
        """Read the database from outside the server."""
        done = self.run(
            "manage", "shell", "-v0", "-c", f"import json; print(json.dumps({expression}))"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def query(self, sql):
        """The same in SQL, which is much quicker, as it starts no process."""
        if url := self.env["DATABASE_URL"]:
            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(self.folder / "tableside.sqlite3", isolation_level=None)
        with closing(database):
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def serve(self, *arguments, cwd=None):
        if not hasattr(self, "port"):
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
        self.address, self.log = f"http://127.0.0.1:{self.port}", self.folder.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", f"--port={self.port}", *arguments],
                env=self.env,
                stdout=log,
                stderr=log,
                cwd=cwd,
            )
        eventually(self.answers, 120)
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.address}/healthz", **PLAIN_HTTP).status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        if self.process and self.process.poll() is None:
            family = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for child in family:
                child.kill()
            self.process.wait()
            psutil.wait_procs(family, 1)

    def sign_in(self, who):
        """A client for one of the links that `--demo` printed."""
        client = httpx.Client(
            base_url=self.address, follow_redirects=True, timeout=30, **PLAIN_HTTP
        )
        client.home = client.get(re.search(rf"^{who}: (\S+)$", self.log.read_text(), re.M)[1])
        client.headers.update({"X-CSRFToken": client.cookies["csrftoken"], "HX-Request": "true"})
        return client


@pytest.fixture
def new_install(tmp_path):
    made = []

    def make(database="sqlite"):
        postgres = Postgres() if database == "postgresql" else None
        made.append(
            install := Install(tmp_path / f"data{len(made)}", postgres.url if postgres else "")
        )
        install.postgres = postgres
        return install

    yield make
    for install in made:
        install.kill()
        if install.postgres:
            install.postgres.stop()
            shutil.rmtree(install.postgres.folder)


# The suite is run once on each database, and so are these.
DATABASE = "postgresql" if os.environ.get("DATABASE_URL") else "sqlite"
on_postgresql = pytest.mark.skipif(
    DATABASE != "postgresql", reason="Runs when DATABASE_URL is set."
)
on_sqlite = pytest.mark.skipif(DATABASE != "sqlite", reason="Runs when DATABASE_URL is not set.")


@pytest.fixture
def install(new_install):
    return new_install(DATABASE)


@pytest.fixture(scope="session")
def _demo_folder(tmp_path_factory):
    first = Install(tmp_path_factory.mktemp("demo") / "data")
    first.serve("--demo").kill()
    shutil.rmtree(first.folder / "backups", ignore_errors=True)
    return first.folder


@pytest.fixture
def demo(install, request):
    """An install for the demo. On SQLite it is a copy of one that has been started before."""
    if DATABASE == "sqlite":
        shutil.copytree(request.getfixturevalue("_demo_folder"), install.folder)
    return install
