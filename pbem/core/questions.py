"""A choice that the rules give a player.

An answer can come from an order, a standing order or the default. However it came, the log holds
it as order text (`spell`), and reading that text (`read`) gives the answer back, checking it.
"""

from abc import ABCMeta, abstractmethod
from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct, StructMeta

from pbem.core.errors import OrderError, Unreadable
from pbem.core.offers import Offer
from pbem.core.words import Words

S = TypeVar("S")
A = TypeVar("A")
T = TypeVar("T")

NOTHING = object()
"""What `VERB none` reads as."""


class Routine(NamedTuple):
    """What a habit has to say now."""

    orders: Iterable[tuple[str, ...]] = ()  # the lines for each force
    becomes: str | None = None  # its new text; empty if it has ended
    cause: str = "it has nothing left to do"  # why it has ended


class _Abstract(StructMeta, ABCMeta):
    """Of a Struct that may have abstract methods."""


class Question(Struct, Generic[S, A], metaclass=_Abstract, dict=True):
    """`S` is the game's state and `A` the answer, which is never None."""

    state: S
    side: str

    kind: ClassVar[str]  # its name in the log, and after `standing`
    heading: ClassVar[str] = ""  # on the board page, if its kind would not do
    rule: ClassVar[str]
    verbs: ClassVar[tuple[str, ...]]  # the orders that answer it; the first sets its level
    several: ClassVar[bool] = False  # answered by any number of lines
    lapses: ClassVar[bool] = False  # running out of orders gives the default
    automatic: ClassVar[str] = ""  # what the default standing order does; empty if it asks
    about_enemy: ClassVar[bool] = False  # its `subjects` are the other side's units
    policies: ClassVar[tuple[str, ...]] = ()  # example standing orders, after the kind
    habit: ClassVar[str] = ""  # the kind of standing order whose lines `routine` gives

    winds_up: ClassVar[bool] = False  # its default completes what the line before it began

    @classmethod
    def lacks(cls, state: Any) -> str:
        """What this game would need for the question ever to arise; empty if it can."""
        return ""

    @abstractmethod
    def prompt(self) -> str:
        """The situation and the choice, in a sentence or two."""

    @abstractmethod
    def default(self) -> A: ...

    @abstractmethod
    def read(self, order: Any) -> A:
        """The answer that a parsed order gives. Raises `OrderError`."""

    @abstractmethod
    def spell(self, answer: A) -> tuple[str, ...]: ...

    def template(self) -> list[str]:
        """Order lines for the player to edit."""
        return list(self.spell(self.default()))

    def offers(self) -> Iterable[Offer]:
        """What the player could do, best first. The lines of each must be accepted."""
        return [Offer(self.spell(self.default()), default=True)]

    def few_offers(self) -> Iterable[Offer]:
        """Some good ones, for a report, where `offers` would take too long."""
        return self.offers()

    def offers_after(self, so_far: A) -> Iterable[Offer]:
        """What could be added to an answer of several lines that has been begun."""
        return self.offers()

    def dependent_offers(self) -> Iterable[Offer]:
        """For a page that cannot ask again: offers that await one of `offers`, by their `uses`."""
        return ()

    def moves(self) -> Iterable[Offer]:
        """The offers of a place to go. There can be hundreds, so they are asked for apart."""
        return ()

    def superfluous(self, order: Any) -> str:
        """Why this order asks for nothing, so that it can be dropped; empty if it does ask."""
        return ""

    def foresee(self, lines: Iterable[str]) -> None:
        """Hear of the side's pending orders, so as to suit its default to them."""

    def moot(self) -> bool:
        """There is nothing to choose, so the default stands and nothing is recorded."""
        return False

    def idle(self) -> bool:
        """The default is the only legal answer: orders are still checked, but never awaited."""
        return False

    def exhausted(self) -> bool:
        """Nothing is left that could be done in place of an order that has failed."""
        return False

    def take(self, order: Any, so_far: A | None) -> A:
        return self.read(order)

    def keeps(self, order: Any, answer: A) -> bool:
        """The answer is only a first part of the order, which stays for the next question."""
        return False

    def riders(self, order: Any, answer: A) -> tuple[str, ...]:
        """Parts of the order that later questions will ask for, kept secret until then."""
        return ()

    def bend(self, order: Any, error: OrderError) -> Iterable[Any]:
        """Orders with the same plain intent, to try in turn once play has made this one fail."""
        return ()

    def loosen(self, order: Any, error: OrderError) -> Iterable[Any]:
        """The same for table talk, which may be taken less literally."""
        return self.bend(order, error)

    def caveats(self, order: Any, answer: A) -> Iterable[str]:
        """What the player may have overlooked in an order that is legal."""
        return ()

    def pursuit(self, order: Any, move: Any | None) -> str:
        """The move that an order now needs, in place of any that was written to lead up to it."""
        return ""

    def remainder(self, answer: A) -> A | None:
        """What the default would do with all that an answer of several lines leaves unsaid."""
        return None

    def within(self, verb: str, order: Any) -> bool:
        """This question arises under that heading, which so need not be given again."""
        return False

    def divide(self, order: Any, implied: bool) -> tuple[str, ...]:
        """If the order is for several forces, a line for each."""
        return ()

    def sequel(self, answer: A) -> "AnyQuestion | None":
        """The question that would follow this answer, to see if its orders can still be begun."""
        return None

    def fewer(self, order: Any, answer: A) -> Iterable[tuple[Any, str]]:
        """The order without those that may hold the others back, each time with the reason."""
        return ()

    def passed_over(self, order: Any) -> str:
        """Why the first of the order's ranked choices cannot be taken; empty if it can."""
        return ""

    def routine(self, units: Collection[str], policy: Any) -> Routine:
        """What a standing order of the kind `habit` has these units do."""
        return Routine()

    @classmethod
    def policy(cls, words: Words, state: Any, side: str) -> Any:
        """Read a standing order other than `ask` and `auto`."""
        forms = ", ".join(("ask", "auto", *cls.policies))
        raise Unreadable(f"that is not a standing order for {cls.kind}", fix=f"write: {forms}")

    def follow(self, policy: Any) -> A | None:
        """The answer that a standing order gives, or None if it has nothing to say here."""
        return None

    def refrain(self) -> A | None:
        """The answer when a standing order's `unless` holds. None leaves it to the next order."""
        return None

    def subjects(self) -> Collection[str]:
        """The units concerned, for standing orders that name some."""
        return ()


class Batch(Question[S, tuple[T, ...]]):
    """A choice of any number of things, one order line each. `VERB none` chooses nothing."""

    several = True

    @abstractmethod
    def add(self, order: Any, earlier: tuple[T, ...]) -> tuple[T, ...]:
        """The things that this order adds to those chosen earlier."""

    @abstractmethod
    def line(self, item: T) -> str: ...

    def default(self) -> tuple[T, ...]:
        return ()

    def read(self, order: Any) -> tuple[T, ...]:
        return self.take(order, None)

    def take(self, order: Any, so_far: tuple[T, ...] | None) -> tuple[T, ...]:
        earlier = so_far or ()
        return earlier if order is NOTHING else earlier + self.add(order, earlier)

    def spell(self, answer: tuple[T, ...]) -> tuple[str, ...]:
        return tuple(map(self.line, answer)) or (f"{self.verbs[0]} none",)


AnyQuestion = Question[Any, Any]
