"""6.2.2 What an action is, who may take one now, and what it spends."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.events import Modifier
from pbem.rules.spruance_leader.battle_events import Acted
from pbem.rules.spruance_leader.group import FOCUSES
from pbem.rules.spruance_leader.state import (
    FAST,
    OKAY,
    PROTECTED,
    SCREEN,
    UNFIT,
    Enemy,
    State,
    force_of,
)

EXTRA, BONUS, SKILL, REVENGE, NEEDED = "extra", "bonus", "skill", "revenge", "needed"


class Deed(NamedTuple):
    """An action. As an order, any part may be left for pbem to choose."""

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
    def line(self) -> str:
        units = " and ".join(filter(None, (self.unit, self.partner)))
        tags = [tag for tag in self.tags if tag != NEEDED or not self.target]
        parts = (self.verb, str(self.rounds or ""), self.weapon, self.target, *self.words)
        return " ".join(filter(None, (*parts, units and f"with {units}", *tags)))


def best(
    options: Iterable[Deed], check: Callable[[Deed], object], worth: Callable[[Deed], float]
) -> Deed:
    """The best legal option. If there is none, the error of the one that came nearest."""
    legal, errors = [], []
    for deed in options:
        try:
            check(deed)
            legal.append(deed)
        except OrderError as error:
            errors.append(error)
    if legal:
        return max(legal, key=worth)
    errors.sort(key=lambda error: not isinstance(error, NoGround))
    raise errors[0] if errors else NoGround("there is nothing to do that to", "6.2.2")


def enemies(state: State, deed: Deed, kind: str = "") -> list[Enemy]:
    """Those that the order may mean."""
    found = [
        enemy
        for enemy in state.present(kind)
        if (
            not deed.target
            or deed.target == enemy.name
            or f"({deed.target})" in state.label(enemy.name)
        )
        and (NEEDED not in deed.tags or state.needed(enemy))
    ]
    if not found:
        raise NoGround(f"there is no {deed.target or 'such enemy'} to act against", "6.2.2")
    return found


def commands_left(state: State) -> int:
    """A Fast action that was not used can be used later in the turn."""
    if state.status(state.commander) == UNFIT or state.commanders[state.commander].gone:
        return 0
    fast, slow = state.commands(state.commander)
    slow += "command" in state.box.ships[state.flagship].traits
    return max(0, fast + slow * (state.turn.step != FAST) - state.turn.commands)


def require_general(state: State, action: str) -> None:
    if action not in state.leader().general:
        raise Illegal(f"{state.commander} has no `{action}` action at this level", "13")


def require_special(state: State, action: str) -> None:
    if not state.special(action):
        raise Illegal(f"{state.commander} cannot use a `{action}` action", "6.2.2")


def require_able(state: State, name: str, repairing: bool = False) -> None:
    """The ship is at sea and in a state to act."""
    ship = state.ships.get(name)
    if ship is None or not ship.position or ship.support:
        raise Illegal(f"{name} is not a warship of the task force", "6.2.2")
    if force_of(ship.position) == PROTECTED:
        raise Illegal(f"{name} is in the Protected Force, which has no actions", "4.1.6")
    if state.status(name) == UNFIT:
        raise Illegal(f"{name} is Unfit", "2.2.1")
    if not repairing and (state.suffers(name, "disabled") or state.suffers(name, "lose-action")):
        raise Illegal(f"damage stops {name} from acting", "6.2.4.5", "it may still `repair`")


def _require_grant(state: State, name: str) -> None:
    require_general(state, "ship-action")
    grants = (*state.turn.grants, name)
    if len(grants) > 2 or (len(grants) == 2 and state.flagship not in grants):
        raise Illegal("one ship and the flagship can each have one extra action a turn", "6.2.2")


def spend(
    state: State,
    deed: Deed,
    ships: Sequence[str] = (),
    commands: int = 0,
    flying: int = 0,
    special: str = "",
    skills: Collection[str] = (),
) -> Acted:
    """The cost of a deed. `special` and `skills` are what `bonus` and `skill` may call on."""
    turn = state.turn
    if turn.closed:
        raise Illegal("a Slow redeployment ends the turn", "6.2.2", "put it last")
    grants = tuple(ships[:1]) if EXTRA in deed.tags else ()
    fix = "add `extra` to spend a commander action, or put `try` first"
    for name in ships:
        require_able(state, name, deed.verb == "repair")
        if name in grants:
            _require_grant(state, name)
        elif name in turn.acted:
            raise Illegal(f"{name} has used its action this turn", "6.2.2", fix)
        elif turn.step == FAST and name == ships[0] and not is_fast(state, name):
            raise Illegal(f"{name} is Slow", "4.1.6", "order it under `slow`, or add `extra`")
    if BONUS in deed.tags:
        require_special(state, special or "bonus")
    if SKILL in deed.tags and not any(state.skill(deed.unit, skill) for skill in skills):
        raise Illegal(f"{deed.unit} has no skill left to expend on this", "2.2.4")
    commands += len(grants) + (BONUS in deed.tags) + (REVENGE in deed.tags)
    if commands > commands_left(state):
        cause = f"{state.commander} has {commands_left(state)} actions to use now, not {commands}"
        raise Illegal(cause, "6.2.2")
    own = tuple(name for name in ships if name not in grants)

    return Acted(deed.line, own, commands, grants, (deed.unit,) * flying, deed.target)


def is_fast(state: State, ship: str) -> bool:
    return force_of(state.ships[ship].position) == SCREEN


def crew_modifiers(state: State, unit: str, kind: str) -> list[Modifier]:
    """2.2.1 and 10.3: what a crew adds against ships, subs or aircraft."""
    status = state.status(unit)
    skill = getattr(state.crew(unit), kind if status == OKAY else f"shaken_{kind}")
    modifiers = [Modifier(skill, f"{status} crew", "2.2.1")]
    if ship := state.ships.get(unit):
        modifiers.append(Modifier(-state.suffers(unit, "degraded"), "own damage", "6.2.4.5"))
        if ship.focus:
            modifiers.append(Modifier(1 if FOCUSES[ship.focus] == kind else -1, "focus", "10.3"))
    return modifiers


def skill_modifier(state: State, deed: Deed, skill: str) -> Modifier:
    return Modifier(state.skill(deed.unit, skill, SKILL in deed.tags), skill, "2.2.4")


def bonus_modifier(state: State, deed: Deed, action: str) -> Modifier:
    return Modifier(state.special(action) * (BONUS in deed.tags), "commander", "6.2.2")


def range_modifier(state: State, distance: int) -> Modifier:
    return Modifier(state.box.display.modifier(distance), f"range {distance}", "6.2.2")


def distance(state: State, unit: str, cell: str) -> int:
    """From a ship or a helicopter to a cell."""
    if helicopter := state.helicopters.get(unit):
        return state.box.display.distance(helicopter.cell, cell)
    return state.box.display.range(cell)


def chance(ladder: Sequence[int], modifiers: Iterable[Modifier]) -> float:
    """The mean count on a ladder, for choosing among options."""
    shift = sum(modifier.value for modifier in modifiers)
    return sum(min(max(11 - number + shift, 0), 10) for number in ladder) / 10
