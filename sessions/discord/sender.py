"""The loop that sends, beside the server and outside any request.

One thread does all that needs the database. Each request waits in a thread of its own, so a slow
webhook holds up no other, and holds no database connection.
"""

import logging
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cached_property

import httpx
from django.db import close_old_connections

from sessions.discord import api, turns

log = logging.getLogger(__name__)

LOOK_EVERY = 1  # seconds
MAX_AT_ONCE = 64


class Sender:
    def __init__(self, transport: httpx.BaseTransport | None = None) -> None:
        self._transport = transport
        self._threads = ThreadPoolExecutor(MAX_AT_ONCE, "discord")
        self.under_way: dict[Future[api.Answer], turns.Turn] = {}

    @cached_property
    def client(self) -> httpx.Client:
        return httpx.Client(transport=self._transport, timeout=api.TIMEOUT, follow_redirects=False)

    def step(self) -> None:
        """Store the answers that have come, and start a request for each webhook that has one."""
        for future in [each for each in self.under_way if each.done()]:
            if error := future.exception():
                log.error("A request to Discord failed", exc_info=error)
            answer = api.Answer(api.Outcome.UNKNOWN) if error else future.result()
            # Forgotten only once it is stored, so that it outlasts a database that is down.
            turns.finish(self.under_way[future], answer)
            del self.under_way[future]
        busy = [turn.webhook.pk for turn in self.under_way.values()]
        for webhook in turns.waiting().exclude(pk__in=busy)[: MAX_AT_ONCE - len(busy)]:
            if turn := turns.begin(webhook):
                self.under_way[self._threads.submit(api.send, self.client, turn.request)] = turn

    def run(self) -> None:
        while True:
            try:
                self.step()
            except Exception:
                log.exception("Sending to Discord failed, and will go on")
                time.sleep(5 * LOOK_EVERY)
            finally:
                close_old_connections()
            if self.under_way:
                wait(self.under_way, LOOK_EVERY, FIRST_COMPLETED)
            else:
                time.sleep(LOOK_EVERY)
