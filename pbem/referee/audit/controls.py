"""A control of the host's must be one that it could have typed.

The log holds no words for it. With other hours or another value, `verify` would list one change
to the clocks while they made another.
"""

from collections.abc import Sequence
from datetime import datetime

from pbem.core import events as e
from pbem.core.log.letter import HOST
from pbem.referee.audit.verdict import Fault
from pbem.referee.decide.controls import POLICIES
from pbem.referee.decide.spans import LONGEST


def check_controls(events: Sequence[e.Event]) -> None:
    for number, event in enumerate(events, 1):
        if isinstance(event, e.Arranged) and event.by == HOST and not _could_be_typed(event):
            raise Fault(number, "no control of the host's sets the clocks in that way")


def _could_be_typed(event: e.Arranged) -> bool:
    match event.what, event.value:
        case "pace" | "allowance", "":
            return 0 <= event.hours <= LONGEST
        case "grace" | "extend", "":
            return 0 < event.hours <= LONGEST
        case "allowance", value:
            return value == "unlimited" and not event.hours
        case "pace" | "grace" | "extend", _:
            return False
        case "silence", policy if policy not in POLICIES:
            return False
        case "handover", switch if switch not in ("on", "off"):
            return False
        case "vacation", end if end:
            return not event.hours and _is_later(end, event.at)
    return not event.hours


def _is_later(end: str, start: str) -> bool:
    try:
        return datetime.fromisoformat(end) > datetime.fromisoformat(start)
    except (TypeError, ValueError):  # It is no time, or has no zone.
        return False
