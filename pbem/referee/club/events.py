"""The club's record. It is a log like a game's, and is never shown to the members."""

from typing import Literal

from msgspec import Struct

from pbem.core.events import Event


class Terms(Struct, frozen=True, omit_defaults=True):
    """Everything that is settled before a game begins, other than who sits where."""

    scenario: str
    options: tuple[str, ...] = ()
    pack: str = ""
    table: bool = False
    controls: tuple[str, ...] = ()  # the host's lines, such as `deadline 3 days`


class Asked(Event, frozen=True):
    """A stranger wants to join. Anyone could have written in that address's name."""

    topic = "club.asked/1"
    name: str
    address: str
    at: str


class Dismissed(Event, frozen=True):
    """The host has dealt with a request to join."""

    topic = "club.dismissed/1"
    address: str


class Enrolled(Event, frozen=True):
    """A new member, or a further address of an old one."""

    topic = "club.enrolled/1"
    name: str
    address: str
    confirmed: bool  # the host vouches for the address, or it has answered


class Preferred(Event, frozen=True):
    topic = "club.preferred/1"
    name: str
    what: Literal["timezone", "paper"]
    value: str


class Challenged(Event, frozen=True):
    topic = "club.challenged/1"
    number: int
    by: str
    to: str  # a member, the built-in player, or nobody for an open game
    side: str  # the challenger's
    terms: Terms
    at: str


class Closed(Event, frozen=True):
    """A challenge has been accepted, declined or withdrawn, or has lapsed."""

    topic = "club.closed/1"
    number: int


class Paired(Event, frozen=True):
    """A game is due to begin."""

    topic = "club.paired/1"
    game: str
    players: dict[str, str]  # side to member
    terms: Terms
    tournament: str = ""


class Cancelled(Event, frozen=True):
    """A game that was due could not be begun."""

    topic = "club.cancelled/1"
    game: str


class Noted(Event, frozen=True):
    """How a game with a member in it stands, copied from its own log whenever that differs."""

    topic = "club.noted/1"
    game: str
    title: str
    players: dict[str, str]  # side to the member who holds it
    counts: bool  # two members play it, with secret dice
    result: Literal["", "won", "drawn", "none"] = ""  # empty while it runs
    winner: str = ""
    rests_on: tuple[str, ...] = ()  # "a ruling", "a forfeit", "a replacement"


EVENTS = (Asked, Dismissed, Enrolled, Preferred, Challenged, Closed, Paired, Cancelled, Noted)
