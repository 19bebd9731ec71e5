from django.http import HttpResponse
from django.urls import reverse

from campaigns.web.access import Visit, seated, share_url


@seated
def calendar_page(visit: Visit) -> HttpResponse:
    token = visit.seat.calendar_token
    address = token and share_url(visit.request, reverse("calendar-feed", args=[token]))
    return visit.render("sessions/calendar.html", address=address)
