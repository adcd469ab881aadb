"""The position and the board, as the reports draw them."""

from collections.abc import Iterator, Sequence
from functools import partial

from pbem.core import views
from pbem.core.events import Event
from pbem.core.hexes import label
from pbem.resources import GAMES
from pbem.rules.fleet.arrivals import to_come
from pbem.rules.fleet.geography import Base, is_off_map
from pbem.rules.fleet.state import SQUALL, STORM, UNPLACED
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.fleet.victory import aim_of
from pbem.rules.fleet.views.lookup import Lookup
from pbem.rules.fleet.views.position import (
    Rows,
    duties,
    hex_board,
    hex_motion,
    listings,
    marks,
    minefields,
    phase_of,
    printed_values,
    segments_left,
    shortages,
    unit_view,
    unit_views,
)
from pbem.rules.fleet.views.threats import Arms, threats
from pbem.rules.third_fleet.groups import group_name
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.sites import close_aa, damage_at, level_name, parts
from pbem.rules.third_fleet.state import AIRFIELD, AMMUNITION, State
from pbem.rules.third_fleet.values import cruise_of, defense_of, missiles_of, speed
from pbem.rules.third_fleet.victory import FIRST_USE, earned, score_of, site_bounty

NATIONS = {
    "US": "United States", "UK": "United Kingdom", "FR": "France", "SP": "Spain", "PT": "Portugal",
    "CA": "Canada", "BE": "Belgium", "NL": "Netherlands", "WG": "West Germany", "DK": "Denmark",
    "NO": "Norway", "SW": "Sweden", "HO": "Honduras", "SO": "Soviet Union", "PL": "Poland",
    "EG": "East Germany", "CU": "Cuba", "NI": "Nicaragua", "AR": "Argentina", "BR": "Brazil",
    "CO": "Colombia", "VE": "Venezuela",
}  # fmt: skip
_SHOWN = {
    "torpedo": "torp",
    "bombing": "bomb",
    "asw": "ASW",
    "anti_air": "AA",
    "sweep": "sweep",
    "vp": "VP",
}
_MISSILE_TRAITS = ("skimmer", "fast", "limited", "noisy")
_NIGHT_TRAITS = ("night-bomber", "night-fighter")
_TRAITS = ("long-range", "decoys", "stealth", "stand-off", "fleet-defense")


def when(state: State) -> str:
    dark = ", dark" if state.dark else ""
    return f"Turn {state.turn} of {state.theatre.scenario.turns}, {state.time}{dark}"


def _counter(state: State, unit: Unit) -> str:
    shown = [
        f"move {speed(state, unit)}",
        *marks({f"def {defense_of(state, unit)}": unit.kind != AIR}),
    ]
    for name, (points, reach) in zip(("SSM", "second SSM"), missiles_of(state, unit), strict=False):
        shown.append(f"{name} {points} at {reach}")
    shown += [*marks({f"CM {cruise_of(unit)}": cruise_of(unit)}), *printed_values(unit, _SHOWN)]
    if state.uses("close-combat") and unit.printed("close_combat"):
        shown.append(f"close {unit.printed('close_combat')}")
    traits = [*(_MISSILE_TRAITS if missiles_of(state, unit) else ()), *_TRAITS]
    traits += _NIGHT_TRAITS if state.uses("advanced") else ()
    return ", ".join([*shown, *filter(unit.counter.has, traits)])


def _notes(state: State, unit: Unit) -> Iterator[str]:
    if unit.detected:
        yield f"detected ({'Strategic' if state.is_strategic(unit.id) else 'Local'})"
    if name := group_name(state, unit.id):
        yield name
    if unit.kind == AIR:
        yield f"{'on' if unit.carrier else 'at'} {state.home(unit)}"
        if unit.base and damage_at(state, unit.base, AIRFIELD):
            yield "grounded by damage to its airfield"
    sets = {"docked": state.docked, "deep": state.deep, "high speed": state.hurried}
    yield from (note for note, units in sets.items() if unit.id in units)
    if sky := state.sky(unit.hex):
        yield f"in a {sky}"
    if state.idle.get(unit.id, 0) > state.turn:
        yield f"idle until turn {state.idle[unit.id]}"
    yield from duties(state, unit)
    if unit.id in state.shadows:
        yield f"shadowing {state.shadows[unit.id][0]}"
    if unit.id in state.fatigue:
        yield ("1 attack", "2+ attacks")[state.fatigue[unit.id] - 1]
    if unit.id in state.delivered:
        yield f"scored {state.delivered[unit.id]}"
    yield from shortages(state, unit, AMMUNITION)


def _unit(state: State, unit: Unit) -> views.UnitView:
    defense = None if unit.kind == AIR else defense_of(state, unit)
    return unit_view(state, unit, defense, _notes(state, unit), _counter(state, unit))


def _zone(state: State, ship: Unit) -> int:
    """9.1 and 15.2."""
    return {STORM: 0, SQUALL: 1}.get(state.sky(ship.hex), 2)


def _sheltered(state: State, unit: Unit, weapon: str) -> bool:
    """10.3 and 10.4."""
    return unit.kind == SURFACE and unit.id in state.docked


_ARMS = Arms(speed, missiles_of, _zone, _sheltered)


