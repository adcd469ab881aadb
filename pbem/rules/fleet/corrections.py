"""A ruling that sets one unit right. The log holds its text, so a form never changes meaning."""

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.core.words import Words
from pbem.rules.fleet import names
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import AIR, Unit

_FORMS = ("at", "damaged", "undamaged", "detected", "undetected", "sunk", "afloat", "spent")


def correct(state: FleetState, text: str) -> None:
    """`UNIT at HEX`, `UNIT damaged`, `UNIT spent 2 SSM` and the like."""
    words = Words(text)
    name = names.read_name(words, state)
    if len(name.ids) != 1:
        raise Ambiguous(f"{name.typed} is not one unit", fix=f"name one: {', '.join(name.ids)}")
    unit = state.units[name.ids[0]]
    match form := words.one_of("a correction", _FORMS):
        case "at":
            _place(state, unit, names.read_hex(words, state))
        case "damaged" | "undamaged":
            if unit.counter.steps < 2:
                raise Illegal(f"{unit.id} has no damaged side")
            state.change([unit.id], damaged=form == "damaged")
        case "detected" | "undetected":
            state.change([unit.id], detected=form == "detected")
        case "sunk":
            _sink(state, unit)
        case "afloat":
            if unit.kind == AIR and not (unit.base or unit.carrier):
                raise Illegal(f"{unit.id} has no base or carrier to come back to")
            state.change([unit.id], gone="", gone_turn=0)
        case "spent":
            _spend(state, unit, words.number("a number of boxes"), words.next("a kind of box"))
    words.end()


def _place(state: FleetState, unit: Unit, hex: int) -> None:
    if unit.kind == AIR or not state.theatre.map.is_water(hex):
        raise Illegal("only a vessel can be placed, and only on water")
    state.change([unit.id, *ids(state.aboard(unit.id))], hex=hex, coast=0)
    _leave_group(state, unit)


def _sink(state: FleetState, unit: Unit) -> None:
    for lost in [unit, *state.aboard(unit.id)]:
        fate = "destroyed" if lost.kind == AIR else "sunk"
        state.change([lost.id], gone=fate, gone_turn=state.turn, detected=False)
        state.missions.pop(lost.id, None)
        state.patrols.pop(lost.id, None)
    _leave_group(state, unit)


def _leave_group(state: FleetState, unit: Unit) -> None:
    if (number := state.group_of(unit.id)) is not None:
        state.groups[number] = tuple(id for id in state.groups[number] if id != unit.id)
        if not state.groups[number]:
            del state.groups[number]


def _spend(state: FleetState, unit: Unit, count: int, typed: str) -> None:
    boxes = {box: most for box, most in state.boxes.get(unit.id, {}).items() if most}
    box = next((box for box in boxes if box.casefold() == typed.casefold()), None)
    if box is None:
        raise Unreadable(
            f"{unit.id} has no {typed} boxes", fix=f"it has: {', '.join(boxes) or 'none'}"
        )
    if count > boxes[box]:
        raise Illegal(f"{unit.id} has only {boxes[box]} {box} boxes")
    state.spent[unit.id, box] = count
