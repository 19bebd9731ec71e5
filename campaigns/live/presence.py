"""Who is connected, and how far each person has seen. It is no part of the game or its log."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Case, F, OuterRef, Subquery, When
from django.utils import timezone

from campaigns.models import Campaign, Seat

# A worker that dies can't say that its people left, so being online wears off.
ONLINE_FOR = timedelta(seconds=45)
NEW_VISIT_AFTER = timedelta(hours=1)


def note_seen(seat_ids: Collection[int], *, online: bool) -> None:
    now = timezone.now()
    Seat.objects.filter(pk__in=seat_ids).update(
        online=online,
        since_seq=Case(
            When(seen_at__gt=now - NEW_VISIT_AFTER, then=F("since_seq")), default=F("seen_seq")
        ),
        seen_seq=Subquery(Campaign.objects.filter(pk=OuterRef("campaign_id")).values("seq")),
        seen_at=now,
    )


def online(campaign_ids: Collection[int]) -> dict[int, list[int]]:
    """The connected seats of each campaign."""
    seats = Seat.objects.filter(
        campaign_id__in=campaign_ids, online=True, seen_at__gt=timezone.now() - ONLINE_FOR
    )
    found = defaultdict(list)
    for campaign_id, seat_id in seats.order_by("pk").values_list("campaign_id", "pk"):
        found[campaign_id].append(seat_id)
    return found


def last_here(seat: Seat) -> int:
    """The last entry that they had seen before this visit."""
    same_visit = seat.seen_at is not None and seat.seen_at > timezone.now() - NEW_VISIT_AFTER
    return seat.since_seq if same_visit else seat.seen_seq
