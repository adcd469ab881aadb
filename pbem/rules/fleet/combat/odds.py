"""`odds`: the position that a what-if question supposes."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pbem.core.errors import Illegal, Unreadable
from pbem.core.hexes import Hex
from pbem.core.language import Parser
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.core.words import Words
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.combat.attacks import AttackOrder, base_of
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.names import locate, pick, read_hex
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit

F = TypeVar("F", bound=FleetForce)


def suppose(
    words: Words,
    step: Step[Any],
    side: str,
    readers: Mapping[AttackKind, Parser],
    form: str,
    muster: Callable[[Any, list[Unit]], F],
    declare: Callable[[F, AttackOrder], Any],
) -> tuple[F, Any, AttackOrder]:
    """Declare the attack in a copy of the position, with its target hex detected.

    Either side's attacks can be tried. With no `from`, the firers are as close as can be.
    """
    state = clone(step.state)
    typed = words.rest()
    cut = next((i for i, word in enumerate(typed) if word.casefold() == "from"), len(typed))
    text, origin = " ".join(typed[1:cut]), Words(" ".join(typed[cut + 1 :]))
    kinds: dict[str, AttackKind] = {kind: kind for kind in readers}
    kind = Words(" ".join(typed[:1])).choose("a kind of attack", kinds)
    try:
        order = _read(readers[kind], form, text, state, side)
    except Illegal:
        side = state.enemy(side)
        order = _read(readers[kind], form, text, state, side)
    units = pick(state, order.clauses["with"], lambda unit, others: None)
    hex = order.hex or base_of(state, order.aims[0]) or locate(state, order.aims[0].name)
    here = read_hex(origin, state) if origin else _closest(state, hex, units[0].kind == AIR)
    origin.end()
    state.change(ids(units), hex=here, coast=0)
    state.change(ids(state.find(state.enemy(side), hex=hex)), detected=True)
    state.hunted.clear()
    force = muster(state, units)
    attack = declare(force, order)
    if type(attack) is tuple:
        raise Illegal("the target is out of range from there", "10.1", form)
    return force, attack, order


def _read(reader: Parser, form: str, text: str, state: FleetState, side: str) -> AttackOrder:
    words = Words(text)
    order: AttackOrder = reader(words, state, side)
    words.end()
    if "with" not in order.clauses:
        raise Unreadable("the firers are missing", fix=form)
    return order


def _closest(state: FleetState, hex: Hex, flying: bool) -> Hex:
    exits = [there for there, _ in state.map.sea_exits((hex, 0))]
    return hex if flying else next(iter(exits), hex)
