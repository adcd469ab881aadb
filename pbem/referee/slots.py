"""What the referee keeps in the store beside the logs."""

from datetime import datetime

from pbem.referee.keys import Keys
from pbem.store.slots import Slot

HEARTBEAT = Slot("working", datetime, text=True)
"""When mail last flowed both ways."""

OUTAGES = Slot("outages", list[tuple[datetime, datetime]])
"""The stretches of time in which it did not, which count on nobody's clock."""


def keys(stream: str) -> Slot[Keys]:
    return Slot(f"keys/{stream}", Keys)


def seal(stream: str) -> Slot[str]:
    """The seal of a game's last event."""
    return Slot(f"seal/{stream}", str, text=True)


def size(stream: str) -> Slot[int]:
    """The most bytes that a game's export can have."""
    return Slot(f"size/{stream}", int)
