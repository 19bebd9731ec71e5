"""Made the files beside it, once. They are never made again: they stand for what users hold.

Run from a copy of that commit, with PostgreSQL installed:

    PYTHONPATH=. python path/to/make.py
"""
# ruff: noqa: E402

import json
import lzma
import os
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from io import BytesIO
from itertools import product
from pathlib import Path

import django

HERE, RELEASE, DATA = Path(__file__).resolve().parent, Path.cwd(), Path(tempfile.mkdtemp())
os.environ.pop("DATABASE_URL", None)
os.environ |= {"TABLESIDE_DATA": str(DATA), "DJANGO_SETTINGS_MODULE": "tableside.settings"}
(DATA / "secret-key").write_text("a-throwaway-key-that-signs-nothing-but-these-test-sessions")
django.setup()

from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaigns.games import GRIMWILD
from campaigns.models import Campaign, Seat
from characters.models import Character
from rules.dice import RandomDice
from sessions.models import Call, GameSession, Note, Pool, Prep, Roll, Threat
from tableside.cli import parser
from tableside.demo import ensure_demo
from tableside.models import User
from tests.processes.conftest import Postgres
from tests.sessions.test_porting import PACK, zipped

offered = runpy.run_path(str(HERE.parent / "offered.py"))
for package in offered["PACKAGES"]:
    assert Path(sys.modules[package].__file__).parent.parent == RELEASE, package

# For each variable, a value, and what then shows among Django's settings.
SETTINGS = {
    "TABLESIDE_DATA": ("{folder}/elsewhere", "elsewhere/tableside.sqlite3"),
    "TABLESIDE_URL": ("https://play.example.org", "SECURE_SSL_HOST='play.example.org'"),
    "DATABASE_URL": ("postgres://tableside:secret@db/tableside", "'HOST': 'db'"),
    "TABLESIDE_SECRET_KEY": ("shared", "SECRET_KEY='shared'"),
    "TABLESIDE_PROXY": ("127.0.0.2", None),  # the server reads this one
    "TABLESIDE_HOSTS": ("one.test,two.test", "'one.test', 'two.test'"),
    "TABLESIDE_LAN_URL": ("http://laptop.test:8000", "='http://laptop.test:8000'"),
    "EMAIL_URL": ("smtp+tls://user:secret@mail.example.org:587", "EMAIL_HOST='mail.example.org'"),
    "TABLESIDE_MAIL_FROM": ("gm@example.org", "DEFAULT_FROM_EMAIL='gm@example.org'"),
    "TABLESIDE_TIME_ZONE": ("Europe/Oslo", "TIME_ZONE='Europe/Oslo'"),
    "TABLESIDE_DEBUG": ("on", "DEBUG=True"),
}
PASSWORD = "a throwaway password"
faces = []
RandomDice.roll = lambda self, count, sides, fair=RandomDice.roll: (
    [faces.pop(0) for _ in range(count)] if faces else fair(self, count, sides)
)


def save(name, content):
    if isinstance(content, list):
        content = "[\n" + ",\n".join(json.dumps(each) for each in content) + "\n]\n"
    elif isinstance(content, dict):
        lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in content.items())
        content = "{\n" + ",\n".join(lines) + "\n}\n"
    content = content.encode() if isinstance(content, str) else content
    (HERE / name).write_bytes(lzma.compress(content) if name.endswith(".xz") else content)


def browser(username=None):
    client = Client(headers={"Host": "localhost"})
    if username:
        client.force_login(User.objects.get(username=username))
    return client


def does(client, campaign, route, *args, rolls=(), **data):
    """Returns the seq of the first entry that it made."""
    faces[:], before = rolls, Campaign.objects.get(pk=campaign.pk).seq
    url = reverse(route, args=[campaign.pk, *args])
    response = client.post(url, data, headers={"HX-Request": "true"})
    assert response.status_code == 204 or "HX-Redirect" in response, (route, response.text)
    assert not faces, route
    return before + 1


def download(client, campaign, route, *args):
    return client.get(reverse(route, args=[campaign.pk, *args])).getvalue()


def pc(campaign, player):
    return Character.of(campaign).get(seat__name=player).pk


