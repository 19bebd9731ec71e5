"""A GM looks at the campaign as one player sees it. It is in the address, so it holds for a tab."""

from urllib.parse import parse_qs, urlsplit

from django.http import HttpRequest

from campaigns.models import Role, Seat
from campaigns.refusals import Forbidden, Missing

# Named one by one, so that no later page with a person's private links is opened by default.
PAGES = (
    *("home", "table", "character", "roster", "journal", "session", "note", "handouts"),
    *("history", "ledger", "prep-list", "prep", "stream"),
)


def looked_through(request: HttpRequest, own: Seat) -> Seat | None:
    """The seat that this request looks through, if any. Nothing can be done from there."""
    if "as" in parse_qs(urlsplit(request.headers.get("HX-Current-URL", "")).query):
        raise Forbidden("You are only looking. Go back to your own screen to act.")
    if "as" not in request.GET:
        return None
    if not own.is_gm:
        raise Forbidden("Only a GM can look as someone else.")
    page = request.resolver_match and request.resolver_match.url_name
    if page not in PAGES or request.method not in ("GET", "HEAD"):
        raise Forbidden("That page can’t be looked at as someone else.")
    asked = request.GET["as"]
    others = Seat.of(own.campaign).exclude(role=Role.GM)
    seat = next((each for each in others if str(each.pk) == asked), None)
    if seat is None:
        raise Missing
    seat.campaign = own.campaign
    return seat
