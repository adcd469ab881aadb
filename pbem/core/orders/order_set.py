"""An order set once it is read: its game orders, standing orders and requests to the referee."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pbem.core.errors import OrderError
from pbem.core.events import Line

CONTROL_WORDS = (
    "pass",
    "stop",
    "if",
    "else",
    "endif",
    "turn",
    "next",
    "repeat",
    "standing",
    "withdraw",
)


class RequestLine(NamedTuple):
    """A line for the referee, such as `press` or `status`. Its text is as typed."""

    number: int
    word: str
    text: str


class Paraphrase(NamedTuple):
    """A line of table talk, and the orders that it was read as."""

    typed: str
    orders: list[str]


@dataclass
class OrderSet:
    lines: list[Line] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)  # verbs, or "all"
    requests: list[RequestLine] = field(default_factory=list)
    errors: list[OrderError] = field(default_factory=list)
    paraphrases: dict[int, Paraphrase] = field(default_factory=dict)  # by line

    @property
    def changes_plan(self) -> bool:
        return bool(self.lines or self.standing or self.withdrawn)
