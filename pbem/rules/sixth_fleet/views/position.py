"""The position and the board, as the reports draw them."""

from collections.abc import Iterator, Sequence

from pbem.core import views
from pbem.core.events import Event
from pbem.resources import GAMES
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.fleet.views.position import (
    duties,
    hex_board,
    listings,
    minefields,
    phase_of,
    printed_values,
    shortages,
    supplies_of,
    unit_view,
)
from pbem.rules.sixth_fleet import values, victory
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.state import AMMUNITION, BOXES, UNPLACED, State
from pbem.rules.sixth_fleet.views import record

_SHOWN = {"torpedo": "torp", "bombing": "bomb", "gunnery": "gun", "asw": "ASW", "anti_air": "AA"}


def when(state: State) -> str:
    return f"Turn {state.turn} of {state.theatre.scenario.turns}, {state.time}"


def _counter(state: State, unit: Unit) -> str:
    shown = [f"move {values.speed(state, unit)}"]
    if unit.kind != AIR:
        shown.append(f"def {values.defense_of(state, unit)}")
    if unit.printed("ssm"):
        shown.append(f"SSM {unit.printed('ssm')} at {unit.printed('ssm_range')}")
    return ", ".join([*shown, *printed_values(unit, _SHOWN)])


def _notes(state: State, unit: Unit) -> Iterator[str]:
    if unit.detected:
        yield "detected"
    if number := state.group_of(unit.id):
        yield f"TF{number}"
    if unit.kind == AIR:
        yield f"{'on' if unit.carrier else 'at'} {state.home(unit)}"
    elif state.map.hexes[unit.hex]["coasts"]:
        yield f"coast {state.map.hexes[unit.hex]['coasts'].split('/')[unit.coast]}"
    yield from duties(state, unit)
    if unit.id == state.helicopters and state.mines:
        yield "sweeping helicopters"
    if unit.type == "AA" and state.advanced:
        yield "Marines landed" if unit.id in state.landed else f"Marines {unit.printed('marines')}"
    if shots := values.cruise_left(state, unit):
        yield f"cruise {shots}"
    if armed := [box for box in unit.counter.boxes if warheads.left(state, unit.id, box)]:
        yield f"nuclear {'/'.join(armed)}"
    yield from shortages(state, unit, AMMUNITION)


def _unit(state: State, unit: Unit) -> views.UnitView:
    defense = None if unit.kind == AIR else values.defense_of(state, unit)
    return unit_view(state, unit, defense, _notes(state, unit), _counter(state, unit))


def position(state: State) -> views.Position:
    scenario, sides = state.theatre.scenario, state.sides
    score = [
        (f"{sides[side]} points", str(victory.score_of(state, side)))
        for side in victory.scorers(state)
    ]
    drawn_on = [
        b.name for b in state.bases.values() if any((b.name, box) in state.spent for box in BOXES)
    ]
    tables = {
        "Mines": minefields(state),
        "Bases drawn on": ((name, supplies_of(state, name)) for name in drawn_on),
        **record.situation(state),
        "Victory": [(scenario.aim,), *score] if scenario.aim else score,
    }
    units = tuple(_unit(state, unit) for unit in state.units.values() if unit.gone != UNPLACED)
    return views.Position(state.turn, when(state), phase_of(state), units, listings(tables))


def board(state: State, latest: Sequence[Event]) -> views.HexBoard:
    theatre = state.theatre
    goals = {int(exit.hexes[0]): exit.name for exit in theatre.scenario.exits}
    goals |= {hex: row["name"] for hex, row in theatre.objectives.items()}
    awards = [award for award in theatre.scenario.victory.awards if award.applies(theatre.options)]
    goals |= {int(award.hexes[0]): "Objective" for award in awards if award.hexes}
    goals |= {h: b.name for h, b in theatre.bases.items() if any(b.name in a.units for a in awards)}
    troops = [
        views.Marker(hex, f"ashore {strength}", side)
        for hex in theatre.objectives
        for side in theatre.sides
        if (strength := state.strength(hex, side))
    ]
    places = [views.Place(h, b.name, state.owner(b), h in goals) for h, b in theatre.bases.items()]
    places += [
        views.Place(h, name, objective=True) for h, name in goals.items() if h not in theatre.bases
    ]
    return hex_board(
        state,
        latest,
        f"{when(state)}: {phase_of(state)}",
        GAMES / "sixth-fleet/coast.json",
        places,
        troops,
    )
