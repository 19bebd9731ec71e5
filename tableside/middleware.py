"""Request ids for the logs, and a plain answer when the database can't be written to."""

import logging
import re
import secrets
from collections.abc import Callable
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

log = logging.getLogger(__name__)
request_id: ContextVar[str] = ContextVar("request_id", default="-")

_TOKEN = re.compile(r"(/(?:join|claim|display|demo|first-run|password/reset/key)/)[\w-]{12,}")


class RequestIds:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request_id.set(secrets.token_hex(6))
        response = self.get_response(request)
        response["X-Request-ID"] = request_id.get()
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("The database failed at %s: %s", request.path, exception)
        if re.search("disk|space|I/O", str(exception)):
            problem = _("That wasn’t saved: the server can’t write to its disk, which may be full.")
        else:
            problem = _(
                "That wasn’t saved: the server’s database isn’t answering. Try again shortly."
            )
        template = "ui/refusal.html" if request.headers.get("HX-Request") else "refused.html"
        return HttpResponse(render_to_string(template, {"sentence": problem}), status=503)


class SafeFormatter(logging.Formatter):
    """Adds the request's id, and blanks the tokens of links, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        record.request_id = request_id.get()
        return _TOKEN.sub(r"\1…", super().format(record))
