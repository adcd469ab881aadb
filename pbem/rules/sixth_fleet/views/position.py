"""The position, the board and the rosters, as the reports draw them."""

from collections.abc import Iterator, Sequence

from pbem.core import views
from pbem.core.events import Event
from pbem.core.hexes import label
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.fleet.views import duties, hex_board, supplies_of, unit_view
from pbem.rules.sixth_fleet import values, victory
from pbem.rules.sixth_fleet.advanced import neutrality, warheads
from pbem.rules.sixth_fleet.advanced.logistics import SUPPLY_SHIPS
from pbem.rules.sixth_fleet.combat import weapons
from pbem.rules.sixth_fleet.setup import BOXES
from pbem.rules.sixth_fleet.state import OFF_MAP, State
from pbem.rules.sixth_fleet.views import record

NATIONS = {
    "US": "United States", "SO": "Soviet Union", "UK": "United Kingdom", "AL": "Algeria",
    "EG": "Egypt", "FR": "France", "GR": "Greece", "IS": "Israel", "IT": "Italy", "LB": "Libya",
    "MO": "Morocco", "SP": "Spain", "SY": "Syria", "TN": "Tunisia", "TU": "Turkey",
    "YU": "Yugoslavia",
}  # fmt: skip

_SHOWN = {"torpedo": "torp", "bombing": "bomb", "gunnery": "gun", "asw": "ASW", "anti_air": "AA"}


def _when(state: State) -> str:
    return f"Turn {state.turn} of {state.theatre.scenario.turns}, {state.time}"


def _phase(state: State) -> str:
    return f"{state.phase}, segment {state.segment}" if state.segment else state.phase


def _counter(state: State, unit: Unit) -> str:
    shown = [f"move {values.allowance(state, unit)}"]
    if unit.kind != AIR:
        shown.append(f"def {values.defense(state, unit)}")
    if unit.printed("ssm"):
        shown.append(f"SSM {unit.printed('ssm')} at {unit.printed('ssm_range')}")
    shown += [
        f"{name} {unit.printed(value)}" for value, name in _SHOWN.items() if unit.printed(value)
    ]
    if unit.printed("area_aa") or unit.printed("close_aa"):
        shown.append(f"AA {unit.printed('area_aa')}/{unit.printed('close_aa')}")
    return ", ".join(shown)


def _shortages(state: State, unit: Unit) -> list[str]:
    marks = ["out of fuel"] * values.out_of_fuel(state, unit)
    return marks + ["out of ammo"] * values.out_of_ammo(state, unit)


def _notes(state: State, unit: Unit) -> Iterator[str]:
    if unit.detected:
        yield "detected"
    if number := state.group_of(unit.id):
        yield f"TF{number}"
    if unit.kind == AIR:
        yield f"{'on' if unit.carrier else 'at'} {state.home(unit)}"
    elif state.theatre.map.hexes[unit.hex]["coasts"]:
        yield f"coast {state.theatre.map.hexes[unit.hex]['coasts'].split('/')[unit.coast]}"
    yield from duties(state, unit)
    if unit.id == state.helicopters and state.mines:
        yield "sweeping helicopters"
    if unit.type == "AA" and state.advanced:
        yield "Marines landed" if unit.id in state.landed else f"Marines {unit.printed('marines')}"
    if shots := weapons.cruise_left(state, unit):
        yield f"cruise {shots}"
    if armed := [box for box in unit.counter.boxes if warheads.left(state, unit.id, box)]:
        yield f"nuclear {'/'.join(armed)}"
    yield from _shortages(state, unit)


def _unit(state: State, unit: Unit) -> views.UnitView:
    defense = None if unit.kind == AIR else values.defense(state, unit)
    return unit_view(state, unit, defense, _notes(state, unit), _counter(state, unit))


