"""Django copies a large upload to the temporary folder as it reads the form. That may not fit."""

import errno
import logging
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.refusals import disk_is_full
from tableside.turning_away import turn_away

log = logging.getLogger(__name__)

NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class FullDisk(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *route: Any) -> HttpResponse | None:
        """The check of the token is about to read the form, and its failures reach nobody."""
        if request.content_type != "multipart/form-data" or getattr(view, "csrf_exempt", False):
            return None
        try:
            request.FILES  # noqa: B018
        except OSError as error:
            if told := self.process_exception(request, error):
                return told
            raise
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OSError) or exception.errno not in NO_SPACE:
            return None
        log.error("A file couldn’t be written at %s: %s", request.path, exception)
        return turn_away(request, disk_is_full(), 503)
