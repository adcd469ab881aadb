"""What a side's plan is made of. These records are stored inside the event `Plan`."""

from msgspec import Struct


class Guard(Struct, frozen=True):
    key: int  # shared by the lines under one `if` and its `else`
    condition: str
    wanted: bool


class Line(Struct, frozen=True, omit_defaults=True):
    """One order that has yet to be carried out."""

    number: int
    verb: str
    text: str
    sent: int = 0  # the event that holds its order set
    turn: int = 0  # 0: as soon as its choice arises
    guards: tuple[Guard, ...] = ()
    repeat: bool = False
    rider: bool = False  # the held-back part of another line, such as an attack's targets
    allowed: bool = False  # by a ruling, although the rules forbid it
    implied: bool = False  # a heading, or a move into range, that its player left out
    until: str = ""  # when a lasting `pass` ends: a turn's number, a condition or `NEWS`
    seen: tuple[str, ...] = ()  # what was no longer news when it was sent
    unsure: bool = False  # it may rest on a line of its set that could not be read
    loose: bool = False  # table talk, which is done as far as the rules allow
    closes: bool = False  # an attack whose force may move to make it


class Run(Struct, frozen=True):
    """Lines that a plan shares with the side's plan before it."""

    place: int  # where they stand now, counted from 0
    first: int  # where they stood
    size: int


class Scope(Struct, frozen=True):
    """The lines of a plan that are under one condition."""

    guard: Guard
    first: int
    size: int


class Note(Struct, frozen=True, omit_defaults=True):
    """What became of an order."""

    fate: str  # "done", "changed", "standing", "skipped", "stopped", "dropped", "replaced", ...
    text: str
    event: int = 0  # the last event before it
    number: int = 0
    sent: int = 0
    reason: str = ""
