"""Hearing of other workers' commits on PostgreSQL, over one connection outside the pool."""

import asyncio
import logging
from collections.abc import Callable

from django.db import connection

from campaigns.live.wakeups import CHANNEL, WORKER

log = logging.getLogger(__name__)


async def listen(wake: Callable[[int, int], None]) -> None:
    """What is missed while the connection is down, the hub's own tick picks up."""
    import psycopg

    params = connection.get_connection_params()
    for for_django_only in ("cursor_factory", "context"):
        params.pop(for_django_only, None)
    failing = False
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **params) as link:
                await link.execute(f"LISTEN {CHANNEL}")
                failing = False
                async for notice in link.notifies():
                    campaign_id, seq, *worker = notice.payload.split()
                    if worker != [WORKER]:
                        wake(int(campaign_id), int(seq))
        except Exception:
            # Once for each outage, which would otherwise fill the log a line a second.
            if not failing:
                log.exception("Listening for other workers failed, so updates may take a second")
            failing = True
            await asyncio.sleep(1)
