"""Finding a request's seat, with all else that every request needs, in one query."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.db.models import Exists, QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from campaigns.models import Entry, Seat
from campaigns.prepared import Text, prepared


def request_key(request: HttpRequest) -> str:
    return request.headers.get("Request-Key", "")[:64]


@prepared
def _seats(campaign: int, user: int, key: str | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(campaign=campaign, user=user).select_related("campaign", "user")
    same = Entry.objects.filter(campaign=campaign, request_key=key)
    return seats.annotate(is_retry=Exists(same)) if key else seats


def seat_of(request: HttpRequest, campaign_id: int) -> Seat | None:
    """It holds its campaign and its user, and says whether a request with a key `is_retry`."""
    user_id = int(request.session.get(SESSION_KEY, 0))
    key = request_key(request)
    seat = next(iter(_seats(campaign_id, user_id, Text(key) if key else None)), None)
    # Django's own check, without its query. Whatever fails here is left for Django to judge.
    if seat and seat.user and seat.user.is_active:
        signed = request.session.get(HASH_SESSION_KEY, "")
        if constant_time_compare(signed, seat.user.get_session_auth_hash()):
            request.user = seat.user
    return seat if request.user.is_authenticated else None
