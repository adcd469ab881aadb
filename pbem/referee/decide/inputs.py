"""Everything that can happen to a game from outside. The rest of its log follows from these."""

from msgspec import Struct


class Start(Struct, frozen=True):
    terms: tuple[str, ...] = ()  # the host's first controls, such as `deadline 3 days`


class Orders(Struct, frozen=True):
    """A side's order set, as it was written."""

    side: str
    text: str
    message_id: str = ""
    strict: bool = False  # no standing order acts
    report: int | None = None  # the side's report that it answers, if it came by mail
    token: str = ""  # the seat's secret at the time when its reply key was checked


class Rule(Struct, frozen=True):
    """What follows the word `rule`, from a side or else from the referee."""

    text: str
    side: str | None = None


class Controls(Struct, frozen=True):
    """The host's lines about deadlines, seats and observers."""

    lines: tuple[str, ...]


class Silence(Struct, frozen=True):
    """A side's time has run out."""

    side: str


class Beacon(Struct, frozen=True):
    """The drand round that the dice wait for has come out."""

    round: int
    signature: str


class StraySeal(Struct, frozen=True):
    """A player has quoted a true seal of events that the host no longer has."""

    side: str
    seal: str


class Restore(Struct, frozen=True):
    """The game has come back from a backup."""


class Depart(Struct, frozen=True):
    """The game leaves for another host."""


class Arrive(Struct, frozen=True):
    """The game has come from another host."""


Input = Start | Orders | Rule | Controls | Silence | Beacon | StraySeal | Restore | Depart | Arrive
