"""The two ways a screen catches up: a stream that the hub takes over, and a single request.

A page without a stream repeats that request, with `poll` as "visible" or "hidden", and says
"closed" as it goes.
"""

import json
from datetime import timedelta
from typing import Any

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns.live import assets, presence, stamps
from campaigns.live.updates import WATCHER_KEY, Watcher, updates
from campaigns.web.access import Visit, number_in, seated

NO_STORE = {"Cache-Control": "no-store"}
# A ticket spares a hidden tab the check of its sign-in, and only ever earns "nothing is new".
TICKET_LASTS = timedelta(seconds=25)


def watch(request: HttpRequest, campaign_id: int, **who: Any) -> HttpResponse:
    """With `once`, answer with one update. Otherwise leave a note for the hub, and no body."""
    if assets.are_outdated(request):
        return _reload(request)
    resumed = number_in(request.headers, "Last-Event-ID")
    watcher = Watcher(
        campaign_id=campaign_id,
        after=resumed or number_in(request.GET, "after") or 0,
        stamp="" if resumed else request.GET.get("stamp", ""),
        focus=number_in(request.GET, "focus"),
        request_id=request.META.get("REQUEST_ID", ""),
        **who,
    )
    if "once" in request.GET:
        return _once(watcher, request.GET.get("poll"))
    if "asgi.scope" not in request.META:
        return HttpResponse("Live updates need `tableside serve`.\n", "text/plain", status=501)
    request.META["asgi.scope"][WATCHER_KEY].append(watcher)
    return HttpResponse()


def _reload(request: HttpRequest) -> HttpResponse:
    """A page that is turned away looks at itself again, and one whose stream ends reloads."""
    if "once" in request.GET:
        return HttpResponse(status=409, headers=NO_STORE)
    return HttpResponse("event: ended\ndata: \n\n", "text/event-stream", headers=NO_STORE)


def _once(watcher: Watcher, poll: str | None) -> HttpResponse:
    campaign_id = watcher.campaign_id
    [update] = updates(campaign_id, [watcher])
    body = update.data or f'{{"seq":{update.seq}}}'
    if poll == "visible":
        seats = presence.online([campaign_id])[campaign_id]
        body = json.dumps(json.loads(body) | {"online": seats})
    elif poll == "hidden":
        body = json.dumps(json.loads(body) | {"ticket": _tickets(campaign_id).sign("")})
    return HttpResponse(body, "application/json", headers=NO_STORE)


def _tickets(campaign_id: int) -> TimestampSigner:
    return TimestampSigner(salt=f"poll:{campaign_id}")


def _nothing_is_new(request: HttpRequest, campaign_id: int) -> bool:
    try:
        _tickets(campaign_id).unsign(request.GET.get("ticket", ""), TICKET_LASTS)
    except BadSignature:
        return False
    after = number_in(request.GET, "after") or 0
    return stamps.is_newest(campaign_id, after, request.GET.get("stamp", ""))


@require_safe
def stream(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    if _nothing_is_new(request, campaign_id):
        return HttpResponse(status=204, headers=NO_STORE)
    return _seated_stream(request, campaign_id)


@seated
def _seated_stream(visit: Visit) -> HttpResponse:
    request, seat = visit.request, visit.onlooker or visit.seat
    poll = request.GET.get("poll")
    if poll == "closed":
        presence.note_closed(seat)
        return HttpResponse(status=204, headers=NO_STORE)
    if poll:
        presence.note_polled(seat, looking=poll == "visible")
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
