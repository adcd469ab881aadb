"""Deadlines, pauses and seats, as the host or a player arranges them.

Each control reads its words and gives an event that is not yet logged, or raises `OrderError`.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any

from msgspec import Struct

from pbem.core.errors import Illegal, Refused
from pbem.core.events import Arranged, Conceded
from pbem.core.log.letter import HOST, Letter
from pbem.core.log.match import Match
from pbem.core.words import Words
from pbem.referee.decide import seats, zones
from pbem.referee.decide.decision import Decision, Notice
from pbem.referee.decide.playing_host import check_arrangement
from pbem.referee.decide.spans import LONGEST, end_of, hours_in
from pbem.referee.decide.timetable import SILENCE, Timetable, timetable
from pbem.referee.keys import BUILT_IN, Seat, checked_address, new_seat

LONGEST_VACATION = 60  # days; the host may grant more
MOST_OBSERVERS = 50

FORFEIT = "forfeit"
POLICIES = ("pause", BUILT_IN, FORFEIT)  # for silence
PAPERS = ("a4", "letter")

# The host's controls, as the log names them.
_OF_A_SIDE = {"extend", "vacation", "zone", "paper", "address", "replace", FORFEIT}
_OF_THE_GAME = {
    *("pace", "grace", "silence", "allowance", "pause", "resume"),
    *("observer", "end", "archive", "handover"),
}
_HOLDERS = {"address": [""], "replace": ["", BUILT_IN]}  # what the log can say of a seat's holder


class Arrangement(Struct, dict=True):
    """What the host or one side asks for in one go."""

    decision: Decision
    by: str
    events: list[Any] = []

    @cached_property
    def table(self) -> Timetable:
        return timetable(self.decision.match, self.decision.keys)

    @property
    def over(self) -> bool:
        """The game has ended, or an earlier line of these ends it."""
        return self.decision.match.over or any(isinstance(ev, Conceded) for ev in self.events)

    def add(self, what: str, side: str = "", hours: int = 0, value: str = "") -> None:
        match = self.decision.match
        if self.over != (what == "archive"):
            state = "is not over" if what == "archive" else "is over"
            raise Illegal(f"{match.created.game} {state}")
        event = Arranged(what, self.by, self.decision.at, side, hours, value)
        check_arrangement(self.decision.match.ledger, event)
        self.table.arranged(0, event)
        self.events.append(event)
        if what == FORFEIT:
            self.events.append(concession(match, side, "forfeited"))
        elif what == "end":
            self.events.append(Conceded(None, "Ended by the referee, with no result"))

    def repeat(self, logged: Arranged) -> None:
        """Take a control of the host's from the log, which does not hold the words for it."""
        of_a_side = logged.what in _OF_A_SIDE and logged.side in self.decision.match.created.sides
        if not (of_a_side or (logged.what in _OF_THE_GAME and not logged.side)):
            raise Illegal("that is no control of the host's")
        if logged.value not in _HOLDERS.get(logged.what, [logged.value]):
            raise Illegal("no seat is given in that way")
        self.add(logged.what, logged.side, logged.hours, logged.value)
        if logged.what in _HOLDERS:
            seats.give(self.decision, logged.side, new_seat(logged.value or seats.SOMEONE))

    def deadline(self, text: str) -> None:
        self.add("pace", hours=0 if text.strip().casefold() in ("off", "none") else hours_in(text))

    def grace(self, text: str) -> None:
        self.add("grace", hours=hours_in(text))

    def silence(self, text: str) -> None:
        words = Words(text)
        self.add("silence", value=words.one_of("a policy for silence", POLICIES))
        words.end()

    def allowance(self, text: str) -> None:
        """How long each side may stop the clocks in this game, by pauses and vacations together."""
        word = text.strip().casefold()
        if word == "unlimited":
            self.add("allowance", value=word)
        else:
            self.add("allowance", hours=0 if word in ("none", "0") else hours_in(text))

    def handover(self, text: str) -> None:
        """Whether a player may move a seat to another address."""
        words = Words(text)
        self.add("handover", value=words.one_of("on or off", ("on", "off")))
        words.end()

    def end(self, text: str) -> None:
        Words(text).end()
        self.add("end")

    def forfeit(self, side: str, text: str) -> None:
        Words(text).end()
        self.add(FORFEIT, side)

    def archive(self, text: str) -> None:
        Words(text).end()
        self.add("archive")

    def extend(self, side: str, text: str) -> None:
        if side not in self.table.clocks:
            raise Illegal(f"{side} owes nothing now")
        hours = hours_in(text)
        if self.table.clocks[side].extra + hours > LONGEST:
            raise Illegal("one answer can be put off by a year at most")
        self.add("extend", side, hours)

    def pause(self, text: str = "") -> None:
        Words(text).end()
        paused = self.table.paused or self.table.pausing(self.decision.now)
        if self.table.paused == HOST or (paused and self.by != HOST):
            raise Illegal("the game is already paused")
        left = None if self.by == HOST else self.table.left(self.by, self.decision.now)
        if left is not None and left < timedelta(hours=1):
            raise Illegal("you have no allowance of pauses and vacation left", fix="ask the host")
        self.add("pause", hours=0 if left is None else left // timedelta(hours=1))

    def resume(self, text: str = "") -> None:
        Words(text).end()
        if not (self.table.paused or self.table.pausing(self.decision.now)):
            raise Illegal("the game is not paused")
        if self.table.paused == HOST and self.by != HOST:
            raise Illegal("the host paused the game, and only the host can resume it")
        self.add("resume")

    def timezone(self, side: str, text: str) -> None:
        self.add("zone", side, value=zones.named(text))

    def paper(self, side: str, text: str) -> None:
        words = Words(text)
        size = words.one_of("a paper size", PAPERS)
        words.end()
        self.add("paper", side, value=size)

    def away(self, side: str, text: str) -> None:
        """A vacation that a member takes through the club has a player's limits."""
        self.vacation(side, text, granted=False)

    def vacation(self, side: str, text: str, granted: bool = True) -> None:
        limited = self.by != HOST or not granted
        text = text.casefold().removeprefix("until").removeprefix("for").strip()
        if text in ("off", "over"):
            self.add("vacation", side)
            return
        now = self.decision.now.astimezone(self.table.zone(side))
        end = end_of(text, now)
        most = LONGEST_VACATION if limited else LONGEST // 24
        if not now < end <= now + timedelta(days=most):
            raise Illegal(f"a vacation must end within the next {most} days")
        if limited and self.table.pausing(now):
            raise Illegal("the game is paused", fix="send `resume` first")
        if limited and (left := self.table.left(side, now)) is not None and end - now > left:
            hours = left // timedelta(hours=1)
            raise Illegal(f"you have {hours // 24} days and {hours % 24} hours of allowance left")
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
        if self.by != HOST and not self.table.handover:
            raise Illegal("in this game only the host can move a seat", fix="ask the host")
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
        seats.tell_leavers(self.decision, side, old.addresses)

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
    "allowance": Arrangement.allowance,
    "handover": Arrangement.handover,
    "end": Arrangement.end,
    "archive": Arrangement.archive,
    "pause": Arrangement.pause,
    "resume": Arrangement.resume,
    "watch": Arrangement.watch,
    "unwatch": Arrangement.unwatch,
}
FOR_SIDE: Mapping[str, Callable[[Arrangement, str, str], None]] = {
    "extend": Arrangement.extend,
    "away": Arrangement.away,
    "forfeit": Arrangement.forfeit,
    "paper": Arrangement.paper,
    "timezone": Arrangement.timezone,
    "vacation": Arrangement.vacation,
    "address": Arrangement.address,
    "replace": Arrangement.replace,
}


