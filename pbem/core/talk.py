"""Table talk: orders as a player would say them, put into a game's own order words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pbem.core.errors import OrderError
from pbem.core.lines import Line


class Said(NamedTuple):
    text: str
    implied: bool = False  # a heading, or a move into range, that the player left out
    clause: int = 0  # which clause of the sentence says it
    loose: bool = False  # table talk, which is done as far as the rules allow
    closes: bool = False  # an attack whose force may move to make it
    remark: bool = False  # words that give no order, and are shown as passed over
    request: bool = False  # it asks for something, such as `show`, and gives no order
    provided: str = ""  # a condition that it is under
    assumed: bool = False  # a habit and its units, such as `course Drum`, that must be in force


class Talk:
    """Reads one order set. A game that has no table talk uses this as it is.

    What it gives must depend only on the text and the state, since an audit reads the text again.
    """

    def __init__(self, state: Any, side: str) -> None:
        self.state, self.side = state, side
        self.later = False  # the line in hand is for a later turn, or under an `if`
        self.conditional = False  # a condition at its end has been cut off
        self.otherwise = False  # it is the other case of the order before it

    def read(self, text: str) -> Sequence[Said] | None:
        """The orders that a sentence means; None if it cannot tell. May raise `OrderError`."""
        return None

    def gist(self, text: str) -> tuple[str, list[str]]:
        """The line without what gives no order, and each part that is passed over."""
        return text, []

    def essence(self, text: str) -> tuple[Sequence[Said], list[str]] | None:
        """For the sentence that `read` has just failed on: its plain orders, and the words left."""
        return None

    def tidy(self, text: str) -> str:
        """The same words, with names as the game spells them and without filler."""
        return text

    def claims(self, text: str) -> bool:
        """A line that begins like a request or an item of a list, but is a sentence of the game."""
        return False

    def about_order(self, condition: str) -> str:
        """A condition that ends a sentence, with the name that it takes from the order."""
        return condition

    def cases(self, text: str) -> tuple[str, str] | None:
        """If one condition is said of several choices: the order, and what follows its `if`."""
        return None

    def unit_numbered(self, name: str, number: str) -> str:
        """How the game spells a unit such as `F-14 #1`; empty if that is none, and so a comment.

        Raises `OrderError` if the number may be meant for a unit, but does not say which.
        """
        return ""

    def rereads(self, verb: str, order: Any) -> bool:
        """A line that reads in the order words, but could only be legal as table talk."""
        return False

    def heard(self, verb: str, text: str) -> None:
        """This order comes next in the set or, for `if`, `next` and `turn`, this much follows."""

    def new_turn(self) -> None:
        """The lines that follow are for another turn."""

    def arrange(self, lines: list[Line]) -> list[Line]:
        """The whole set, with the headings that it implies."""
        return lines

    def unfinished(self, lines: list[Line]) -> list[OrderError]:
        """The sentences that were left for a later line to complete, and were not."""
        return []
