"""A control of the host's must be one that it could have typed.

The log holds no words for it. With other hours or another value, `verify` would list one change
to the clocks while they made another, or a report would show the host's text as a player's act.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from pbem.core import events as e
from pbem.core.log.ledger import entries
from pbem.core.log.letter import HOST
from pbem.referee import seals
from pbem.referee.audit.verdict import Fault, Verdict
from pbem.referee.decide import zones
from pbem.referee.decide.controls import PAPERS, POLICIES
from pbem.referee.decide.spans import LONGEST
from pbem.referee.keys import BUILT_IN

_VALUES = {
    "silence": POLICIES,
    "handover": ("on", "off"),
    "paper": PAPERS,
    "observer": ("joins", "leaves"),
    "replace": ("", BUILT_IN),
}


def check_controls(events: Sequence[e.Event], created: e.GameCreated) -> None:
    for number, event in entries(events):
        if isinstance(event, e.Arranged) and event.by == HOST and not _could_be_typed(event):
            raise Fault(number, "no control of the host's has those hours or that value")
        if isinstance(event, e.SealMissing):
            spelled = {"", *map(str, seals.found_in(f"seal:{event.seal}"))}
            if event.side not in created.sides or event.seal not in spelled:
                raise Fault(number, "it must name a side of the game, and a seal or none")


def check_zones(events: Sequence[e.Event], verdict: Verdict) -> None:
    """The host's list of time zones may be newer than this machine's."""
    for number, event in enumerate(events, 1):
        if type(event) is e.Arranged and event.what == "zone" and event.value not in zones.listed():
            verdict.leave_unchecked("rules", number, "this machine does not know that time zone")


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
        case "zone", name:
            return not event.hours and bool(re.fullmatch(r"[\w/+-]{1,40}", name))
        case "vacation", end if end:
            return not event.hours and _is_later(end, event.at)
    return not event.hours and event.value in _VALUES.get(event.what, ("",))


def _is_later(end: str, start: str) -> bool:
    try:
        return datetime.fromisoformat(end) > datetime.fromisoformat(start)
    except (TypeError, ValueError):  # It is no time, or has no zone.
        return False