def _handicap(state: State) -> str:
    terms = state.theatre.scenario.victory
    if terms.levels or terms.score != "margin" or not (lead := terms.handicap):
        return ""
    side = ALLIED if lead > 0 else SOVIET
    name, other = (state.sides[each] for each in (side, state.enemy(side)))
    return f"{name} wins with a lead of more than {abs(lead)}, and {other} if it is less."


def _earnings(state: State, side: str) -> Iterator[tuple[str, int]]:
    for unit in state.units.values():
        delivered = unit.side == side and unit.id in state.delivered
        how = "at her objective" if delivered else unit.gone or "as she stands"
        yield f"{unit.id} {how}", earned(state, side, unit)
    for (hex, part), level in state.sites.items():
        yield f"damage to {state.base_name(hex)} {part}", level * site_bounty(state, side, hex)
    if state.first_user == state.enemy(side):
        yield "the enemy's first use of nuclear weapons", FIRST_USE


def _score(state: State) -> Iterator[views.Listing]:
    yield views.Listing("Victory", tuple(_victory(state)))
    for side, name in state.sides.items():
        rows = [(what, str(points)) for what, points in _earnings(state, side) if points]
        rows.append(("Total", str(score_of(state, side))))
        yield views.Listing(f"{name} score", tuple(rows), ("For", "Points"))


def _base(state: State, base: Base) -> Rows:
    if base.hex in state.map.entries:
        yield (
            "Off the map",
            f"{base.row['distance']} hexes beyond {label(state.map.entries[base.hex])}",
        )
    for part in parts(base):
        level = damage_at(state, base.hex, part)
        harm = f", {level_name(level)}" if level else ""
        yield part.capitalize(), f"Close Anti-Air {close_aa(state, base, part)}{harm}"


show = Lookup(NATIONS, _unit, _base, _score, State.span).show


def charts(state: State) -> Iterator[str]:
    yield from ("combat", "air_combat", "cap", "missions", "detection", "mines")
    if state.uses("advanced"):
        yield from ("weather", "events")


def _victory(state: State) -> Iterator[tuple[str, ...]]:
    scenario = state.theatre.scenario
    if scenario.aim:
        yield (scenario.aim,)
    terms = scenario.victory
    score = "Allied lead" if terms.score == "margin" else f"{state.sides[terms.score]} points"
    for level in terms.levels:
        least = "" if level.least is None else f"{score} {level.least + terms.handicap} or more"
        yield level.result, least or "otherwise"
    if handicap := _handicap(state):
        yield (handicap,)
    for side, name in state.sides.items():
        yield f"{name} points", str(score_of(state, side))


def _off_map(state: State) -> Rows:
    used = {unit.base for unit in state.living(state.units)}
    for hex, entry in state.map.entries.items():
        if hex in used:
            yield state.place(hex), f"{state.span(hex, entry)} hexes beyond {label(entry)}"


def position(state: State) -> views.Position:
    theatre = state.theatre
    tables: dict[str, Rows] = {
        "Segments left this turn": segments_left(state, theatre.kinds.__getitem__),
        "Weather": [(theatre.map.zone_names[zone], kind) for zone, kind in state.weather.items()],
        "Command failure": [
            (theatre.sides[side], " ".join(zones)) for side, zones in state.failures.items()
        ],
        "Damaged bases": [
            (f"{theatre.bases[hex].name} {part}", level_name(n))
            for (hex, part), n in state.sites.items()
        ],
        "Mines": minefields(state),
        "Off-map airfields": _off_map(state),
        "To come": to_come(state),
        "Victory": _victory(state),
    }
    return views.Position(
        state.turn,
        when(state),
        phase_of(state),
        unit_views(state, (unit for unit in state.units.values() if unit.gone != UNPLACED), _unit),
        listings(tables),
        tuple((name, score_of(state, side)) for side, name in state.sides.items()),
        threats(state, _ARMS),
        f"{aim_of(state)} {_handicap(state)}".strip(),
    )


def motion(before: State, state: State, latest: Sequence[Event]) -> views.Motion:
    return hex_motion(before, state, latest, _unit, partial(_group_name, state))


def _group_name(state: State, number: int) -> str:
    return group_name(state, state.groups[number][0])


def board(state: State, latest: Sequence[Event]) -> views.HexBoard:
    theatre = state.theatre
    goals = dict.fromkeys(hex for hexes in theatre.goals.values() for hex in hexes)
    places = [
        views.Place(
            theatre.map.entries.get(hex, hex),
            f"to {base.name} +{base.row['distance']}" if is_off_map(hex) else base.name,
            state.owner(base),
            hex in goals,
            base.row["kind"],
        )
        for hex, base in theatre.bases.items()
    ]
    places += [
        views.Place(hex, "Objective", objective=True) for hex in goals if hex not in theatre.bases
    ]
    damage = [
        views.Marker(hex, f"{part} {level_name(n)}") for (hex, part), n in state.sites.items()
    ]
    title = f"{when(state)}: {phase_of(state)}"
    coast = GAMES / f"third-fleet/{theatre.scenario.map}-coast.json"
    return hex_board(
        state, latest, title, coast, places, damage, _ARMS, partial(_group_name, state)
    )
