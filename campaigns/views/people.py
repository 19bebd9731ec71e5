from django.http import HttpResponse
from django.urls import reverse

from campaigns.models import Seat
from campaigns.web.access import Visit, is_only_here, seated, share_url


@seated
def people(visit: Visit) -> HttpResponse:
    seats = Seat.of(visit.campaign).select_related("user")

    def link(route: str, token: str) -> str:
        return (
            share_url(visit.request, reverse(route, args=[token]))
            if token and visit.viewer.is_gm
            else ""
        )

    return visit.render(
        "campaigns/people.html",
        people=[
            (seat, link("claim", "" if seat.has_password else seat.claim_token)) for seat in seats
        ],
        this_machine_only=is_only_here(share_url(visit.request, "/")),
        invite=link("join", visit.campaign.invite_token),
        display=link("display", visit.campaign.display_token),
    )
