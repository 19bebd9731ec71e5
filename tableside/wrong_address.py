"""A request that doesn't fit the server's address gets a page and a log line that name the setting.

Left to Django, these are a bare 400, an endless redirect and a form that seems stale.
"""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import csrf

log = logging.getLogger(__name__)

SETTING_HEADER = "Tableside-Setting"
REDIRECTS_COOKIE = "tableside_redirects"
LOOP = 3  # redirects in a row; the cookie has a letter for each


class WrongAddress:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(str(settings.STATIC_URL)):  # the page needs its styles
            return self.get_response(request)
        try:
            request.get_host()
        except DisallowedHost:
            return _unknown_host(request)
        response = self.get_response(request)
        if settings.SECURE_SSL_REDIRECT and not request.is_secure() and response.status_code == 301:
            return _unless_endless(request, response)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "")
    # A form from another site is no fault of the settings, and must not be recommended for them.
    is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not (reason.startswith("Origin checking failed") and is_ours and "://" in origin):
        return csrf.csrf_failure(request, reason)
    if _proxy_is_doubted(request):
        return _doubted_proxy(request, 403)
    advice = _(
        "This form came from %(origin)s, but reached Tableside as %(seen)s. If the first is this "
        "server’s address, set TABLESIDE_URL to it, or start Tableside with it as --url."
    ) % {"origin": origin[:300], "seen": f"{request.scheme}://{request.get_host()}"}
    return _explain(request, "TABLESIDE_URL", advice, 403)


def _unknown_host(request: HttpRequest) -> HttpResponse:
    host = request.headers.get("Host", "")[:300]
    if settings.PUBLIC_URL:
        advice = _(
            "Tableside was asked for as %(host)s, which isn’t the name in TABLESIDE_URL or --url. "
            "If its address has changed, correct that. If it has both names, add this one to "
            "TABLESIDE_HOSTS."
        ) % {"host": host}
    else:
        scheme = "https" if _proxy_says_https(request) else "http"
        advice = _(
            "Tableside doesn’t know the address %(address)s. If it is this server’s, set "
            "TABLESIDE_URL to it, or start Tableside with --url %(address)s"
        ) % {"address": f"{scheme}://{host}"}
    return _explain(request, "TABLESIDE_URL", advice, 400)


def _unless_endless(request: HttpRequest, redirect: HttpResponse) -> HttpResponse:
    """The redirect to HTTPS, unless the browser is there already."""
    if _proxy_is_doubted(request):
        return _doubted_proxy(request, 400)
    so_far = request.COOKIES.get(REDIRECTS_COOKIE, "")
    if len(so_far) >= LOOP:
        advice = _(
            "Tableside’s address is https, but its proxy doesn’t say that this request was. Have "
            "the proxy send the header X-Forwarded-Proto: https. In nginx, that is "
            "proxy_set_header X-Forwarded-Proto $scheme;"
        )
        return _explain(request, "X-Forwarded-Proto", advice, 400)
    # A secure cookie comes back only over HTTPS, which shows what the proxy left unsaid.
    redirect.set_cookie(REDIRECTS_COOKIE, f"{so_far}x", max_age=5, secure=True, httponly=True)
    # Or a browser would send this laptop's own address to tonight's tunnel for ever.
    add_never_cache_headers(redirect)
    return redirect


def _proxy_says_https(request: HttpRequest) -> bool:
    return request.headers.get("X-Forwarded-Proto") == "https"


def _proxy_is_doubted(request: HttpRequest) -> bool:
    return _proxy_says_https(request) and not request.is_secure()


def _doubted_proxy(request: HttpRequest, status: int) -> HttpResponse:
    advice = _(
        "This request came through a proxy at %(proxy)s, which Tableside hasn’t been told to "
        "believe. If that proxy is yours, set TABLESIDE_PROXY=%(proxy)s and restart Tableside."
    ) % {"proxy": request.META.get("REMOTE_ADDR", "")}
    return _explain(request, "TABLESIDE_PROXY", advice, status)


def _explain(request: HttpRequest, setting: str, advice: str, status: int) -> HttpResponse:
    log.warning("%s", advice)
    headers = {SETTING_HEADER: setting, "Cache-Control": "no-store"}
    if not request.accepts("text/html") and not request.headers.get("HX-Request"):
        return HttpResponse(advice, "text/plain; charset=utf-8", status, headers=headers)
    template = "ui/refusal.html" if request.headers.get("HX-Request") else "wrong_address.html"
    page = render_to_string(template, {"sentence": advice})
    return HttpResponse(page, status=status, headers=headers)
