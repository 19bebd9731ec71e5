"""Request ids for the logs, and the cookie that keeps someone signed in."""

import logging
import re
import secrets
from collections.abc import Callable
from contextvars import ContextVar

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from tableside.serving.people import USER_KEY

request_id: ContextVar[str] = ContextVar("request_id", default="-")

_TOKEN = re.compile(
    r"(/(?:join|claim|device|calendar|display|demo|first-run|password/reset/key|webhooks/\d+)/)[\w-]{12,}"
)


class RequestIds:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request_id.set(secrets.token_hex(6))
        request.META["REQUEST_ID"] = request_id.get()
        response = self.get_response(request)
        response["X-Request-ID"] = request_id.get()
        return response


class Sessions(SessionMiddleware):
    """The first release used Django's name for the cookie. A sign-in under it moves to ours."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        old = request.COOKIES.get("sessionid")
        if old and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            session = self.SessionStore(old)
            if session.keys():
                request.session, session.modified = session, True

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Tell the server whose cookie this is, so that they get their own share of threads."""
        response, session = super().process_response(request, response), request.session
        scope = request.META.get("asgi.scope")
        # After a failure, the database may not be there to read the session from.
        if scope and response.status_code < 500 and session.accessed and SESSION_KEY in session:
            scope[USER_KEY] = session.session_key, session[SESSION_KEY]
        return response


class SafeFormatter(logging.Formatter):
    """Adds the request's id, and blanks the tokens of links, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        record.request_id = getattr(record, "request_id", "") or request_id.get()
        return _TOKEN.sub(r"\1…", super().format(record))
