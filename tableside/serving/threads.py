"""Django as an ASGI application: receive the body, wait for a turn, and only then take a thread."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings

from tableside.serving.messages import Message, Receive, Send, TurnedAway
from tableside.serving.people import People, Person, look_up
from tableside.serving.receiving import declared_size, receive_body
from tableside.serving.replies import Reply
from tableside.serving.spools import Room, Spool
from tableside.serving.turns import LARGE_BODY, Turns, Work, work_of


class InThreads:
    def __init__(self, wsgi: Any) -> None:
        self.wsgi, self.threads = wsgi, ThreadPoolExecutor(settings.REQUEST_THREADS, "request")
        self.people, self.turns, self.room = People(), Turns(), Room()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        person = await self._person(scope)
        with closing(Spool(self.room, person)) as body:
            try:
                if await receive_body(scope, receive, body):
                    await self._answer(scope, person, body, send)
            except TurnedAway as refusal:
                await refusal.tell(scope, send)

    async def _person(self, scope: Message) -> Person:
        """Strangers have little room, so a large upload can't wait to be recognised."""
        person = self.people.asking(scope)
        if person.user or declared_size(scope) <= LARGE_BODY:
            return person
        await self._in_turn(scope, person, Work.TAP, partial(look_up, scope))
        return self.people.asking(scope)

    async def _answer(self, scope: Message, person: Person, body: Spool, send: Send) -> None:
        with closing(Spool(self.room, person)) as spool:
            reply = Reply(spool)
            making = asyncio.create_task(self._make(scope, person, body, reply))
            making.add_done_callback(reply.end)
            await reply.send(send)
            await making

    async def _make(self, scope: Message, person: Person, body: Spool, reply: Reply) -> None:
        environ = build_environ(scope, body.file)  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(body.size)
        make = partial(reply.make, self.wsgi, environ)
        await self._in_turn(scope, person, work_of(scope, body.size), make)

    async def _in_turn(
        self, scope: Message, person: Person, work: Work, task: Callable[[], None]
    ) -> None:
        async with self.turns.take(person, work):
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(self.threads, contextvars.copy_context().run, task)
        self.people.learn(scope)
