"""The club's log, and the projection that commits with it.

The projection has a row for each member and game, so that using the club costs the same however
large it grows. `rebuild` makes it again from the log.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from pbem.core.errors import Illegal, did_you_mean
from pbem.core.events import Event
from pbem.core.game import LEVELS
from pbem.core.log.chain import GENESIS, Codec
from pbem.core.log.letter import Letter
from pbem.referee.club import events as c
from pbem.referee.home import Home
from pbem.referee.keys import new_token
from pbem.store.slots import Slot
from pbem.store.store import Conflict, Unavailable, Writes

T = TypeVar("T")

STREAM = "~club"  # No game can have this name.
ATTEMPTS = 8

_CODEC = Codec(c.EVENTS)


class Member(Struct):
    name: str
    addresses: list[str]  # Mail goes to the first.
    confirmed: bool
    preferences: dict[str, str] = {}
    running: list[str] = []
    latest: str = ""  # the last game to have ended
    challenged_at: list[str] = []  # the times of the latest challenges that it made


class Board(Struct):
    """What waits for somebody. It stays small."""

    requests: dict[str, c.Asked] = {}  # by address
    challenges: dict[int, c.Challenged] = {}
    due: dict[str, c.Paired] = {}
    last_challenge: int = 0


BOARD = Slot("club/board", Board)
NAMES = Slot("club/names", list[str])
MOST_CHALLENGES = 10  # by one member in a day


def token_slot(name: str) -> Slot[str]:
    """A member's secret, which is no part of the log."""
    return Slot(f"club/token/{name}", str, text=True)


class Club:
    """The club as it stands, and the changes of one transaction."""

    def __init__(self, host: Home, fresh: bool = False) -> None:
        self.host, self.fresh = host, fresh
        self.length = host.store.length(STREAM)
        self.events: list[Event] = []
        self.letters: list[Letter] = []
        self._rows: dict[Slot[Any], Any] = {}
        self._changed: set[Slot[Any]] = set()

    @property
    def board(self) -> Board:
        if self._get(BOARD) is None:
            self._rows[BOARD] = Board()
        board: Board = self._rows[BOARD]
        return board

    @property
    def names(self) -> list[str]:
        return self._get(NAMES) or []

    def find(self, name: str) -> Member | None:
        return self._get(_member(name.casefold()))

    def member(self, name: str) -> Member:
        if (member := self.find(name)) is None:
            fix = did_you_mean(name, self.names, "`members` lists them")
            raise Illegal(f"there is no member {name[:40]!r}", fix=fix)
        return member

    def at(self, address: str) -> Member | None:
        name = self._get(_address(address))
        return self.find(name) if name else None

    def noted(self, game: str) -> c.Noted | None:
        return self._get(_noted(game))

    def pairing(self, game: str) -> c.Paired | None:
        return self._get(_pairing(game))

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.apply(event)

    def commit(self, handled: str = "") -> None:
        """Raises `Conflict` if the club has changed since it was opened."""
        store, records = self.host.store, []
        head = store.head(STREAM, self.length) if self.length else GENESIS
        for event in self.events:
            records.append(_CODEC.encode(event, head))
            head = records[-1].head
        entries = [slot.holding(self._rows[slot]) for slot in self._changed]
        joined = {event.name for event in self.events if isinstance(event, c.Enrolled)}
        secrets = [slot for slot in map(token_slot, joined) if store.get(slot) is None]
        entries += [slot.holding(new_token()) for slot in secrets]
        store.commit(Writes(None, self.length + 1, records, self.letters, handled, entries, STREAM))

    def _get(self, slot: Slot[T]) -> T | None:
        if slot not in self._rows:
            self._rows[slot] = self.host.store.get(slot) if self.length and not self.fresh else None
        value: T | None = self._rows[slot]
        return value

    def _put(self, slot: Slot[T], value: T) -> T:
        self._rows[slot] = value
        self._changed.add(slot)
        return value

    def _change(self, name: str) -> Member:
        return self._put(_member(name), self.member(name))

    def apply(self, event: Event) -> None:
        """Fold an event into the projection."""
        board = self._put(BOARD, self.board)
        match event:
            case c.Asked(_, address):
                board.requests[address] = event
            case c.Dismissed(address):
                del board.requests[address]
            case c.Enrolled(name, address, confirmed):
                self._enrol(name, address, confirmed)
            case c.Preferred(name, what, value):
                self._change(name).preferences[what] = value
            case c.Challenged(number, by):
                board.challenges[number], board.last_challenge = event, number
                member = self._change(by)
                member.challenged_at = [*member.challenged_at, event.at][-MOST_CHALLENGES:]
            case c.Closed(number):
                del board.challenges[number]
            case c.Paired(game):
                board.due[game] = self._put(_pairing(game), event)
            case c.Cancelled(game):
                board.due.pop(game, None)
            case c.Noted(game):
                board.due.pop(game, None)
                self._note(event)

    def _enrol(self, name: str, address: str, confirmed: bool) -> None:
        if self.find(name) is None:
            self._put(_member(name), Member(name, [], confirmed))
            self._put(NAMES, [*self.names, name])
        member = self._change(name)
        member.confirmed |= confirmed
        member.addresses = [*dict.fromkeys([*member.addresses, address])]
        self._put(_address(address), name)

    def _note(self, now: c.Noted) -> None:
        before = self.noted(now.game)
        for name in {*now.players.values(), *(before.players.values() if before else ())} - {
            *LEVELS
        }:
            member, seated = self._change(name), name in now.players.values()
            member.running = [game for game in member.running if game != now.game]
            if seated and now.result:
                member.latest = now.game
            elif seated:
                member.running.append(now.game)
        self._put(_noted(now.game), now)


def change(host: Home, act: Callable[[Club], T], handled: str = "") -> T:
    """Do something to the club and commit it, again if another process commits first."""
    for _ in range(ATTEMPTS):
        club = Club(host)
        if handled and host.store.is_handled(handled):
            raise Illegal("that has already been done")
        result = act(club)
        try:
            if club.events:
                club.commit(handled)
        except Conflict:
            continue
        return result
    raise Unavailable("the club is busy; try again")


def history(host: Home) -> Sequence[Event]:
    return host.store.events(STREAM, _CODEC)[0]


def rebuild(host: Home) -> None:
    """Make the projection again from the log."""
    length = 0
    while length != host.store.length(STREAM):  # A worker may be adding to it.
        club, events = Club(host, fresh=True), history(host)
        for event in events:
            club.apply(event)
        club.commit()
        length = len(events)


def _member(name: str) -> Slot[Member]:
    return Slot(f"club/member/{name}", Member)


def _address(address: str) -> Slot[str]:
    return Slot(f"club/address/{address.casefold()}", str)


def _noted(game: str) -> Slot[c.Noted]:
    return Slot(f"club/game/{game}", c.Noted)


def _pairing(game: str) -> Slot[c.Paired]:
    return Slot(f"club/pairing/{game}", c.Paired)
