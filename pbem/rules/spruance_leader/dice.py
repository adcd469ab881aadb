"""Ten-sided dice, and draws from decks and cups. A draw is a roll over what remains."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pbem.core.events import Modifier
from pbem.core.step import Cell
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.components.cards import Card, Numbers, met, slashed
from pbem.rules.spruance_leader.state import Step

T = TypeVar("T")

HITS = ("miss", "1 hit", "2 hits")
FOUND = ("not detected", "level 1", "level 2", "level 3")


def d10(
    step: Step,
    purpose: str,
    rule: str,
    read: Callable[[int], Cell[T]],
    quiet: T,
    modifiers: Sequence[Modifier] = (),
    side: str | None = None,
    table: str = "",
) -> T:
    return step.roll(
        purpose, side, rule, read, quiet=quiet, modifiers=modifiers, table=table, sides=10
    )


def ladder_roll(
    step: Step,
    purpose: str,
    rule: str,
    ladder: Numbers,
    words: Sequence[str],
    modifiers: Sequence[Modifier] = (),
    *,
    source: str = "",
    own: bool = True,
) -> int:
    """How many of the ladder's numbers the roll meets. `words` name each count, from none."""

    def read(total: int) -> Cell[int]:
        count = min(met(ladder, total), len(words) - 1)
        return Cell(count, words[count], source, count)

    table = f"{ladder[0]}+" if len(ladder) == 1 else slashed(ladder)
    return d10(step, purpose, rule, read, 0, modifiers, US if own else None, table)


def card_roll(
    step: Step,
    purpose: str,
    rule: str,
    card: Card,
    column: str,
    words: Sequence[str],
    modifiers: Sequence[Modifier] = (),
    *,
    own: bool = True,
) -> int:
    """A roll against the numbers printed on a card."""
    ladder, source = card.ladder(column), card.source(column)
    return ladder_roll(step, purpose, rule, ladder, words, modifiers, source=source, own=own)


def draw(
    step: Step, purpose: str, rule: str, pool: Sequence[T], name: Callable[[T], str] = str
) -> T:
    if len(pool) == 1:
        return pool[0]
    step.unsettle()

    def read(face: int) -> Cell[T]:
        return Cell(pool[face - 1], name(pool[face - 1]))

    return step.roll(purpose, None, rule, read, quiet=pool[0], sides=len(pool))
