"""`roll 2d6+1 for TEXT`."""

import re
from collections.abc import Callable
from typing import Any

from pbem.core.errors import Unreadable
from pbem.core.events import Modifier, Play
from pbem.core.step import Cell, Step

MOST_DICE = 20
MOST_SIDES = 100
RULE = "table"

_DICE = re.compile(r"(?:([0-9]{0,4})d)?(0-9|[0-9]{1,4})((?:[-+][0-9]{1,3}){0,9})")
_FOR = re.compile(r"\bfor\b[\s:]*", re.IGNORECASE)
_TIDY = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", ",:()")


class Summed(Play, frozen=True):
    topic = "table.summed/1"
    side: str
    purpose: str
    faces: tuple[int, ...]
    modifier: int


def roll(state: Any, side: str, text: str) -> Callable[[Step[Any]], None]:
    spec, *rest = _FOR.split(text, maxsplit=1)
    purpose = "".join(rest).strip()
    if not purpose or purpose.startswith("#"):
        raise Unreadable("a roll needs its purpose, which is recorded before the die")
    typed = "".join(spec.casefold().translate(_TIDY).split())
    found = _DICE.fullmatch(typed)
    if not found or (found[1] is None and found[2] != "0-9"):
        raise Unreadable(f"cannot read the dice {spec.strip()[:40]!r}")
    count = int(found[1] or 1)
    sides, lowest = (10, 0) if found[2] == "0-9" else (int(found[2]), 1)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Unreadable(f"a roll is 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    shift = sum(map(int, re.findall(r"[-+][0-9]+", found[3])))

    def throw(step: Step[Any], label: str, shift: int) -> int | None:
        return step.roll(
            label,
            side,
            RULE,
            lambda total: Cell[int | None](total, str(total)),
            quiet=None,
            modifiers=[Modifier(shift, "as ordered", RULE)],
            sides=sides,
            lowest=lowest,
        )

    def perform(step: Step[Any]) -> None:
        if count == 1:
            throw(step, purpose, shift)
            return
        throws = [throw(step, f"{purpose} (die {n + 1} of {count})", 0) for n in range(count)]
        if faces := tuple(face for face in throws if face is not None):
            step.record(Summed(side, purpose, faces, shift))

    return perform
