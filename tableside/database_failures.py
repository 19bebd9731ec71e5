import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.refusals import unsaved
from tableside.turning_away import turn_away

log = logging.getLogger(__name__)


class DatabaseFailures(MiddlewareMixin):
    """A plain answer when the database can't be written to."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        log.error("The database failed at %s: %s", request.path, exception)
        return turn_away(request, unsaved(exception), 503)
