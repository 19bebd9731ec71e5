"""How a request reaches a campaign: through the seat of whoever is signed in."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from campaigns.acting import Actor, Seen
from campaigns.models import Seat
from campaigns.prose.saving import Overlap
from campaigns.refusals import Blocked, Conflict, Forbidden, Missing, TooFast, sentence
from campaigns.table import Table
from campaigns.viewers import Viewer
from campaigns.web.onlooking import looked_through
from campaigns.web.seating import request_key, seat_of
from rules.refusal import Refusal

View = Callable[..., HttpResponseBase]
STATUSES = {Forbidden: 403, Missing: 404, Conflict: 409, Overlap: 409, Blocked: 409, TooFast: 429}


class Visit:
    """A request from someone who has a seat at the campaign that it names."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        through = looked_through(request, seat)
        self.onlooker = seat if through else None  # the GM, while they look as `seat`
        seat = through or seat
        self.request, self.seat, self.campaign = request, seat, seat.campaign
        self.viewer = Viewer.at(seat)
        self.table = Table(seat.campaign)
        # Taken out, since it is true only of the campaign as it was read with the seat.
        is_new = vars(seat).pop("is_retry", True) is False
        self._seen = Seen(seat.campaign.seq, seat, request_key(request)) if is_new else None

    @property
    def actor(self) -> Actor:
        key = request_key(self.request)
        return Actor(self.campaign.pk, self.seat.pk, request_key=key, paced=True, seen=self._seen)

    def require_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Forbidden("Only a GM can see that.")

    def render(self, template: str, screen: str = "page", /, **context: Any) -> HttpResponse:
        """`{game}` in the template's name stands for the campaign's game."""
        shared = {
            "table": self.table,
            "campaign": self.campaign,
            "viewer": self.viewer,
            "seat": self.seat,
            "onlooker": self.onlooker,
        }
        response = render(
            self.request,
            template.format(game=self.campaign.game.key),
            {**shared, "screen": screen, **context},
        )
        response["Cache-Control"] = "no-store"
        # Fragments carry no token, so the scripts read it from its cookie.
        if settings.CSRF_COOKIE_NAME not in self.request.COOKIES:
            get_token(self.request)
        return response


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def seated(view: View) -> View:
    """Give the view a `Visit`. Outsiders get a 404, and a refusal becomes a sentence."""

    @wraps(view)
    def find_seat(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
        seat = seat_of(request, campaign_id)
        if not request.user.is_authenticated:
            return _sign_in(request)
        if seat and (seat.removed or seat.campaign.deleted_at):
            # They sat here once, so the reason tells them nothing that a stranger mustn't know.
            part = "#refusal" if is_htmx(request) else ""
            return render(request, f"campaigns/gone.html{part}", {"former": seat}, status=404)
        try:
            if seat is None or not seat.campaign.is_open:
                raise Missing
            return view(Visit(request, seat), **kwargs)
        except Refusal as refusal:
            return refuse(request, refusal, seat)

    return find_seat


def refuse(request: HttpRequest, refusal: Refusal, seat: Seat | None = None) -> HttpResponse:
    status = STATUSES.get(type(refusal), 422)
    context = {
        "refusal": refusal,
        "sentence": sentence(refusal),
        "campaign": seat and seat.campaign,
    }
    if is_htmx(request):
        return render(request, "ui/refusal.html", context, status=status)
    if isinstance(refusal, Missing):
        raise Http404
    return render(request, "refused.html", context, status=status)


def share_url(request: HttpRequest, path: str) -> str:
    """An address that works from other people's devices."""
    return settings.SHARE_URL + path if settings.SHARE_URL else request.build_absolute_uri(path)


def is_only_here(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def _sign_in(request: HttpRequest) -> HttpResponse:
    if not is_htmx(request):
        return redirect_to_login(request.get_full_path())
    page = getattr(request, "htmx").current_url_abs_path or "/"  # noqa: B009
    return HttpResponseClientRedirect(redirect_to_login(page).url, status=401)


def attachment(name: str, ending: str) -> dict[str, str]:
    """The headers of a download."""
    filename = f"{slugify(name, allow_unicode=True) or 'tableside'}{ending}"
    return {
        "Content-Disposition": content_disposition_header(True, filename) or "",
        "Cache-Control": "no-store",
    }


def download(content: str, content_type: str, name: str, ending: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers=attachment(name, ending))


def number_in(query: Mapping[str, Any], name: str) -> int | None:
    """A whole number from a query or a header, if it is one that a database can compare."""
    text: str = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None
