"""Fill a new database through the real actions, and print who can sign in where, as JSON."""

import json
import random
import sys
from contextlib import nullcontext
from typing import Any

import django

django.setup()

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from bench.growing import play_session
from campaigns.acting import Actor
from campaigns.actions import people
from campaigns.actions.campaign import start_campaign
from campaigns.games import GRIMWILD
from campaigns.models import Campaign, Role, Seat
from campaigns.table import Table
from characters.grimwild.building import surprise_me
from rules.dice import RandomDice
from sessions.cycle import actions as cycle
from sessions.grimwild import pools, recap
from sessions.index.keeping import index_log
from tableside import upkeep
from tableside.models import User

PLAYERS = 5


def signed_in(name: str) -> tuple[int, str]:
    user, client = User.new_guest(name), Client()
    client.force_login(user)
    return user.pk, f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"


def table(sessions: int = 1, entries: int = 0) -> dict[str, Any]:
    """A GM and five players with Momentum on, and a session under way."""
    dice = RandomDice(random.Random(1))
    user, cookie = signed_in("GM")
    campaign = start_campaign(
        Actor.operator("The benchmark"), "Bench", GRIMWILD.edition, ("GM", user), momentum_on=True
    )
    gm, cookies, pcs = Actor(campaign.pk, Seat.of(campaign).get().pk, dice=dice), [cookie], {}
    for number in range(PLAYERS):
        user, cookie = signed_in(f"Player {number}")
        people.add_seat(gm, f"Player {number}", user_id=user)
        player = Actor(campaign.pk, Seat.of(campaign).latest("pk").pk, dice=dice)
        created = surprise_me(player)
        assert created is not None
        pcs[created.character_id or 0] = player
        cookies.append(cookie)
    for text in ("8d | Troll", "6d Collapsing bridge", "4d Guards"):
        pools.add_pool(gm, text)
    for number in range(1, sessions + 1):
        if number > 1:
            cycle.end_session(gm, bonus=list(pcs) * (number % 4 == 0))
        cycle.start_session(gm)
        if number > 1:
            recap.finish_recap(gm)
        if entries:
            play_session(gm, pcs, number, entries * number // sessions, is_last=number == sessions)
    campaign.refresh_from_db()
    return {"id": campaign.pk, "seq": campaign.seq, "cookies": cookies, "characters": list(pcs)}


def with_history(sessions: int, entries: int) -> dict[str, Any]:
    """Indexed, as the server's upkeep would have it."""
    played = table(sessions, entries)
    people.set_display(Actor.operator("The benchmark", played["id"]), True)
    index_log(Table(Campaign.objects.get(pk=played["id"])))
    return played


def main(tables: int, scale: int) -> None:
    upkeep.migrate()
    postgresql = connection.vendor == "postgresql"
    # One transaction suits SQLite. In PostgreSQL it would pile up versions of the campaign's row.
    with nullcontext() if postgresql else transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE bench_row (number bigint)")
        if postgresql:
            cursor.execute("SET synchronous_commit = off")
        seeded: dict[str, Any] = {
            "young": with_history(26, 5000 // scale),
            "old": with_history(260, 50_000 // scale),
            "bare": table(),
            "tables": [table() for _ in range(tables)],
        }
        hosts = User.objects.filter(seats__campaign=seeded["bare"]["id"], seats__role=Role.GM)
        hosts.update(is_superuser=True)  # so that they may import
        if postgresql:
            cursor.execute("VACUUM ANALYZE")
    json.dump(seeded, sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
