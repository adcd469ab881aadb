"""Deadlines, pauses and seats, as the host or a player arranges them.

Each control reads its words and gives the event, changing nothing, or raises `OrderError`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pbem.core.errors import Illegal, Refused, Unreadable, did_you_mean
from pbem.core.events import Arranged
from pbem.core.words import Words
from pbem.referee.keys import BUILT_IN, Seat, checked_address, new_seat
from pbem.referee.playing_host import check_arrangement
from pbem.referee.schedule.timetable import HOST, Timetable, timetable

if TYPE_CHECKING:
    from pbem.referee.session import Session

LONGEST = 365 * 24  # hours
LONGEST_VACATION = 60  # days; the host may grant more
MOST_OBSERVERS = 50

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


def pace_in(text: str) -> int:
    return 0 if text.strip().casefold() in ("off", "none") else hours_in(text)


@dataclass
class Arrangement:
    """What the host or one side asks for in one go."""

    session: "Session"
    by: str
    events: list[Any] = field(default_factory=list)
    seats: dict[str, Seat] = field(default_factory=dict)
    observers: dict[str, Seat] | None = None

    @cached_property
    def table(self) -> Timetable:
        return timetable(self.session)

    def add(self, what: str, side: str = "", hours: int = 0, value: str = "") -> None:
        if self.session.match.over:
            raise Illegal(f"{self.session.name} is over")
        event = Arranged(what, self.by, self.session.host.now(), side, hours, value)
        check_arrangement(self.session, event, self.seats)
        self.table.arranged(0, event)
        self.events.append(event)

    def deadline(self, text: str) -> None:
        self.add("pace", hours=pace_in(text))

    def grace(self, text: str) -> None:
        self.add("grace", hours=hours_in(text))

    def silence(self, text: str) -> None:
        words = Words(text)
        self.add("silence", value=words.one_of("a policy for silence", ("pause", BUILT_IN)))
        words.end()

    def extend(self, side: str, text: str) -> None:
        if side not in self.table.clocks:
            raise Illegal(f"{side} owes nothing now")
        self.add("extend", side, hours_in(text))

    def pause(self, text: str = "") -> None:
        Words(text).end()
        if self.table.paused == HOST or (self.table.paused and self.by != HOST):
            raise Illegal("the game is already paused")
        self.add("pause")

    def resume(self, text: str = "") -> None:
        Words(text).end()
        if not self.table.paused:
            raise Illegal("the game is not paused")
        if self.table.paused == HOST and self.by != HOST:
            raise Illegal("the host paused the game, and only the host can resume it")
        self.add("resume")

    def timezone(self, side: str, text: str) -> None:
        from zoneinfo import available_timezones

        # A city alone will do: "new york" is America/New_York.
        zones = sorted(available_timezones(), key=lambda zone: (zone.count("/") == 1, zone))
        known = {z.rpartition("/")[2].casefold(): z for z in zones if not z.startswith("Etc/")}
        known |= {zone.casefold(): zone for zone in zones}
        name = "_".join(text.casefold().split())
        if name not in known:
            fix = did_you_mean(name, known.values(), "write one like Europe/London")
            raise Unreadable(f"no time zone {text[:40]!r}", fix=fix)
        self.add("zone", side, value=known[name])

    def vacation(self, side: str, text: str) -> None:
        text = text.casefold().removeprefix("until").removeprefix("for").strip()
        if text in ("off", "over"):
            self.add("vacation", side)
            return
        now = self.session.host.clock().astimezone(self.table.zone(side))
        try:
            end = datetime.combine(date.fromisoformat(text), time(23, 59), now.tzinfo)
        except ValueError:
            if not _SPAN.fullmatch(text):
                fix = "write `vacation until YYYY-MM-DD`, `vacation 10 days` or `vacation off`"
                raise Unreadable(f"cannot read {text[:40]!r}", fix=fix) from None
            end = now + timedelta(hours=hours_in(text))
        most = LONGEST // 24 if self.by == HOST else LONGEST_VACATION
        if not now < end <= now + timedelta(days=most):
            raise Illegal(f"a vacation must end within the next {most} days")
        self.add("vacation", side, value=end.isoformat(timespec="seconds"))

    def address(self, side: str, text: str) -> None:
        """With no address, only the secret changes."""
        seat = _seat(text or self.session.keys.seats[side].address)
        if not seat.addresses:
            raise Illegal("that is not an address", fix="write `replace built-in`")
        self.seats[side] = seat
        self.add("address", side)

    def replace(self, side: str, text: str) -> None:
        self.seats[side] = seat = _seat(text)
        self.add("replace", side, value="" if seat.addresses else BUILT_IN)

    def watch(self, text: str) -> None:
        observers = self._observers()
        if any(seat.holds(text) for seat in observers.values()):
            raise Illegal(f"{text} is already watching")
        if len(observers) >= MOST_OBSERVERS:
            raise Illegal(f"the limit is {MOST_OBSERVERS} observers")
        self.add("observer", value="joins")
        joined = len(self.session.match.events) + len(self.events)
        observers[f"observer-{joined}"] = new_seat(checked_address(text))

    def unwatch(self, text: str) -> None:
        observers = self._observers()
        name = next((name for name, seat in observers.items() if seat.holds(text)), None)
        if name is None:
            raise Illegal(f"{text[:80]} is not watching")
        del observers[name]
        self.add("observer", value="leaves")

    def _observers(self) -> dict[str, Seat]:
        if self.observers is None:
            self.observers = dict(self.session.keys.observers)
        return self.observers


def _seat(text: str) -> Seat:
    # Mail programs write an address again after itself, as a link.
    plain = re.sub(r"<mailto:[^<>]*>", "", text).strip("<> ")
    try:
        return new_seat(plain)
    except Refused as error:
        raise Unreadable(str(error)) from None


FOR_GAME: Mapping[str, Callable[[Arrangement, str], None]] = {
    "deadline": Arrangement.deadline,
    "grace": Arrangement.grace,
    "silence": Arrangement.silence,
    "pause": Arrangement.pause,
    "resume": Arrangement.resume,
    "watch": Arrangement.watch,
    "unwatch": Arrangement.unwatch,
}
FOR_SIDE: Mapping[str, Callable[[Arrangement, str, str], None]] = {
    "extend": Arrangement.extend,
    "timezone": Arrangement.timezone,
    "vacation": Arrangement.vacation,
    "address": Arrangement.address,
    "replace": Arrangement.replace,
}


def arrange(session: "Session", lines: Sequence[str], handled: str = "", tell: bool = True) -> None:
    """Carry out the host's lines, such as `deadline 3 days` or `replace us a@example.org`.

    They commit together, and with `tell` the players get a report. Raises `OrderError`.
    """

    def attempt() -> None:
        if handled and session.host.store.is_handled(handled):
            return
        plan = Arrangement(session, HOST)
        for line in lines:
            word, _, rest = " ".join(line.split()).partition(" ")
            word = Words(word).one_of("a control", [*FOR_GAME, *FOR_SIDE])
            if word in FOR_GAME:
                FOR_GAME[word](plan, rest)
            else:
                side, _, rest = rest.partition(" ")
                FOR_SIDE[word](plan, session.match.side(side), rest)
        _enact(plan, handled, tell)

    session.transact(attempt)


def _enact(plan: Arrangement, handled: str, tell: bool) -> None:
    session = plan.session
    for event in plan.events:
        session.match.append(event)
    session.keys.seats |= plan.seats
    if plan.observers is not None:
        session.keys.observers = plan.observers
    news = tell and any(event.what != "observer" for event in plan.events)
    sides = session.match.created.sides if news else ()
    session.conclude(sides, handled=handled)
