"""Who must answer by when, folded from the log. Every time is in UTC until it is shown."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct

from pbem.core import events as e
from pbem.core.log.letter import HOST
from pbem.core.log.match import Match
from pbem.referee.keys import Keys

SILENCE = "silence"  # what paused a game, when nobody did
PACE = 7 * 24  # hours for an answer, unless the host says otherwise
GRACE = 2 * 24
FOR_EVER = datetime.max.replace(tzinfo=UTC)


class Stop(NamedTuple):
    """A stretch of time that does not count."""

    start: datetime
    end: datetime
    side: str = ""  # empty for every side
    by: str = ""  # whose allowance it uses


class Clock(NamedTuple):
    since: datetime
    event: int  # the one that started it
    extra: int = 0  # hours


class Times(NamedTuple):
    reminder: datetime
    late: datetime  # the deadline
    default: datetime


class Timetable(Struct):
    pace: int
    stops: list[Stop]
    grace: int = GRACE
    silence: str = "pause"
    allowance: int | None = None  # hours of pauses and vacation for each side; None is no limit
    handover: bool = True  # a player may move a seat
    paused: str = ""  # by whom
    silent: str = ""  # the side that the game is paused for
    stand_ins: set[str] = set()  # the built-in player owes their answers
    zones: dict[str, str] = {}
    clocks: dict[str, Clock] = {}

    def times(self, side: str) -> Times | None:
        if not self.pace or self.paused or side not in self.clocks:
            return None
        since, allowed = self.clocks[side].since, self.pace + self.clocks[side].extra
        late = self._after(side, since, allowed)
        reminder = self._after(side, since, allowed, early=min(24, self.pace / 3))
        return Times(reminder, late, self._after(side, late, self.grace))

    def left(self, side: str, now: datetime) -> timedelta | None:
        """What remains of the side's allowance. A break that is under way counts up to now."""
        if self.allowance is None:
            return None
        own = (stop for stop in self.stops if stop.by == side)
        used = sum((min(stop.end, now) - stop.start for stop in own), timedelta())
        return max(timedelta(hours=self.allowance) - used, timedelta())

    def pausing(self, now: datetime) -> bool:
        """Whether a pause that will end by itself is under way."""
        return any(stop.by and not stop.side and now < stop.end for stop in self.stops)

    def zone(self, side: str) -> tzinfo:
        if side not in self.zones:
            return UTC
        return ZoneInfo(self.zones[side])

    def shown(self, time: datetime, side: str) -> str:
        """A time as that side's player would write it."""
        local = time.astimezone(self.zone(side))
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"

    def _after(self, side: str, start: datetime, hours: int, early: float = 0) -> datetime:
        """Whole days keep the side's local hour when summer time begins or ends."""
        # Times in one zone are added and subtracted as its wall clock shows them.
        zone = UTC if hours % 24 else self.zone(side)
        time, left = start.astimezone(zone), timedelta(hours=hours - early)
        for stop in sorted(self.stops):
            if stop.side in ("", side) and stop.end > time:
                run = max(stop.start.astimezone(zone) - time, timedelta())
                if run >= left:
                    break
                time, left = stop.end.astimezone(zone), left - run
        return (time + left).astimezone(UTC)

    def adjudicated(self, number: int, event: e.Adjudicated, played: bool) -> None:
        now = datetime.fromisoformat(event.at)
        still = set() if played else self.clocks.keys() & event.waiting.keys()
        self.clocks = {
            s: self.clocks[s] if s in still else Clock(now, number) for s in event.waiting
        }
        self.stand_ins &= still
        if self.paused == SILENCE and self.silent not in still:
            self._resume(number, now)

    def arranged(self, number: int, event: e.Arranged) -> None:
        now, side = datetime.fromisoformat(event.at), event.side
        match event.what:
            case "pace":
                self.pace = event.hours
                self.clocks = dict.fromkeys(self.clocks, Clock(now, number))
            case "grace":
                self.grace = event.hours
            case "silence":
                self.silence = event.value
            case "extend" if side in self.clocks:
                clock = self.clocks[side]
                self.clocks[side] = clock._replace(extra=clock.extra + event.hours)
            case "handover":
                self.handover = event.value == "on"
            case "allowance":
                self.allowance = None if event.value else event.hours
            case "pause" if event.hours:
                self._end_vacation(event.by, now)  # A vacation and a pause do not both run.
                self.stops.append(Stop(now, now + timedelta(hours=event.hours), by=event.by))
            case "pause" | "silent":
                self.paused = event.by if event.what == "pause" else SILENCE
                self.silent = self.silent or side
                self.stops.append(Stop(now, FOR_EVER))
            case "resume":
                self._resume(number, now)
            case "stand-in":
                self.stand_ins.add(side)
            case "vacation":
                self._end_vacation(side, now)
                if event.value:
                    end = datetime.fromisoformat(event.value)
                    self.stops.append(Stop(now, end, side, by=side))
            case "zone":
                self.zones[side] = event.value
            case "replace":
                self._end_vacation(side, now)
                self.zones.pop(side, None)
                if event.by == HOST:  # A player must not gain time by handing over to themselves.
                    self.clocks.pop(side, None)

    def _resume(self, number: int, now: datetime) -> None:
        self.stops = [
            s._replace(end=min(s.end, now)) if s.end == FOR_EVER or (s.by and not s.side) else s
            for s in self.stops
        ]
        if self.silent:  # that clock had run out
            self.clocks = dict.fromkeys(self.clocks, Clock(now, number))
        self.paused = self.silent = ""

    def _end_vacation(self, side: str, now: datetime) -> None:
        """The side's waits for mail stand, and some of them may lie later than this."""
        self.stops = [
            s._replace(end=min(s.end, now)) if s.by == s.side == side else s for s in self.stops
        ]


def timetable(match: Match[Any], keys: Keys, outages: Sequence[Stop] = ()) -> Timetable:
    """A game with only one person in it has no deadline, unless the host sets one."""
    people = sum(bool(seat.addresses) for seat in keys.seats.values())
    table = Timetable(PACE if people > 1 else 0, list(outages))
    played = False
    for number, event in enumerate(match.events, 1):
        if isinstance(event, e.Play) or _is_restore(event):
            played = True  # Every clock starts again.
        elif isinstance(event, e.Adjudicated):
            table.adjudicated(number, event, played)
            played = False
        elif isinstance(event, e.Arranged):
            table.arranged(number, event)
    return table


def _is_restore(event: e.Event) -> bool:
    return isinstance(event, e.DiceCommitted) and event.reason == "restore"


def stamp(time: datetime) -> str:
    """Text that sorts as the times do."""
    return time.astimezone(UTC).isoformat(timespec="seconds")
