"""The two ways a screen catches up: a stream that the hub takes over, and a single request."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.live.updates import WATCHER_KEY, Watcher, updates
from campaigns.web.access import Visit, number_in, seated


def watch(request: HttpRequest, campaign_id: int, **who: Any) -> HttpResponse:
    """With `once`, answer with one update. Otherwise leave a note for the hub, and no body."""
    watcher = Watcher(
        campaign_id=campaign_id,
        after=number_in(request.headers, "Last-Event-ID") or number_in(request.GET, "after") or 0,
        focus=number_in(request.GET, "focus"),
        request_id=request.META.get("REQUEST_ID", ""),
        **who,
    )
    if "once" in request.GET:
        [update] = updates(campaign_id, [watcher])
        body = update.data or f'{{"seq":{update.seq}}}'
        return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})
    if "asgi.scope" not in request.META:
        return HttpResponse("Live updates need `tableside serve`.\n", "text/plain", status=501)
    request.META["asgi.scope"][WATCHER_KEY].append(watcher)
    return HttpResponse()


@require_safe
@seated
def stream(visit: Visit) -> HttpResponse:
    request, seat = visit.request, visit.onlooker or visit.seat
    return watch(
        request,
        visit.campaign.pk,
        screen=request.GET.get("screen", ""),
        seat_id=seat.pk,
        role=seat.role,
        looks_as=visit.seat.pk if visit.onlooker else None,
        user_id=seat.user_id,
        key=request.session.session_key,
        password=getattr(request.user, "password", ""),
    )
