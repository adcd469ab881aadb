"""What an action is, and how pbem chooses the parts that an order leaves open."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pbem.core.errors import NoGround, OrderError
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import Enemy

EXTRA, BONUS, SKILL, REVENGE, NEEDED = "extra", "bonus", "skill", "revenge", "needed"


class Action(NamedTuple):
    """As an order, any part may be left for pbem to choose."""

    verb: str
    unit: str = ""
    target: str = ""
    weapon: str = ""
    rounds: int = 0
    words: tuple[str, ...] = ()  # cells, sectors, positions, or a helicopter's load
    tags: tuple[str, ...] = ()
    partner: str = ""  # in a Focus Detect
    optional: bool = False  # written after `try`

    @property
    def uses_skill(self) -> bool:
        return SKILL in self.tags or self.verb == "calm"

    @property
    def line(self) -> str:
        units = " and ".join(filter(None, (self.unit, self.partner)))
        tags = [tag for tag in self.tags if tag != NEEDED or not self.target]
        parts = (self.verb, str(self.rounds or ""), self.weapon, self.target, *self.words)
        return " ".join(filter(None, (*parts, units and f"with {units}", *tags)))

    @property
    def text(self) -> str:
        """The line as a player would write it."""
        if self.verb == "fly":
            return " ".join(("fly", self.unit, "to", *self.words, *self.tags))
        if self.verb == "launch":
            load = ("with", *self.words) if self.words else ()
            return " ".join(("launch", self.unit, *load, *self.tags))
        at = self.verb == "fire" and self.target
        return self._replace(target=f"at {self.target}").line if at else self.line


DONE, NO_ACTION = Action("done"), Action("try", words=("none",))


def best(
    options: Iterable[Action], check: Callable[[Action], object], worth: Callable[[Action], Any]
) -> Action:
    """The best legal option. If there is none, the error of the one that came nearest."""
    legal, errors = [], []
    for action in options:
        try:
            check(action)
            legal.append(action)
        except OrderError as error:
            errors.append(error)
    if legal:
        return max(legal, key=worth)
    errors.sort(key=lambda error: not isinstance(error, NoGround))
    raise errors[0] if errors else NoGround("there is nothing to do that to", "6.2.2")


def enemies_meant(state: State, action: Action, kind: str = "") -> list[Enemy]:
    """The enemies that the order may mean."""
    found = [
        enemy
        for enemy in state.present(kind)
        if (not action.target or state.is_called(enemy, action.target))
        and (NEEDED not in action.tags or state.needed(enemy))
    ]
    if not found:
        raise NoGround(f"there is no {action.target or 'such enemy'} to act against", "6.2.2")
    return found
