"""Spells in which mail cannot be read or sent, and when the host is told of them."""

from datetime import datetime, timedelta
from typing import Literal, Self

import msgspec

from pbem.mail.settings import MailTrouble
from pbem.referee.host import Host
from pbem.referee.notices import once, say, to_host
from pbem.store.slots import Slot
from pbem.store.store import Writes

Work = Literal["read", "sent"]

# Less than this is a laptop out of reach of its network, and no reason to write to anyone.
TRIES_BEFORE_ALERT = 3
TIME_BEFORE_ALERT = timedelta(hours=1)


class Failure(msgspec.Struct, frozen=True):
    since: datetime
    tries: int
    reason: str  # the latest

    @classmethod
    def after(cls, earlier: Self | None, now: datetime, error: Exception) -> Self:
        if earlier is None:
            return cls(now, 1, str(error))
        return cls(min(earlier.since, now), earlier.tries + 1, str(error))

    @property
    def repeated(self) -> bool:
        return self.tries >= TRIES_BEFORE_ALERT

    def lasting(self, now: datetime) -> bool:
        return self.repeated and now - self.since >= TIME_BEFORE_ALERT


_SPELLS = Slot("failures", dict[Work, Failure])


def current(host: Host) -> dict[Work, Failure]:
    return host.store.get(_SPELLS) or {}


def failed(host: Host, work: Work, error: MailTrouble) -> None:
    """The host gets one alert for each spell that lasts."""
    spells, now = current(host), host.clock()
    failure = spells[work] = Failure.after(spells.get(work), now, error)
    host.store.commit(Writes(entries=[_SPELLS.holding(spells)]))
    if error.lasting or failure.lasting(now):
        letter = to_host(f"mail cannot be {work}", say(host, "failing", work, failure))
        once(host, f"failing {work} {failure.since}", [letter])


def worked(host: Host, work: Work) -> None:
    spells = current(host)
    if spells.pop(work, None):
        host.store.commit(Writes(entries=[_SPELLS.holding(spells)]))
