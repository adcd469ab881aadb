"""An order set that is being checked. Nothing of it is in the log yet."""

from functools import cached_property

from msgspec import Struct

from pbem.core.events import Input
from pbem.core.orders.order_set import OrderSet
from pbem.referee.decide.controls import Arrangement
from pbem.referee.decide.decision import Decision, Query


class Submission(Struct, dict=True):
    decision: Decision
    side: str
    orders: OrderSet
    checking: bool = False
    word: str = ""
    events: list[Input] = []  # the public acts that it asks for
    requests: list[str] = []  # the lines that ask for them

    @property
    def plays(self) -> bool:
        """It holds orders, or a word for the dice."""
        return self.orders.changes_plan or bool(self.word)

    @cached_property
    def arrangement(self) -> Arrangement:
        return Arrangement(self.decision, self.side, self.events)

    def ask(self, word: str, about: object = None) -> None:
        self.decision.queries.append(Query(word, about))