def both_games(campaign, gm, guest):
    guest.post(reverse("join", args=[campaign.invite_token]), {"name": "Zoë"})
    does(guest, campaign, "new-character", name="Åsa “Reed” O’Fen")
    does(
        guest, campaign, "edit", "character", pc(campaign, "Zoë"), "notes", value="Owes <b>3</b> ☂"
    )
    Image.radial_gradient("L").save(picture := BytesIO(), "PNG")
    image = SimpleUploadedFile("face.png", picture.getvalue())
    does(gm, campaign, "set-portrait", pc(campaign, "Ada"), image=image)
    slip = does(gm, campaign, "edit", "character", pc(campaign, "Ada"), "notes", value="A slip")
    does(gm, campaign, "undo", slip)
    does(gm, campaign, "undo", does(gm, campaign, "free-dice", notation="2d6+1"))
    does(gm, campaign, "free-dice", notation="d100", note="Who is listening", secret="on")
    does(gm, campaign, "reset-display")
    does(gm, campaign, "add-seat", name="Later", role="player")


def grimwild(campaign, gm):
    """Returns the rolls to void: an open one that cost spark, and a montage that is half rolled."""
    ada, ben, cleo, dev = (pc(campaign, name) for name in ("Ada", "Ben", "Cleo", "Dev"))
    does(gm, campaign, "import-pack", file=SimpleUploadedFile("pack.zip", zipped(PACK)))
    does(gm, campaign, "start-quarrel", cleo, rival=dev, stakes="Who keeps the inkwell")
    montage = does(gm, campaign, "group-montage", characters=[cleo, dev], text="Bailing out")
    call = Call.of(campaign).filter(character=dev).latest("pk")
    does(browser("demo-dev"), campaign, "roll", dev, kind="montage", call=call.pk, rolls=[5, 2])
    assert Roll.objects.latest("pk").group.seq == montage
    sexton = Pool.of(campaign).latest("pk")
    does(gm, campaign, "call-roll", ada, stat="agility", difficulty=1, pool=sexton.pk)
    roll = does(browser("demo-ben"), campaign, "roll", ben, stat="brawn", spark=1, rolls=[4, 2, 1])
    assert Pool.of(campaign).filter(hidden=True).exists()
    return [roll, montage]


def freedom(campaign, gm):
    does(gm, campaign, "call-check", pc(campaign, "Cleo"), ability="fight", dc=14)
    ben = browser("demo-ben")
    return [does(ben, campaign, "check-ability", pc(campaign, "Ben"), "fight", rolls=[2])]


def pages(client, campaign, routes, trays):
    """Every page of the campaign that opens for this person, and each tray for one of its rows."""
    rows = {
        "character": Character,
        "session": GameSession,
        "note": Note,
        "prep": Prep,
        "pool": Pool,
        "threat": Threat,
        "seat": Seat,
    }
    values = {key: [row.pk for row in model.of(campaign)] for key, model in rows.items()}
    values["portrait"] = [Character.objects.get(pk=pc(campaign, "Ada")).portrait_id]
    values["campaign_id"] = [campaign.pk]
    values["step"] = [Character.of(campaign).first().sheets.first_step]
    for route in routes:
        keys = offered["PLACEHOLDER"].findall(route["pattern"])
        if not route["pattern"].startswith("c/") or not set(keys) <= set(values):
            continue
        if (
            "stream" in route["name"]
            or "export" in route["name"]
            or (route["fields"] and not trays)
        ):
            continue
        for args in product(*(values[key] for key in keys)):
            if client.get(url := reverse(route["name"], args=args)).status_code == 200:
                yield url
                if route["fields"] or route["name"] in ("build", "xp-history"):
                    break


def tableside(*arguments, **env):
    command = [sys.executable, "-m", "tableside", *map(str, arguments)]
    subprocess.run(command, env=os.environ | env, check=True)


