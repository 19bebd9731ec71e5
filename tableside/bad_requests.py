"""Django turns an oversized form away before any view sees it. This names the limit."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    problem = _("That is more than the limit of 5 MB of pasted text.")
    template = "ui/refusal.html" if request.headers.get("HX-Request") else "refused.html"
    return HttpResponse(render_to_string(template, {"sentence": problem}), status=413)
