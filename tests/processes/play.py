"""Playing the demo over real HTTP."""

import json
import threading
from contextlib import contextmanager, suppress
from itertools import count

import httpx

TENSION = "/c/1/more/campaign/1/tension"


def counts(install):
    """The demo's Tension, and the length of its log."""
    return list(install.query("SELECT tension, seq FROM campaigns_campaign WHERE id = 1")[0])


def request_keys(install):
    logged = install.query("SELECT request_key FROM campaigns_entry WHERE request_key <> ''")
    return [key for (key,) in logged]


@contextmanager
def writers(clients, prefix=""):
    """Each client adds Tension, up to 50 times. Yields the keys sent and those acknowledged."""
    sent, acknowledged, stop = [], [], threading.Event()

    def write(name, client):
        for number in range(50):
            sent.append(key := f"{prefix}-{name}-{number}")
            with suppress(httpx.TransportError):
                if client.post(TENSION, headers={"Request-Key": key}).status_code == 204:
                    acknowledged.append(key)
            if stop.wait(0.03):
                return

    threads = [threading.Thread(target=write, args=pair) for pair in zip(count(), clients)]
    for thread in threads:
        thread.start()
    try:
        yield sent, acknowledged
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def updates(response):
    lines = response.iter_lines()
    return (
        json.loads(next(lines).removeprefix("data: ")) for line in lines if line == "event: update"
    )


def until(stream, seq):
    """The updates up to and including the one that reaches `seq`."""
    seen = [next(stream)]
    while seen[-1]["seq"] < seq:
        seen.append(next(stream))
    return seen
