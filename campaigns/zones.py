"""Time zones, by the names that browsers send."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.refusal import Refusal

_known = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo:
    if name not in _known():
        raise Refusal("No time zone is called “{zone}”.", zone=name[:60])
    return ZoneInfo(name)


def is_zone(name: str) -> bool:
    return name in _known()
