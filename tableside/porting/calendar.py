"""The games as an iCalendar file: to download, or to subscribe to at a private address."""

from datetime import UTC, timedelta

from django.db.models import Count, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from icalendar import Calendar, Event

from campaigns.models import Campaign, Change, Seat
from campaigns.web.access import Visit, download, seated, share_url
from sessions.models import GameSession

TYPE = "text/calendar; charset=utf-8"
LASTS = timedelta(hours=3)
KEPT = timedelta(days=90)
_TOLD = ("", "removed", "at", "on", "title", "place", "number")


def _calendar(request: HttpRequest, campaign: Campaign) -> str:
    calendar = Calendar()
    calendar.add("prodid", "-//Tableside//Sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", campaign.name)
    since = campaign.day_of() - KEPT
    dated = GameSession.objects.filter(campaign=campaign).filter(
        Q(on__gte=since) | Q(at__date__gte=since)
    )
    sessions = list(dated.order_by("pk"))
    # A calendar takes a change only with a higher sequence, which the log gives even for an undo.
    changes = Change.objects.filter(
        model=GameSession.label(), row__in=[each.pk for each in sessions], path__in=_TOLD
    )
    counted = changes.values("row").annotate(count=Count("pk"), last=Max("entry__at")).order_by()
    revisions = {each["row"]: (each["count"], each["last"]) for each in counted}
    home = share_url(request, reverse("home", args=[campaign.pk]))
    for session in sessions:
        sequence, changed = revisions.get(session.pk, (0, campaign.created_at))
        event = _event(campaign, session)
        event.add("sequence", sequence)
        event.add("dtstamp", changed)
        event.add("url", home)
        calendar.add_component(event)
    return str(calendar.to_ical(), "utf-8")


def _event(campaign: Campaign, session: GameSession) -> Event:
    event = Event()
    event.add("uid", f"{campaign.created_at:%Y%m%d%H%M%S%f}-{session.pk}@tableside")
    event.add("summary", ": ".join(filter(None, [campaign.name, session.title])))
    event.add("dtstart", session.on or (session.at and session.at.astimezone(UTC)))
    event.add("duration", timedelta(days=1) if session.on else LASTS)
    event.add("status", "CANCELLED" if session.removed else "CONFIRMED")
    if session.place:
        event.add("location", session.place)
    return event


@seated
def calendar_file(visit: Visit) -> HttpResponse:
    return download(_calendar(visit.request, visit.campaign), TYPE, visit.campaign.name, ".ics")


@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    seat = Seat.objects.filter(calendar_token=token, removed=False, user__is_active=True).first()
    if seat is None or not seat.campaign.is_open:
        raise Http404
    return HttpResponse(
        _calendar(request, seat.campaign), TYPE, headers={"Cache-Control": "no-store"}
    )
