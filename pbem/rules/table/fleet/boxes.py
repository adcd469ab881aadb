"""`spend` and `refill`: crossing off a Fleet roster's boxes by hand, and restoring them."""

from collections.abc import Iterator
from typing import Any

from pbem.core.errors import Illegal, Unreadable, did_you_mean
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet import events as e
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.names import fold
from pbem.rules.fleet.views.position import supplies_of
from pbem.rules.table.fleet.names import living
from pbem.rules.table.orders import Perform, recording

_NEVER_REFILLED = ("CM", "Salvo", "SOW", "N-")


def _holder(state: Any, words: Words) -> str:
    word = words.next("a unit's name")
    bases = (name for name in state.boxes if name not in state.units and fold(name) == fold(word))
    holder = next(bases, None) or living(state, word).id
    if not state.boxes.get(holder):
        raise Illegal(f"{holder} has no boxes", fix=f"give it some: `set {holder} boxes BOX N`")
    return holder


def _counts(state: Any, holder: str, words: Words) -> Iterator[tuple[str, int | None]]:
    """`2 ssm` or `ssm 2`, any number of times."""
    boxes = {fold(box): box for box in state.boxes[holder]}
    leading = words.at_number()
    while words:
        words.accept("and")
        count = words.number("a number of boxes", 1) if leading and words.at_number() else None
        word = words.next("a kind of box")
        if fold(word + words.peek()) in boxes and words and not words.at_number():
            word += words.next("")
        if fold(word) not in boxes:
            cause = f"{holder} has no {word[:20]} boxes; it has left: {supplies_of(state, holder)}"
            raise Illegal(cause, fix=did_you_mean(word, boxes.values()))
        if not leading and words.at_number():
            count = words.number("a number of boxes", 1)
        yield boxes[fold(word)], count


def read_spending(state: Any, side: str, words: Words) -> Perform:
    holder, due = _holder(state, words), dict[str, int]()
    for box, count in _counts(state, holder, words):
        due[box] = due.get(box, 0) + (count or 1)
        if due[box] > state.left(holder, box):
            raise Illegal(
                f"{holder} has {state.left(holder, box)} {box} left, so cannot spend {due[box]}",
                fix=f"in all it has left: {supplies_of(state, holder)}",
            )
    if not due:
        raise Unreadable("the kind of box is missing")

    def perform(step: Step[Any]) -> None:
        for box, count in due.items():
            spend(step, box, {holder: count})

    return perform


def read_refill(state: Any, side: str, words: Words) -> Perform:
    holder, due = _holder(state, words), dict[str, int]()
    usual = [(box, None) for box in state.boxes[holder] if not box.startswith(_NEVER_REFILLED)]
    for box, count in list(_counts(state, holder, words)) or usual:
        spent = state.spent.get((holder, box), 0)
        due[box] = due.get(box, 0) + count if count else spent
        if due[box] > spent:
            raise Illegal(f"{holder} has spent {spent} {box}, so cannot take on {due[box]}")
    if not any(due.values()):
        raise Illegal(f"{holder} has nothing to refill: {supplies_of(state, holder)}")
    return recording(e.Refilled(holder, "", {box: n for box, n in due.items() if n}))


def overdrawn(state: Any) -> set[tuple[str, str]]:
    """Each holder and kind of box of which more are crossed off than there are."""
    spent = state.spent.items()
    return {
        (holder, box) for (holder, box), n in spent if n > state.boxes.get(holder, {}).get(box, 0)
    }
