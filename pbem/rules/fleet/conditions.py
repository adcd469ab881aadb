"""What an `if` or `unless` can test. All of it is open to both players."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from pbem.core.hexes import distance
from pbem.core.language import Test
from pbem.core.questions import AnyQuestion
from pbem.core.words import Words
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.air.cap import FleetIntercept
from pbem.rules.fleet.combat.attacks import AttackOrder, Weapon
from pbem.rules.fleet.combat.targets import Aim
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, Place, listed, read_name, read_place
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit

Reader = Callable[[Words, FleetState, str], Test]


def _units(state: FleetState, name: Name) -> list[Unit]:
    return [state.units[id] for id in listed(state, [name])]


def force_of(question: AnyQuestion) -> FleetForce | None:
    force: FleetForce | None = getattr(question, "force", None)
    return force


def unit_is(test: Callable[[Unit], object]) -> Reader:
    def read(words: Words, state: FleetState, side: str) -> Test:
        name = read_name(words, state)
        return lambda question: any(map(test, _units(question.state, name)))

    return read


def plain(test: Callable[[AnyQuestion], object]) -> Reader:
    return lambda words, state, side: lambda question: bool(test(question))


def armed(able: Callable[[Any, AttackKind], object], kinds: Collection[AttackKind]) -> Reader:
    return plain(lambda q: (force := force_of(q)) and any(able(force, kind) for kind in kinds))


def in_range(
    alone: Callable[[Any, list[Unit]], FleetForce],
    declare: Callable[[Any, AttackOrder], object],
    weapons: Mapping[AttackKind, Weapon],
    words: Words,
    state: FleetState,
    side: str,
) -> Test:
    """`Kirov in range`: of the active force. `Kirov in range of Deyo`: from where Deyo is."""
    target = read_name(words, state, state.enemy(side))
    firer = read_name(words, state, side) if words else None
    orders = {kind: AttackOrder(kind, None, (Aim(target),), {}, ()) for kind in weapons}

    def test(question: AnyQuestion) -> bool:
        now: FleetState = question.state
        active = force_of(question)
        if firer is None and active and active.side == side:
            return any(passes(declare, active, order) for order in orders.values())
        prey = {unit.kind for unit in _units(now, target) if not unit.gone}
        return any(
            passes(declare, alone(now, [unit]), orders[kind])
            for kind, weapon in weapons.items()
            if weapon.prey in prey
            for unit in (_units(now, firer) if firer else now.find(side))
            if unit.kind in weapon.users and unit.printed(weapon.value) and not unit.gone
        )

    return test


def _within(words: Words, state: FleetState, side: str) -> Test:
    """`Kirov within 3 of Deyo`, or `enemy within 3 of 0541` for any of its vessels."""
    name = None if words.accept("enemy") else read_name(words, state)
    hexes = words.number("a distance")
    words.accept("hexes", "hex")
    place = read_place(words, state)

    def test(question: AnyQuestion) -> bool:
        def where(place: Place) -> list[int]:
            if isinstance(place, Name):
                return [unit.hex for unit in _units(question.state, place) if not unit.gone]
            return [place]

        now = question.state
        here = where(name) if name else [unit.hex for unit in now.vessels(now.enemy(side))]
        return any(distance(a, b) <= hexes for a in here for b in where(place))

    return test


def boxes_left(boxes: Collection[str], words: Words, state: FleetState, side: str) -> Test:
    """`Texas has 2 SSM left`: at least that many."""
    name = read_name(words, state)
    count = words.number("a number of boxes") if words.at_number() else 1
    box = words.choose("a kind of box", {box.casefold(): box for box in boxes})
    return lambda q: any(q.state.can_pay(unit.id, box, count) for unit in _units(q.state, name))


def _target(words: Words, state: FleetState, side: str) -> Test:
    """In the hex under attack, or open to a flight where its declared move ends."""
    name = read_name(words, state)

    def test(question: AnyQuestion) -> bool:
        at_risk = list(question.subjects())
        if isinstance(question, FleetIntercept):
            at_risk = question.threatened(question.goal)
        return any(unit.id in at_risk for unit in _units(question.state, name))

    return test


FLEET_CONDITIONS: dict[str, Reader] = {
    "night": plain(lambda question: question.state.time == "Night"),
    "detected": unit_is(lambda unit: unit.detected),
    "damaged": unit_is(lambda unit: unit.damaged),
    "sunk": unit_is(lambda unit: unit.gone in ("sunk", "destroyed")),
    "afloat": unit_is(lambda unit: not unit.gone),
    "within": _within,
    "escorted": plain(lambda question: (force := force_of(question)) and force.fighters),
    "target": _target,
}