def save_databases():
    # A sign-in lasts a year, and the tests must outlast it.
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    tableside("backup", backup := DATA / "tableside.backup")
    save("backup.xz", backup.read_bytes())
    connection.close()
    with closing(sqlite3.connect(DATA / "tableside.sqlite3")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    save("tableside.sqlite3.xz", (DATA / "tableside.sqlite3").read_bytes())
    shutil.copy(DATA / "secret-key", HERE)
    postgres = Postgres()
    try:
        tableside("restore", backup, DATABASE_URL=postgres.url)
        pg_dump = Path(postgres.pg_ctl).with_name("pg_dump")
        dump = subprocess.check_output(
            [pg_dump, "--inserts", "--no-owner", postgres.url], text=True
        )
    finally:
        postgres.stop()
        shutil.rmtree(postgres.folder)
    # Without what only psql, or only one version of PostgreSQL, understands.
    save("postgresql.sql.xz", re.sub(r"(?m)^(\\(un)?restrict |SET |-- Dumped ).*\n", "", dump))


def save_manual():
    docs = {file.stem: file.read_text() for file in (RELEASE / "docs").glob("*.md")}
    adding = docs["architecture"].partition("## Adding an action")[2]
    both = docs["data"] + docs["hosting"]
    lines = re.findall(r"(?m)^(tableside [^#\n]*?) *(?:#.*)?$", both)
    save("rules-library.txt", docs["rules-library"])
    save(
        "manual.json",
        {
            "action": re.search(r"(?s)```python\n(.*?)```", adding)[1],
            "route": re.search(r"`(path\(.*?)`", adding)[1],
            "button": re.search(r"`(<button.*?)`", adding)[1],
            "csv": re.search(r"(?s)```csv\n(.*?)```", docs["data"])[1],
            "commands": [*dict.fromkeys(lines), *re.findall(r"`(tableside manage \w.*?)`", both)],
        },
    )
    assert list(SETTINGS) == re.findall(r"(?m)^\| `([A-Z_]+)` \|", docs["hosting"])
    save("settings.json", {name: {"value": v, "shows": s} for name, (v, s) in SETTINGS.items()})


def main():
    save_manual()
    save("routes.json", routes := list(offered["routes"]()))
    save("commands.json", offered["commands"](parser()))
    public = ("campaigns.acting", "campaigns.controls", "campaigns.games", "campaigns.models")
    save("names.json", offered["names"]("rules", *public))
    save("pack.zip", zipped(PACK))

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    User.objects.create_superuser("admin", password=PASSWORD)
    campaigns, gm, guest, games = ensure_demo(), browser("demo-morgan"), browser(), {}
    for campaign in campaigns:
        key = campaign.game.key
        both_games(campaign, gm, guest)
        voidable = (grimwild if campaign.game is GRIMWILD else freedom)(campaign, gm)
        assert Roll.objects.get(campaign=campaign, seq=voidable[0]).stage == "open"
        campaign.refresh_from_db()
        games[key] = {
            "id": campaign.pk,
            "name": campaign.name,
            "edition": campaign.edition,
            "voidable": voidable,
            "hidden": [
                row.name
                for model in (Pool, Threat)
                for row in model.of(campaign).filter(hidden=True)
            ],
            "pages": {
                "gm": list(pages(gm, campaign, routes, trays=True)),
                "guest": list(pages(guest, campaign, routes, trays=False)),
                "nobody": [
                    reverse("display", args=[campaign.display_token]),
                    reverse("join", args=[campaign.invite_token]),
                    reverse("claim", args=[Seat.of(campaign).get(name="Later").claim_token]),
                ],
            },
        }
        save(f"{key}.tableside.zip", download(gm, campaign, "export-campaign"))
        ada = pc(campaign, "Ada")
        save(f"{key}.tableside.json", download(gm, campaign, "export-character", ada))
    cookies = {"gm": gm.cookies["sessionid"].value, "guest": guest.cookies["sessionid"].value}
    admin = {"login": "admin", "password": PASSWORD}
    save("contents.json", {"cookies": cookies, "guest": "Zoë", "admin": admin, **games})
    save_databases()

    for campaign in campaigns:
        for seq in games[campaign.game.key]["voidable"]:
            does(gm, campaign, "undo", seq)
        save(f"{campaign.game.key}.voided.zip", download(gm, campaign, "export-campaign"))
    shutil.rmtree(DATA)


main()
