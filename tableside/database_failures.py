import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.refusals import unsaved

log = logging.getLogger(__name__)


class DatabaseFailures(MiddlewareMixin):
    """A plain answer when the database can't be written to."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("The database failed at %s: %s", request.path, exception)
        problem = unsaved(exception)
        template = "ui/refusal.html" if request.headers.get("HX-Request") else "refused.html"
        return HttpResponse(render_to_string(template, {"sentence": problem}), status=503)
