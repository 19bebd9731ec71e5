"""Holding each seat to its rate. The count is in memory, so a refusal costs no transaction."""

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from campaigns.refusals import TooFast

BURST_SECONDS = 3

_limiter = MovingWindowRateLimiter(MemoryStorage())


def keep_pace(seat_id: int | None) -> None:
    most = settings.ACTIONS_PER_SECOND
    if not _limiter.hit(RateLimitItemPerSecond(most * BURST_SECONDS, BURST_SECONDS), str(seat_id)):
        raise TooFast(
            "That is more than {most} actions a second. Wait a moment and try again.", most=most
        )
