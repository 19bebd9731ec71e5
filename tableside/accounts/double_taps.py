"""A form that is sent twice acts once, and both taps get the same answer."""

from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaigns.web.access import View
from tableside.models import Submission
from tableside.models.link import digest_of

REMEMBERED = timedelta(minutes=2)


def once(view: View) -> View:
    """For a view that redirects when it has acted.

    A browser drops the first answer at the second tap, and the sign-in with it, so the second
    answer carries that sign-in again. The CSRF token is masked anew for each page, and so names
    the page. It is checked only before acting, since signing in has replaced its cookie.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if not request.POST.get("csrfmiddlewaretoken"):
            return protected(request, **route)
        browser = digest_of(request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""))
        with transaction.atomic():
            Submission.objects.filter(at__lt=timezone.now() - REMEMBERED).delete()
            # A second tap waits here until the first has committed.
            sent, is_first = Submission.objects.get_or_create(
                digest=digest_of(request.path + request.POST.urlencode()),
                defaults={"browser": browser},
            )
            if is_first:
                return _remember(sent, request, protected(request, **route))
        if sent.browser != browser and sent.session_id != request.session.session_key:
            return protected(request, **route)
        request.session = SessionStore(sent.session_id)
        request.session.modified = True
        return HttpResponseRedirect(sent.led_to)

    return answer


def _remember(
    sent: Submission, request: HttpRequest, response: HttpResponseBase
) -> HttpResponseBase:
    if isinstance(response, HttpResponseRedirect) and request.user.is_authenticated:
        request.session.save()
        sent.session_id, sent.led_to = request.session.session_key, response.url
        sent.save()
    else:
        sent.delete()
    return response