def position(state: State) -> views.Position:
    scenario, sides = state.theatre.scenario, state.theatre.sides
    score = [
        (f"{sides[side]} points", str(victory.points(state, side)))
        for side in victory.scorers(state)
    ]
    drawn_on = [
        b.name
        for b in state.theatre.bases.values()
        if any((b.name, box) in state.spent for box in BOXES)
    ]
    listings = (
        views.Listing(
            "Mines", tuple((label(hex), str(n)) for hex, n in sorted(state.mines.items()))
        ),
        views.Listing(
            "Bases drawn on", tuple((name, supplies_of(state, name)) for name in drawn_on)
        ),
        *record.situation(state),
        views.Listing("Victory", (*([(scenario.aim,)] if scenario.aim else []), *score)),
    )
    units = tuple(_unit(state, unit) for unit in state.units.values() if unit.gone != OFF_MAP)
    return views.Position(
        state.turn, _when(state), _phase(state), units, tuple(x for x in listings if x.rows)
    )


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
        state, latest, f"{_when(state)}: {_phase(state)}", "sixth-fleet/coast.json", places, troops
    )


def _category(unit: Unit) -> str:
    if unit.type in SUPPLY_SHIPS:
        return "Replenishment"
    return (
        "Carriers" if unit.type == "CV" else "Submarines" if unit.kind == SUBMARINE else "Surface"
    )


def _track(
    state: State, holder: str, box: str, count: int, note: str = "", starred: bool = False
) -> views.Track:
    spent, nuclear = state.spent.get((holder, box), 0), warheads.left(state, holder, box)
    return views.Track(box, count, spent, note, starred, min(nuclear, count))


def _expected(state: State, unit: Unit) -> bool:
    due = state.due.get(unit.id)
    return due is not None and not 0 < due.turn < state.turn


def _roster_row(state: State, unit: Unit) -> views.RosterRow:
    row, tracks = unit.counter.roster, []
    for box, count in unit.counter.boxes.items():
        note = f"({row['ssm2_range']}/{row['ssm2_value']})" if box == "SSM2" else ""
        starred = box.startswith("SSM") and bool(row["port_only"])
        tracks.append(_track(state, unit.id, box, count, note, starred))
    if unit.counter.has("nuclear-powered"):
        tracks.append(views.Track("Fuel", 0, 0, "UNLIM"))
    marks = (
        ["to come"] * (unit.gone == OFF_MAP and bool(state.phase))
        + ["damaged"] * unit.damaged
        + _shortages(state, unit)
    )
    return views.RosterRow(
        unit.id, unit.type, tuple(tracks), tuple(marks), "" if unit.gone == OFF_MAP else unit.gone
    )


def roster(state: State, side: str) -> views.Roster:
    sections = []
    sides = state.allies | {u.nation: u.side for u in state.units.values()}  # former allies too
    nations = [nation for nation, owner in sides.items() if owner == side]
    if not state.phase:  # a blank roster has every nation that could join
        nations += neutrality.neutrals(state)
    for nation in nations:
        listed = [
            u
            for u in state.units.values()
            if u.nation == nation
            and u.counter.roster
            and (u.gone != OFF_MAP or _expected(state, u))
        ]
        categories = {
            category: [_roster_row(state, unit) for unit in listed if _category(unit) == category]
            for category in ("Surface", "Carriers", "Submarines", "Replenishment")
        }
        categories["Bases"] = [
            views.RosterRow(
                base.name,
                label(base.hex),
                tuple(
                    _track(state, base.name, box, int(base.row[box.lower()] or 0))
                    for box in ("AP", "FP")
                ),
                ("closed",) * (base.hex in state.closed),
            )
            for base in state.theatre.bases.values()
            if state.nation_of(base) == nation
        ]
        name = NATIONS.get(nation, nation)
        sections += [
            views.RosterSection(name, c, tuple(rows)) for c, rows in categories.items() if rows
        ]
    footnote = "Box counts are stand-ins unless an owner has replaced them."
    if not state.boxes:
        footnote = f"Logistics is not in use in this game, so nothing is spent. {footnote}"
    title = f"{state.theatre.sides[side]} Logistics Roster"
    return views.Roster(
        title, _when(state), tuple(sections), record.player_record(state, side), footnote
    )
