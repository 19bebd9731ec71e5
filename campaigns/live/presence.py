"""Who is connected, and how far each person has seen. It is no part of the game or its log."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Case, F, OuterRef, Q, Subquery, When
from django.utils import timezone

from campaigns.models import Campaign, Seat

# A worker that dies can't say that its people left, so being online wears off.
ONLINE_FOR = timedelta(seconds=45)
# A browser may let a hidden tab poll only once a minute.
POLLS_FOR = timedelta(seconds=100)
NOTED_EVERY = timedelta(seconds=15)
# Long enough for another of their tabs to say that it is still there.
LINGERS_FOR = timedelta(seconds=30)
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


def note_polled(seat: Seat, *, looking: bool) -> None:
    """A hidden tab is connected, but its person has seen nothing."""
    now = timezone.now()
    if not seat.polls_until or seat.polls_until < now + POLLS_FOR - NOTED_EVERY:
        Seat.objects.filter(pk=seat.pk).update(polls_until=now + POLLS_FOR)
    # Later than a stream's heartbeat, so that one in another tab is left to speak for them.
    if looking and (not seat.seen_at or seat.seen_at < now - 2 * NOTED_EVERY):
        note_seen([seat.pk], online=False)


def note_closed(seat: Seat) -> None:
    soon = timezone.now() + LINGERS_FOR
    Seat.objects.filter(pk=seat.pk, polls_until__gt=soon).update(polls_until=soon)


def online(campaign_ids: Collection[int]) -> dict[int, list[int]]:
    """The connected seats of each campaign."""
    now = timezone.now()
    streams, polls = Q(online=True, seen_at__gt=now - ONLINE_FOR), Q(polls_until__gt=now)
    seats = Seat.objects.filter(streams | polls, campaign_id__in=campaign_ids, removed=False)
    found = defaultdict(list)
    for campaign_id, seat_id in seats.order_by("pk").values_list("campaign_id", "pk"):
        found[campaign_id].append(seat_id)
    return found


def last_here(seat: Seat) -> int:
    """The last entry that they had seen before this visit."""
    same_visit = seat.seen_at is not None and seat.seen_at > timezone.now() - NEW_VISIT_AFTER
    return seat.since_seq if same_visit else seat.seen_seq
