import logging
import re

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from tableside.serving.receiving import disk_is_full

log = logging.getLogger(__name__)


class DatabaseFailures(MiddlewareMixin):
    """A plain answer when the database or the disk can't be written to."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Django copies a large file to the temporary folder as it reads the form."""
        try:
            if request.content_type == "multipart/form-data":
                request.FILES  # noqa: B018
        except OSError as error:
            log.error("An upload couldn’t be kept at %s: %s", request.path, error)
            return _refuse(request, disk_is_full())
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("The database failed at %s: %s", request.path, exception)
        if re.search("disk|space|I/O", str(exception)):
            problem = disk_is_full()
        else:
            problem = _(
                "That wasn’t saved: the server’s database isn’t answering. Try again shortly."
            )
        return _refuse(request, problem)


def _refuse(request: HttpRequest, problem: str) -> HttpResponse:
    template = "ui/refusal.html" if request.headers.get("HX-Request") else "refused.html"
    return HttpResponse(render_to_string(template, {"sentence": problem}), status=503)
