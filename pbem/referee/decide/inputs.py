"""Everything that can happen to a game from outside. The rest of its log follows from these."""

from msgspec import Struct

from pbem.core import events as e


class Start(Struct, frozen=True):
    terms: tuple[str | e.Arranged, ...] = ()  # the host's first controls


class Orders(Struct, frozen=True):
    """A side's order set, as it was written."""

    side: str
    text: str
    message_id: str = ""
    strict: bool = False  # no standing order acts
    report: int | None = None  # the side's report that it answers, if it came by mail
    code: str = ""  # from the reply key of that report
    address: str = ""  # from which it was mailed
    remark: str = ""  # to go with the answer, such as which files were not passed on
    rehearse: bool = True  # try the orders first, and refuse those that cannot be carried out


class SealedOrders(Struct, frozen=True):
    """An order set as `verify` knows it before the game ends: by its public part alone."""

    arrival: e.OrdersArrived
    text: e.Hidden
    requests: tuple[str, ...]
    strict: bool


class Requests(Struct, frozen=True):
    """Lines such as `rule accept` that the host types, as the referee or in a side's name."""

    by: str
    lines: tuple[str, ...]


class Controls(Struct, frozen=True):
    """The host's lines about deadlines, seats and observers, or the events that they gave."""

    lines: tuple[str | e.Arranged, ...]
    own: tuple[str, ...] = ()  # the host's addresses


class Confirm(Struct, frozen=True):
    """The address to which a player wants a seat moved has answered."""

    side: str
    code: str = ""  # from the reply key of the invitation
    own: tuple[str, ...] = ()  # the host's addresses


class Silence(Struct, frozen=True):
    """A side's time has run out."""

    side: str


class Beacon(Struct, frozen=True):
    """The drand round that the dice wait for has come out."""

    round: int
    signature: str


class LostHistory(Struct, frozen=True):
    """A player has answered a true report that the host no longer has."""

    proof: e.SealMissing


class Restore(Struct, frozen=True):
    """The game has come back from a backup."""


class Depart(Struct, frozen=True):
    """The game leaves for another host."""


class Arrive(Struct, frozen=True):
    """The game has come from another host."""

    own: tuple[str, ...] = ()  # the new host's addresses


Input = (
    Start
    | Orders
    | SealedOrders
    | Requests
    | Controls
    | Confirm
    | Silence
    | Beacon
    | LostHistory
    | Restore
    | Depart
    | Arrive
)
