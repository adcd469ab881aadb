"""`odds`: what an attack would do if the firers were in range and the target detected."""

from pbem.core.errors import Illegal, Unreadable
from pbem.core.game import clone
from pbem.core.hexes import Hex, neighbours
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.attacks import AttackOrder
from pbem.rules.fleet.force import Muster
from pbem.rules.fleet.names import locate, pick, read_hex
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.targets import Restack
from pbem.rules.fleet.units import AIR, SURFACE
from pbem.rules.sixth_fleet import attacks, combat
from pbem.rules.sixth_fleet.force import Force
from pbem.rules.sixth_fleet.state import State
from pbem.rules.sixth_fleet.weapons import BOMB, SSM, WEAPONS

FORM = "write, say, `odds ssm Kirov 12, Skory 4 with Texas Calif from 1524`; `from` is optional"


def what_if(words: Words, step: Step[State], side: str) -> list[Odds]:
    """Either side's attacks can be tried. With no `from`, the firers are as close as can be."""
    state = clone(step.state)
    typed = words.rest()
    cut = next((i for i, word in enumerate(typed) if word.casefold() == "from"), len(typed))
    text, origin = " ".join(typed[1:cut]), Words(" ".join(typed[cut + 1 :]))
    kind = Words(" ".join(typed[:1])).one_of("a kind of attack", WEAPONS)
    try:
        order = _read(kind, text, state, side)
    except Illegal:
        side = state.enemy(side)
        order = _read(kind, text, state, side)
    units = pick(state, order.clauses["with"], lambda unit, others: None)
    named = order.aims[0].name if order.aims else None
    base = state.theatre.places.get(named.typed.casefold()) if named else None
    hex = order.hex or base or locate(state, named or 0)
    here = read_hex(origin, state) if origin else _closest(state, hex, units[0].kind == AIR)
    origin.end()
    state.change(ids(units), hex=here, coast=0)
    state.change(ids(state.find(state.enemy(side), hex=hex)), detected=True)
    state.hunted.clear()
    force = Force.of(state, Muster(ids(units)))
    attack = attacks.declare(force, order)
    if not isinstance(attack, attacks.Attack):
        raise Illegal("the target is out of range from there", WEAPONS[kind].rule, FORM)
    ships = (
        []
        if attack.base or kind not in (SSM, BOMB)
        else state.find(state.enemy(side), SURFACE, hex)
    )
    stack = Restack(state, state.enemy(side), ships, "").default()
    allocation = attacks.allocation(force, attack)
    shots = allocation.read(order.aims) if order.aims else allocation.default()
    return combat.odds(Step(step.game, state), force, attack, stack, shots)


def _read(kind: str, text: str, state: State, side: str) -> AttackOrder:
    words = Words(text)
    order = attacks.attack_reader(kind)(words, state, side)
    words.end()
    if "with" not in order.clauses:
        raise Unreadable("the firers are missing", fix=FORM)
    return order


def _closest(state: State, hex: Hex, flying: bool) -> Hex:
    exits = [there for there, _ in state.theatre.map.sea_exits((hex, 0))]
    return hex if flying else next(iter(exits), neighbours(hex)[0])
