"""Mail is optional. Whatever sends some learns here whether it really left."""

import logging
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

log = logging.getLogger(__name__)

UNDELIVERED = [
    f"django.core.mail.backends.{name}.EmailBackend" for name in ("console", "dummy", "filebased")
]


class NotSent(Exception):
    """Its text is the cause, which is for administrators: it may name the mail server."""


@dataclass(frozen=True)
class Attempt:
    at: datetime
    problem: str


def is_set_up() -> bool:
    return settings.EMAIL_BACKEND not in UNDELIVERED


def send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:  # the server's refusals; an address that can't be sent
        problem = str(error) or type(error).__name__
        log.error("Mail wasn’t sent: %s", problem)
        _remember(problem)
        raise NotSent(problem) from error
    if not is_set_up():
        raise NotSent(_("No mail server is set up."))
    _remember("")


def last_attempt() -> Attempt | None:
    kept = cache.get(_key())
    return Attempt(*kept) if kept else None


def _remember(problem: str) -> None:
    cache.set(_key(), (timezone.now(), problem), timeout=None)


def _key() -> str:
    """What one server did says nothing of the next."""
    return f"mail:{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"


class MailFailures(MiddlewareMixin):
    """The truth, for any account page that was about to say that it had sent something."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, NotSent):
            return None
        return render(request, "account/not_sent.html")
