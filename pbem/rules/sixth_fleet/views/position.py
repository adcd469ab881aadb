"""The position and the board, as the reports draw them."""

from collections.abc import Iterator, Sequence

from pbem.core import views
from pbem.core.events import Event
from pbem.core.hexes import label
from pbem.resources import GAMES
from pbem.rules.fleet.arrivals import to_come
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import FREE, UNPLACED
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.fleet.victory import aim_of
from pbem.rules.fleet.views.lookup import Lookup
from pbem.rules.fleet.views.position import (
    Rows,
    duties,
    hex_board,
    hex_motion,
    listings,
    minefields,
    phase_of,
    printed_values,
    segments_left,
    shortages,
    supplies_of,
    unit_view,
    unit_views,
)
from pbem.rules.fleet.views.threats import TORPEDOES, Arms, threats
from pbem.rules.sixth_fleet import values, victory
from pbem.rules.sixth_fleet.action.segments import kinds_of
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.advanced.neutrality import NATIONS
from pbem.rules.sixth_fleet.combat.attacks import torpedo_proof
from pbem.rules.sixth_fleet.detection import Watch
from pbem.rules.sixth_fleet.state import AMMUNITION, BOXES, State
from pbem.rules.sixth_fleet.views import record, score

_SHOWN = {"torpedo": "torp", "bombing": "bomb", "gunnery": "gun", "asw": "ASW", "anti_air": "AA"}


def when(state: State) -> str:
    return f"Turn {state.turn} of {state.theatre.scenario.turns}, {state.time}"


def _missiles(state: State, unit: Unit) -> list[tuple[int, int]]:
    found = [(unit.printed("ssm"), unit.printed("ssm_range"))] if unit.printed("ssm") else []
    if "SSM2" in state.boxes.get(unit.id, ()):
        found.append(
            (int(unit.counter.roster["ssm2_value"]), int(unit.counter.roster["ssm2_range"]))
        )
    return found


def _zone(state: State, ship: Unit) -> int:
    return Watch(state, ship.side).reach(ship.hex)


def _sheltered(state: State, unit: Unit, weapon: str) -> bool:
    """10.3."""
    return weapon == TORPEDOES and torpedo_proof(state, unit.hex)


_ARMS = Arms(values.speed, _missiles, _zone, _sheltered)


def _counter(state: State, unit: Unit) -> str:
    shown = [f"move {values.speed(state, unit)}"]
    if unit.kind != AIR:
        shown.append(f"def {values.defense_of(state, unit)}")
    for name, (points, reach) in zip(("SSM", "second"), _missiles(state, unit), strict=False):
        shown.append(f"{name} {points} at {reach}")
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
    if unit.gone:
        return unit_view(state, unit, defense, (), "")
    return unit_view(state, unit, defense, _notes(state, unit), _counter(state, unit))


def _free_set_up(state: State) -> views.Listing:
    """22.3: the units that are waiting to be placed."""
    units = (
        state.units[id] for id, due in state.due.items() if due.how == FREE and not due.has_area
    )
    rows = (
        (f"{unit.id} {unit.type}", state.sides[unit.side], _printed(unit))
        for unit in units
        if unit.nation in state.allies and not unit.carrier
    )
    where = (
        "They may go in any sea or coastal hex, but not in a base or the straits of Gibraltar or"
        " Turkey, nor in or next to a Victory Point hex or a unit already set up. US units may not"
        " go in the Black Sea, nor Soviet units in the Atlantic (22.3)."
    )
    if state.phase == "Set-Up":
        where += (
            " To save a mail, `place UNITS at HEX or HEX` can be sent before the allies are rolled"
            " for, or with all of your first turn."
        )
    return views.Listing("Free Set-Up units", tuple(rows), note=where)


def _printed(unit: Unit) -> str:
    shown = [f"move {unit.printed('move')}", f"def {unit.printed('defense')}"]
    if unit.printed("ssm"):
        shown.append(f"SSM {unit.printed('ssm')} at {unit.printed('ssm_range')}")
    return ", ".join([*shown, *printed_values(unit, _SHOWN)])


def position(state: State) -> views.Position:
    aim = aim_of(state)
    points = [(state.sides[side], victory.score_of(state, side)) for side in victory.scorers(state)]
    totals = [(f"{name} points", str(total)) for name, total in points]
    drawn_on = [
        b.name for b in state.bases.values() if any((b.name, box) in state.spent for box in BOXES)
    ]
    ban = (
        "US units, and their CAP, attack only once the Soviet player has attacked; allies are not"
        " bound (22.5). An attack that you order ahead is made if the ban has ended by then."
    )
    tables = {
        "First turn": [(ban,)] if state.at_peace else [],
        "Segments left this turn": segments_left(state, lambda side: kinds_of(state, side)),
        "Mines": minefields(state),
        "Bases drawn on": ((name, supplies_of(state, name)) for name in drawn_on),
        **record.situation(state),
        "To come": () if state.advanced else to_come(state),
        "Victory": [(aim,), *totals] if aim else totals,
    }
    waiting = _free_set_up(state)
    return views.Position(
        state.turn,
        when(state),
        phase_of(state),
        unit_views(state, (unit for unit in state.units.values() if unit.gone != UNPLACED), _unit),
        (*([waiting] if waiting.rows else []), *listings(tables, record.MINOR)),
        tuple(points),
        threats(state, _ARMS),
        aim,
    )


def _base(state: State, base: Base) -> Rows:
    yield "Hex", label(base.hex)
    yield "Close Anti-Air", str(values.base_close_aa(state, base))
    yield "Closed", "to aircraft and replenishment" if base.hex in state.closed else ""


show = Lookup(NATIONS, _unit, _base, score.score).show


def charts(state: State) -> Iterator[str]:
    yield "combat"
    if any(unit.kind == AIR for unit in state.units.values()):
        yield from ("air_combat", "cap", "missions")
    if not state.lacks("weather", "command-control", "satellites"):
        yield "random_events"
    if state.advanced:
        yield from ("political", "special_events", "neutrality", "parachutes")
        yield from ("sea_denial", "sinkings")


def motion(before: State, state: State, latest: Sequence[Event]) -> views.Motion:
    return hex_motion(before, state, latest, _unit)


def board(state: State, latest: Sequence[Event]) -> views.HexBoard:
    theatre = state.theatre
    goals = {int(exit.hexes[0]): exit.name or "Objective" for exit in theatre.scenario.objectives}
    goals |= {hex: row["name"] for hex, row in theatre.objectives.items()}
    awards = [award for award in theatre.scenario.victory.awards if award.applies(theatre.options)]
    goals |= {int(award.hexes[0]): "Objective" for award in awards if award.hexes}
    goals |= {h: b.name for h, b in theatre.bases.items() if any(b.name in a.bases for a in awards)}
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
        _ARMS,
    )
