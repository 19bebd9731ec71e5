"""Time zones, by the names that browsers send."""

from datetime import date, datetime
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator

from rules.refusal import Refusal

_known = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo:
    if name not in _known():
        raise Refusal("No time zone is called “{zone}”.", zone=name[:60])
    return ZoneInfo(name)


def is_zone(name: str) -> bool:
    return name in _known()


def _check_year(at: date) -> date:
    if at.year not in YEARS:
        raise Refusal("Check the year.")
    return at


YEARS = range(1971, 3000)
Lately = Annotated[datetime, AfterValidator(_check_year)]
Day = Annotated[date, AfterValidator(_check_year)]
