"""What a player could do now, each with the order text that takes it.

Reports, the board page and the built-in players all read these. They are made in a rehearsal, so
nothing in them depends on a real roll or on the other side's secrets.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from pbem.core.hexes import Hex
from pbem.core.views import Odds

OfferKind = Literal["answer", "segment", "force", "move", "attack", "end"]

PLENTY = 999


class Use(NamedTuple):
    """What an offer takes of something that others of its choice, or of its segment, need too.

    With these, a page that has no rules can strike out the offers that no longer fit.
    """

    what: str
    amount: int = 1
    stock: int = 1  # how much there is
    shown: bool = False  # the player is told how much is left

    @classmethod
    def needs(cls, what: str) -> Self:
        """It takes none, but no longer fits once another offer has taken it."""
        return cls(what, 0, 0)

    @classmethod
    def spoils(cls, what: str) -> Self:
        """Any number of offers can do so, and after one, those that need it no longer fit."""
        return cls(what, 1, PLENTY)

    @classmethod
    def gives(cls, what: str) -> Self:
        return cls(what, -1, 0)

    @classmethod
    def awaits(cls, what: str) -> Self:
        """It fits only once another offer has given it."""
        return cls(what, 0, -1)


class Offer(Struct, frozen=True, omit_defaults=True):
    """One thing to do. A `segment` or a `force` leads on to the offers in `then`."""

    lines: tuple[str, ...]  # the order text; under another offer, it goes below that one's
    kind: OfferKind = "answer"
    remark: str = ""  # what the lines leave unsaid, such as "range 3" or "up to 4 hexes"
    units: tuple[str, ...] = ()  # the player's own, that would do it
    hex: Hex | None = None  # where a force stands, where a move ends, or what is attacked
    path: tuple[Hex, ...] = ()  # the hexes entered on the way
    target: str = ""  # a unit, base, zone or card
    warnings: tuple[str, ...] = ()
    odds: tuple[Odds, ...] = ()  # an attack that gives none gets those that `check` would show
    default: bool = False  # it is what `pass` would do
    then: tuple["Offer", ...] = ()
    rash: bool = False  # its warnings are so grave that a sample block leaves it out
    uses: tuple[Use, ...] = ()
    whole: bool = False  # a force that cannot be split, or an answer that nothing can be added to
    again: bool = False  # it can be taken more than once
    topic: str = ""  # a heading that sets it apart from the main list of its choice

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


class Choice(Struct, frozen=True):
    """A question that is open or in sight, with what it offers."""

    kind: str
    rule: str
    prompt: str
    now: bool  # it is the next thing to answer, and not one that is coming up
    several: bool  # any number of its offers can be taken, as long as they do not clash
    offers: tuple[Offer, ...]


def flattened(offers: Iterable[Offer], above: tuple[str, ...] = ()) -> Iterator[tuple[str, Offer]]:
    """Every offer at any depth, with the whole text that takes it."""
    for offer in offers:
        lines = (*above, *offer.lines)
        yield "\n".join(lines), offer
        yield from flattened(offer.then, lines)
