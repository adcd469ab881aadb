"""What an `if` or `unless` can test. All of it is open to both players."""

from collections.abc import Callable

from pbem.core.errors import OrderError
from pbem.core.hexes import distance
from pbem.core.language import Test
from pbem.core.questions import AnyQuestion
from pbem.core.words import Words
from pbem.rules.fleet.names import Name, Place, read_name, read_place
from pbem.rules.fleet.targets import Aim
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet import weapons
from pbem.rules.sixth_fleet.attacks import AttackOrder, declare
from pbem.rules.sixth_fleet.cap_combat import Intercept
from pbem.rules.sixth_fleet.force import Force, Muster
from pbem.rules.sixth_fleet.setup import BOXES
from pbem.rules.sixth_fleet.state import State

Reader = Callable[[Words, State, str], Test]


def _units(state: State, name: Name) -> list[Unit]:
    return [state.units[id] for id in state.groups.get(name.group, name.ids)]


def _force(question: AnyQuestion) -> Force | None:
    force: Force | None = getattr(question, "force", None)
    return force


def _unit_is(test: Callable[[Unit], object]) -> Reader:
    def read(words: Words, state: State, side: str) -> Test:
        name = read_name(words, state)
        return lambda question: any(map(test, _units(question.state, name)))

    return read


def _plain(test: Callable[[AnyQuestion], object]) -> Reader:
    return lambda words, state, side: lambda question: bool(test(question))


def _range(words: Words, state: State, side: str) -> Test:
    """`Kirov in range`: of the active force. `Kirov in range of Deyo`: from where Deyo is."""
    target = read_name(words, state, state.enemy(side))
    firer = read_name(words, state, side) if words else None

    def reaches(force: Force, kind: str) -> bool:
        try:
            declare(force, AttackOrder(kind, None, (Aim(target),), {}, ()))
        except OrderError:
            return False
        return True

    def test(question: AnyQuestion) -> bool:
        now: State = question.state
        active = _force(question)
        if firer is None and active and active.side == side:
            forces = [active]
        else:
            units = _units(now, firer) if firer else now.find(side)
            forces = [Force.of(now, Muster((unit.id,))) for unit in units if not unit.gone]
        return any(reaches(force, kind) for force in forces for kind in weapons.WEAPONS)

    return test


def _within(words: Words, state: State, side: str) -> Test:
    name, hexes = read_name(words, state), words.number("a distance")
    words.accept("hexes", "hex")
    place = read_place(words, state)

    def test(question: AnyQuestion) -> bool:
        def where(place: Place) -> list[int]:
            if isinstance(place, Name):
                return [unit.hex for unit in _units(question.state, place) if not unit.gone]
            return [place]

        return any(distance(a, b) <= hexes for a in where(name) for b in where(place))

    return test


def _left(words: Words, state: State, side: str) -> Test:
    """`Texas has 2 SSM left`: at least that many."""
    name = read_name(words, state)
    count = words.number("a number of boxes") if words.at_number() else 1
    box = words.choose("a kind of box", {box.casefold(): box for box in BOXES})
    return lambda q: any(q.state.can_pay(unit.id, box, count) for unit in _units(q.state, name))


def _target(words: Words, state: State, side: str) -> Test:
    """In the hex under attack, or open to a flight where its declared move ends."""
    name = read_name(words, state)

    def test(question: AnyQuestion) -> bool:
        at_risk = list(question.subjects())
        if isinstance(question, Intercept):
            at_risk = question.threatened(question.goal)
        return any(unit.id in at_risk for unit in _units(question.state, name))

    return test


def _armed(question: AnyQuestion) -> bool:
    force = _force(question)
    return bool(force and max(weapons.reach(force), weapons.reach(force, submarines=True)) >= 0)


CONDITIONS: dict[str, Reader] = {
    "first": _plain(lambda question: question.state.first == question.side),
    "initiative": _plain(lambda question: question.state.first == question.side),
    "night": _plain(lambda question: question.state.time == "Night"),
    "detected": _unit_is(lambda unit: unit.detected),
    "damaged": _unit_is(lambda unit: unit.damaged),
    "sunk": _unit_is(lambda unit: unit.gone in ("sunk", "destroyed")),
    "afloat": _unit_is(lambda unit: not unit.gone),
    "range": _range,
    "within": _within,
    "left": _left,
    "escorted": _plain(lambda question: (force := _force(question)) and force.fighters),
    "armed": _plain(_armed),
    "target": _target,
}
