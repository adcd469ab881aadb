"""Lengths of time, as players write them."""

import re
from datetime import date, datetime, time, timedelta

from pbem.core.errors import Illegal, Unreadable

LONGEST = 365 * 24  # hours

_SPAN = re.compile(r"\+?\s*([0-9]{1,5})\s*(h|hours?|d|days?|w|weeks?)\.?", re.IGNORECASE)
_HOURS = {"h": 1, "d": 24, "w": 7 * 24}


def hours_in(text: str) -> int:
    found = _SPAN.fullmatch(text.strip())
    if not found:
        raise Unreadable(f"{text[:40]!r} is not a length of time", fix="write `3 days` or `12h`")
    hours = int(found[1]) * _HOURS[found[2][0].casefold()]
    if not 0 < hours <= LONGEST:
        raise Illegal("a length of time must be from an hour to a year")
    return hours


def end_of(text: str, now: datetime) -> datetime:
    """When a vacation ends: late on a date, in the zone of `now`, or after a length of time."""
    try:
        return datetime.combine(date.fromisoformat(text), time(23, 59), now.tzinfo)
    except ValueError:
        if not _SPAN.fullmatch(text):
            fix = "write `vacation until YYYY-MM-DD`, `vacation 10 days` or `vacation off`"
            raise Unreadable(f"cannot read {text[:40]!r}", fix=fix) from None
        return now + timedelta(hours=hours_in(text))
