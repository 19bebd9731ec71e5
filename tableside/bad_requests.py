"""Django turns an oversized form away before any view sees it. This names the limit."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import defaults

from tableside.turning_away import turn_away


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    problem = _("That is more than the limit of 5 MB of pasted text.")
    return turn_away(request, problem, 413)
