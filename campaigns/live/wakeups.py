"""Telling every worker that a campaign has moved on. A wake-up only means "look again"."""

import secrets
from typing import TYPE_CHECKING

from django.db import connection, transaction
from django.dispatch import Signal

if TYPE_CHECKING:
    from campaigns.news import Commit

CHANNEL = "tableside"
# Sent in place of a campaign's id when someone's sign-in has ended.
SIGN_INS = 0
# Tells a worker's own notices from the others'. Workers are spawned, so each makes its own.
WORKER = secrets.token_hex(4)

woken = Signal()


def wake(campaign_id: int, seq: int = 0, commit: "Commit | None" = None) -> None:
    """This worker's own hub also gets the `commit`, which spares it reading that back."""
    # The change stands by then, so a receiver's failure is logged rather than raised.
    transaction.on_commit(
        lambda: woken.send_robust(None, campaign_id=campaign_id, seq=seq, commit=commit)
    )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {seq} {WORKER}"])
