"""Who gets a thread next. No person and no kind of work can take them all."""

import asyncio
import re
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from enum import Enum, auto

from django.conf import settings

from tableside.serving.messages import Message, header
from tableside.serving.people import Person


class Work(Enum):
    TAP = auto()
    PAGE = auto()
    # The slow kinds, of which a worker does one each at a time.
    FILE = auto()
    DOWNLOAD = auto()
    SEARCH = auto()
    ACCOUNT = auto()  # may hash a password, or wait for the mail server


LARGE_BODY = 1024 * 1024
# Matched against "METHOD path?query". The first that fits decides.
ROUTES = {
    Work.DOWNLOAD: r"\w+ (/c/\d+/(export|ledger\.csv|journal\.md|journal/print)|/admin/backup/)\?",
    Work.FILE: r"POST /c/\d+/ledger/import\?",  # pasted cells are a spreadsheet too
    Work.ACCOUNT: r"POST /(accounts?|first-run|admin)/",
    Work.SEARCH: r"GET /c/\d+/(journal/\?(.*&)?q=[^&]|history/\?.)",
    Work.TAP: r"POST |\w+ (/static/|/healthz\?|/(c|display)/[\w-]+/stream\?)",
}
_PATTERNS = [(work, re.compile(pattern)) for work, pattern in ROUTES.items()]

# Pages and slow work together leave a thread over, so a tap never waits for them.
PAGES_AT_ONCE, SLOW_AT_ONCE = 2, 3
TAPS_EACH, THREADS_EACH, THREADS_FOR_STRANGERS = 2, 3, 3


def work_of(scope: Message, size: int) -> Work:
    if size > LARGE_BODY or header(scope, b"content-type").lower().startswith("multipart/"):
        return Work.FILE
    line = f"{scope['method']} {scope['path']}?{scope['query_string'].decode('latin1')}"
    return next((work for work, pattern in _PATTERNS if pattern.match(line)), Work.PAGE)


def _shares(person: Person, work: Work) -> dict[Hashable, int]:
    """Each group that a request counts towards, and how many threads the group may hold."""
    shares: dict[Hashable, int] = {"all": settings.REQUEST_THREADS, person: THREADS_EACH}
    shares[person, work] = TAPS_EACH if work is Work.TAP else 1
    if work is Work.PAGE:
        shares[work] = PAGES_AT_ONCE
    elif work is not Work.TAP:
        shares |= {work: 1, "slow": SLOW_AT_ONCE}
    if not person.user:
        shares["strangers"] = THREADS_FOR_STRANGERS
    return shares


class Turns:
    """Each person has a queue for each kind of work, and the queues are served in rotation."""

    def __init__(self) -> None:
        self._held: Counter[Hashable] = Counter()
        self._queues: dict[tuple[Person, Work], deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def take(self, person: Person, work: Work) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._queues.setdefault((person, work), deque()).append(turn)
        self._serve((person, work))
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._held -= Counter(_shares(person, work).keys())
                if waiting := self._queues.pop((person, work), None):
                    self._queues[person, work] = waiting  # to the back
                for each in list(self._queues):
                    self._serve(each)

    def _serve(self, who: tuple[Person, Work]) -> None:
        queue, shares = self._queues[who], _shares(*who)
        while queue and all(self._held[group] < most for group, most in shares.items()):
            if not (turn := queue.popleft()).cancelled():
                self._held.update(shares.keys())
                turn.set_result(None)
        if not queue:
            del self._queues[who]