def concession(match: Match[Any], side: str, how: str) -> Conceded:
    """The side gives up, and the other wins."""
    winner = next((other for other in match.created.sides if other != side), None)
    name = match.game.outline(match.created.scenario_text).sides[side]
    return Conceded(winner, f"{name} {how}")


def arrange(decision: Decision, lines: Sequence[str | Arranged]) -> None:
    """Log the host's controls. Observers and the archive are no reason for a report."""
    events = read(decision, lines)
    if any(getattr(event, "what", "") not in ("observer", "archive") for event in events):
        decision.announce(events)
    else:
        for event in events:
            decision.match.append(event)


def default(decision: Decision, side: str) -> None:
    """A side has stayed silent. The game's terms say what follows."""
    match = decision.match
    table = timetable(match, decision.keys)
    if not (times := table.times(side)) or decision.now < times.default:
        raise Refused(f"the time of {side} has not run out")
    if table.silence == BUILT_IN:
        match.append(Arranged("stand-in", HOST, decision.at, side))
        return
    if table.silence == FORFEIT:
        defaulted = Arranged("defaulted", HOST, decision.at, side)
        decision.announce([defaulted, concession(match, side, "forfeited")])
        return
    decision.announce([Arranged("silent", HOST, decision.at, side)])
    letter = Letter("", HOST, topic=f"{match.created.game} is paused")
    decision.notices.append(Notice(letter, SILENCE, (match.created.game, side)))


def read(decision: Decision, lines: Sequence[str | Arranged]) -> list[Any]:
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
