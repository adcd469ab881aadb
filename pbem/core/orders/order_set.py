"""An order set once it is read: its game orders, standing orders and requests to the referee."""

from typing import NamedTuple

from msgspec import Struct

from pbem.core.errors import OrderError
from pbem.core.lines import Line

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
    passed: list[str]  # its words that give no order


class OrderSet(Struct):
    lines: list[Line] = []
    standing: list[str] = []
    assumed: list[Line] = []  # habits that table talk leaves to go on, each with its units
    withdrawn: list[str] = []  # verbs, or "all"
    requests: list[RequestLine] = []
    errors: list[OrderError] = []
    suspects: list[OrderError] = []  # which may only follow from the errors
    paraphrases: dict[int, Paraphrase] = {}  # by line
    needless: set[str] = set()  # of the standing orders

    def forget(self, standing: str) -> None:
        """Table talk's standing order changes nothing, so the answer need not speak of it."""
        for line in self.paraphrases.values():
            if f"standing {standing}" in line.orders:
                line.orders.remove(f"standing {standing}")
                self.needless.add(standing)

    def understood(self) -> dict[int, str]:
        """The order words for each line of table talk in which no fault was found."""
        faulty = {error.line for error in (*self.errors, *self.suspects)}
        read = {number: "; ".join(line.orders) for number, line in self.paraphrases.items()}
        return {number: words for number, words in read.items() if words and number not in faulty}

    @property
    def changes_plan(self) -> bool:
        return bool(self.lines or self.standing or self.withdrawn)
