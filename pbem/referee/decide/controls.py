"""Deadlines, pauses and seats, as the host or a player arranges them.

Each control reads its words and gives an event that is not yet logged, or raises `OrderError`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from pbem.core.errors import Illegal, Refused, Unreadable
from pbem.core.events import Arranged
from pbem.core.log.letter import HOST, Letter
from pbem.core.words import Words
from pbem.referee.decide import seats, zones
from pbem.referee.decide.decision import Decision, Notice
from pbem.referee.decide.playing_host import check_arrangement
from pbem.referee.decide.timetable import SILENCE, Timetable, timetable
from pbem.referee.keys import BUILT_IN, Seat, checked_address, new_seat

LONGEST = 365 * 24  # hours
LONGEST_VACATION = 60  # days; the host may grant more
MOST_OBSERVERS = 50

_HOSTS = {
    "pace",
    "grace",
    "silence",
    "extend",
    "pause",
    "resume",
    "zone",
    "vacation",
    "address",
    "replace",
    "observer",
}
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


@dataclass
class Arrangement:
    """What the host or one side asks for in one go."""

    decision: Decision
    by: str
    events: list[Any] = field(default_factory=list)

    @cached_property
    def table(self) -> Timetable:
        return timetable(self.decision.match, self.decision.keys)

    def add(self, what: str, side: str = "", hours: int = 0, value: str = "") -> None:
        if self.decision.match.over:
            raise Illegal(f"{self.decision.match.created.game} is over")
        event = Arranged(what, self.by, self.decision.at, side, hours, value)
        check_arrangement(self.decision.match.ledger, event)
        self.table.arranged(0, event)
        self.events.append(event)

    def repeat(self, logged: Arranged) -> None:
        """Take a control of the host's from the log, which does not hold the words for it."""
        if logged.what not in _HOSTS or logged.side not in ("", *self.decision.match.created.sides):
            raise Illegal("that is no control of the host's")
        self.add(logged.what, logged.side, logged.hours, logged.value)
        if logged.what in ("address", "replace"):
            seats.give(self.decision, logged.side, new_seat(logged.value or seats.SOMEONE))

    def deadline(self, text: str) -> None:
        self.add("pace", hours=0 if text.strip().casefold() in ("off", "none") else hours_in(text))

    def grace(self, text: str) -> None:
        self.add("grace", hours=hours_in(text))

    def silence(self, text: str) -> None:
        words = Words(text)
        self.add("silence", value=words.one_of("a policy for silence", ("pause", BUILT_IN)))
        words.end()

    def extend(self, side: str, text: str) -> None:
        if side not in self.table.clocks:
            raise Illegal(f"{side} owes nothing now")
        hours = hours_in(text)
        if self.table.clocks[side].extra + hours > LONGEST:
            raise Illegal("one answer can be put off by a year at most")
        self.add("extend", side, hours)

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
        self.add("zone", side, value=zones.named(text))

    def paper(self, side: str, text: str) -> None:
        words = Words(text)
        size = words.one_of("a paper size", ("a4", "letter"))
        words.end()
        self.add("paper", side, value=size)

    def vacation(self, side: str, text: str) -> None:
        text = text.casefold().removeprefix("until").removeprefix("for").strip()
        if text in ("off", "over"):
            self.add("vacation", side)
            return
        now = self.decision.now.astimezone(self.table.zone(side))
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
        seat = seats.read(text or self.decision.keys.seats[side].address)
        if not seat.addresses:
            raise Illegal("that is not an address", fix="write `replace built-in`")
        if text:
            self._move("address", side, seat)
        else:
            seats.give(self.decision, side, seat)
            self.add("address" if self.by == HOST else "key", side)

    def replace(self, side: str, text: str) -> None:
        self._move("replace", side, seats.read(text))

    def _move(self, what: str, side: str, seat: Seat) -> None:
        """The host moves a seat at once. A player's move waits for the new address to answer."""
        old = self.decision.keys.seats[side]
        if self.by != HOST and seat.addresses:
            self.add("invite", side, value=what)
            seats.invite(self.decision, side, seat)
            return
        if self.by != HOST and len(old.addresses) > 1:
            raise Illegal("only the host can give a shared seat to the built-in player")
        self.add(what, side, value="" if seat.addresses else BUILT_IN)
        if side in self.decision.match.ledger.opponents and seat.address != old.address:
            raise Illegal(f"the host plays, so only {side} can move that seat")
        seats.give(self.decision, side, seat)

    def watch(self, text: str) -> None:
        observers = self.decision.keys.observers
        if any(seat.holds(text) for seat in observers.values()):
            raise Illegal(f"{text} is already watching")
        if len(observers) >= MOST_OBSERVERS:
            raise Illegal(f"the limit is {MOST_OBSERVERS} observers")
        self.add("observer", value="joins")
        joined = len(self.decision.match.events) + len(self.events)
        observers[f"observer-{joined}"] = new_seat(checked_address(text))

    def unwatch(self, text: str) -> None:
        observers = self.decision.keys.observers
        name = next((name for name, seat in observers.items() if seat.holds(text)), None)
        if name is None:
            raise Illegal(f"{text[:80]} is not watching")
        del observers[name]
        self.add("observer", value="leaves")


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


def arrange(decision: Decision, lines: Sequence[str | Arranged]) -> None:
    """Log the host's controls. The players are sent no report just because an observer joins."""
    events = read(decision, lines)
    if any(event.what != "observer" for event in events):
        decision.announce(events)
    else:
        for event in events:
            decision.match.append(event)


def default(decision: Decision, side: str) -> None:
    """The built-in player stands in for a silent side, or the game pauses, as its terms say."""
    match = decision.match
    table = timetable(match, decision.keys)
    if not (times := table.times(side)) or decision.now < times.default:
        raise Refused(f"the time of {side} has not run out")
    if table.silence == BUILT_IN:
        match.append(Arranged("stand-in", HOST, decision.at, side))
        return
    decision.announce([Arranged("silent", HOST, decision.at, side)])
    letter = Letter("", HOST, topic=f"{match.created.game} is paused")
    decision.notices.append(Notice(letter, SILENCE, (match.created.game, side)))


def read(decision: Decision, lines: Sequence[str | Arranged]) -> list[Arranged]:
    """The events for the host's lines, such as `deadline 3 days` or `replace us built-in`."""
    arrangement = Arrangement(decision, HOST)
    for line in lines:
        if isinstance(line, Arranged):
            arrangement.repeat(line)
            continue
        word, _, rest = " ".join(line.split()).partition(" ")
        word = Words(word).one_of("a control", [*FOR_GAME, *FOR_SIDE])
        if word in FOR_GAME:
            FOR_GAME[word](arrangement, rest)
        else:
            side, _, rest = rest.partition(" ")
            FOR_SIDE[word](arrangement, decision.match.side(side), rest)
    return arrangement.events
