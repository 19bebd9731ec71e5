"""Telling every worker that a campaign has moved on. A wake-up only means "look again"."""

from django.db import connection, transaction
from django.dispatch import Signal

CHANNEL = "tableside"
# Sent in place of a campaign's id when someone's sign-in has ended.
SIGN_INS = 0

woken = Signal()


def wake(campaign_id: int, seq: int = 0) -> None:
    # The change stands by then, so a receiver's failure is logged rather than raised.
    transaction.on_commit(lambda: woken.send_robust(None, campaign_id=campaign_id, seq=seq))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {seq}"])
