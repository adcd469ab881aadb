"""The parts of the position and the board that both games show alike."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from pbem.core import views
from pbem.core.events import Event
from pbem.core.hexes import label
from pbem.rules.fleet.events import AttackDeclared, Moved
from pbem.rules.fleet.geography import is_off_map
from pbem.rules.fleet.state import UNPLACED, FleetState, patrols
from pbem.rules.fleet.units import AIR, KINDS, SURFACE, Unit
from pbem.rules.fleet.views.threats import Arms, enemy_ranges, reaches

Rows = Iterable[tuple[str, ...]]

_RANKS = {type: n for n, type in enumerate(("BB", "CG", "CL", "DD", "FF", "CO", "PC", "SN", "SS"))}
CATEGORIES = ("Surface", "Carriers", "Submarines", "Replenishment", "Aircraft")


def supplies_of(state: FleetState, holder: str) -> str:
    boxes = state.boxes.get(holder, {})
    return ", ".join(f"{box} {state.left(holder, box)}/{count}" for box, count in boxes.items())


def phase_of(state: FleetState) -> str:
    return f"{state.phase}, segment {state.segment}" if state.segment else state.phase


def listings(tables: Mapping[str, Rows], minor: Collection[str] = ()) -> tuple[views.Listing, ...]:
    """Tables with no rows are left out. Those that are `minor` can wait for an attachment."""
    found = (
        views.Listing(title, tuple(rows), minor=title in minor) for title, rows in tables.items()
    )
    return tuple(listing for listing in found if listing.rows)


def minefields(state: FleetState) -> Rows:
    return ((label(hex), str(count)) for hex, count in sorted(state.mines.items()))


def printed_values(unit: Unit, names: Mapping[str, str]) -> list[str]:
    shown = [f"{name} {n}" for value, name in names.items() if (n := unit.printed(value))]
    area, close = unit.printed("area_aa"), unit.printed("close_aa")
    return [*shown, f"AA {area}/{close}"] if area or close else shown


def marks(cases: Mapping[str, object]) -> list[str]:
    """The words whose conditions hold."""
    return [word for word, holds in cases.items() if holds]


def shortages(state: FleetState, unit: Unit, ammunition: Iterable[str]) -> list[str]:
    spent = any(state.out_of(unit.id, box) for box in ammunition)
    return marks({"out of fuel": state.out_of(unit.id, "Fuel"), "out of ammo": spent})


def category(unit: Unit, supply_ships: Collection[str]) -> str:
    if unit.kind != SURFACE:
        return "Aircraft" if unit.kind == AIR else "Submarines"
    if unit.type in supply_ships:
        return "Replenishment"
    return "Carriers" if unit.type == "CV" else "Surface"


def track(state: FleetState, holder: str, box: str, count: int, nuclear: int) -> views.Track:
    row = state.units[holder].counter.roster if holder in state.units else {}
    return views.Track(
        box,
        count,
        state.spent.get((holder, box), 0),
        note=f"({row['ssm2_range']}/{row['ssm2_value']})" if box == "SSM2" else "",
        port_only=box.startswith("SSM") and bool(row["port_only"]),
        nuclear=nuclear,
        round=box == "CM",
        shaded=box == "SSM2",
    )


def unit_view(
    state: FleetState, unit: Unit, defense: int | None, notes: Iterable[str], counter: str
) -> views.UnitView:
    if unit.gone:
        return views.UnitView(
            unit.id, unit.side, unit.type, None, unit.gone, defense, nation=unit.nation
        )
    status, supplies = "damaged" if unit.damaged else "ok", supplies_of(state, unit.id)
    return views.UnitView(
        unit.id,
        unit.side,
        unit.type,
        state.place(unit.hex),
        status,
        defense,
        tuple(notes),
        counter,
        supplies,
        unit.nation,
        state.zone(unit.hex),
        unit.detected,
    )


def unit_views(
    state: FleetState, units: Iterable[Unit], view: Callable[[Any, Unit], views.UnitView]
) -> tuple[views.UnitView, ...]:
    ranges = enemy_ranges(state)
    return tuple(replace(view(state, unit), enemy_range=ranges.get(unit.id)) for unit in units)


def segments_left(state: FleetState, kinds: Callable[[str], Collection[str]]) -> Rows:
    """The Action Segment Track: the kinds of unit that each side has yet to name this turn."""
    for side, name in state.sides.items() if state.segment else ():
        left = (kind for kind in KINDS if kind in kinds(side) and (side, kind) not in state.named)
        yield name, ", ".join(left) or "none"


def roster_order(units: Iterable[Unit]) -> list[tuple[str, Unit]]:
    """By type and name, each with the name on its counter, unless two of them share that."""
    ordered = sorted(units, key=lambda u: (_RANKS.get(u.type, len(_RANKS)), u.type, u.counter.name))
    count = Counter(unit.counter.name for unit in ordered)
    return [(u.counter.name if count[u.counter.name] == 1 else u.id, u) for u in ordered]


def duties(state: FleetState, unit: Unit) -> Iterator[str]:
    if mission := state.missions.get(unit.id):
        yield "away until Night" if mission.done else f"{mission.kind} {mission.zone}"
    if unit.id in state.patrols:
        yield "CAP" if state.patrols[unit.id] else "CAP, turned back"
    if unit.id in state.replenished:
        yield "replenishing"
    if unit.id in state.activated:
        yield "activated"


def _trails(latest: Sequence[Event]) -> tuple[views.Trail, ...]:
    trails = [
        views.Trail(e.side, e.kind, tuple(h for h in e.path if not is_off_map(h)))
        for e in latest
        if isinstance(e, Moved)
    ]
    trails += [
        views.Trail(e.side, "attack", (e.origin, e.hex))
        for e in latest
        if isinstance(e, AttackDeclared) and not (is_off_map(e.origin) or is_off_map(e.hex))
    ]
    return tuple(trail for trail in trails if trail.hexes)


def _duties(state: FleetState, group_name: Callable[[int], str]) -> dict[str, str]:
    names = {number: group_name(number) for number in state.groups}
    duty = {id: names[number] for number, ships in state.groups.items() for id in ships}
    return duty | {id: "CAP" for id, aloft in state.patrols.items() if aloft}


def _piece(u: Unit, duty: Mapping[str, str]) -> views.Counter | None:
    if u.gone or is_off_map(u.hex):
        return None
    return views.Counter(
        u.id, u.type, u.kind, u.side, u.hex, u.damaged, u.detected, duty.get(u.id, "")
    )


def hex_motion(
    before: FleetState,
    state: FleetState,
    latest: Sequence[Event],
    view: Callable[[Any, Unit], views.UnitView],
    group_name: Callable[[int], str] = "TF{}".format,
) -> views.Motion:
    """A unit is replaced when it changes, so most need no second look."""
    was = before.units
    changed = {id: unit for id, unit in state.units.items() if unit is not was.get(id)}
    if (before.groups, before.patrols) != (state.groups, state.patrols):
        reassigned = _duties(before, str).items() ^ _duties(state, str).items()
        changed |= {id: state.units[id] for id, _ in sorted(reassigned)}
    duty = _duties(state, group_name)
    return views.Motion(
        {id: view(state, unit) for id, unit in changed.items() if unit.gone != UNPLACED},
        {id: _piece(unit, duty) for id, unit in changed.items()},
        _trails(latest),
        dict(state.weather),
    )


def hex_board(
    state: FleetState,
    latest: Sequence[Event],
    title: str,
    coastline: Path,
    places: Sequence[views.Place],
    more: Iterable[views.Marker],
    arms: Arms,
    group_name: Callable[[int], str] = "TF{}".format,
) -> views.HexBoard:
    theatre = state.theatre
    markers = [
        views.Marker(hex, f"{n} mines" if n > 1 else "1 mine") for hex, n in state.mines.items()
    ]
    for number, ships in state.groups.items():
        leader = state.units[ships[0]]
        markers.append(views.Marker(leader.hex, group_name(number), leader.side))
    markers += [
        views.Marker(hex, "CAP", side) for side in theatre.sides for hex in patrols(state, side)
    ]
    duty = _duties(state, group_name)
    units = sorted(state.living(state.units), key=lambda unit: -unit.counter.worth)
    return views.HexBoard(
        title=title,
        coastline=coastline,
        sides=dict(theatre.sides),
        terrain=theatre.map.terrain,
        zones={hex: theatre.map.zone[hex] for hex in theatre.map.terrain},
        closed=theatre.map.closed_hexsides(),
        places=tuple(places),
        counters=tuple(filter(None, (_piece(unit, duty) for unit in units))),
        markers=tuple(m for m in (*markers, *more) if not is_off_map(m.hex)),
        trails=_trails(latest),
        weather=dict(state.weather),
        reaches=reaches(state, arms),
    )
