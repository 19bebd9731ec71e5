"""Whose a request is, as far as that can be told before Django has read it."""

from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, close_old_connections
from django.http import parse_cookie

from tableside.serving.messages import Message, header

USER_KEY = "tableside.user"  # where the session's middleware notes who was signed in
REMEMBERED = 20_000


class Person(NamedTuple):
    """A user on all their devices, or else a stranger at an address. It grants no access."""

    user: str = ""
    address: str = ""


class People:
    """A cookie counts once Django has accepted it, or each made-up one would earn a share."""

    def __init__(self) -> None:
        self._users: OrderedDict[str, str] = OrderedDict()

    def asking(self, scope: Message) -> Person:
        if user := self._users.get(_cookie(scope)):
            return Person(user=user)
        return Person(address=(scope.get("client") or [""])[0])

    def learn(self, scope: Message) -> None:
        if noted := scope.get(USER_KEY):
            cookie, self._users[cookie] = noted
            self._users.move_to_end(cookie)
            if len(self._users) > REMEMBERED:
                self._users.popitem(last=False)


def look_up(scope: Message) -> None:
    """In a thread. Note who is signed in, as the session's middleware would have later."""
    try:
        with suppress(Error):  # the request itself will say that the database is down
            if user := SessionStore(_cookie(scope)).get(SESSION_KEY):
                scope[USER_KEY] = _cookie(scope), user
    finally:
        close_old_connections()


def _cookie(scope: Message) -> str:
    return parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")
