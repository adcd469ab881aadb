"""The starting position. It is built on every load, so it calls no rule and no check."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbem.core.components import Components, rows
from pbem.core.events import GameCreated
from pbem.core.hexes import Hex
from pbem.rules.fleet import names
from pbem.rules.fleet.geography import Geography
from pbem.rules.fleet.setup import (
    Placing,
    bases_of,
    boxes_of,
    charts_of,
    deploy,
    deployments,
    held_back,
    off_the_map,
    placing,
    starting_groups,
)
from pbem.rules.fleet.state import FREE, REINFORCEMENT, UNPLACED, Due
from pbem.rules.fleet.units import AIR, SUBMARINE, Kind, Unit
from pbem.rules.sixth_fleet.options import PREPAREDNESS, options_of
from pbem.rules.sixth_fleet.scenario import SOVIET, US, Scenario, chart_of, outline, read_scenario
from pbem.rules.sixth_fleet.state import AV8, B52, BOXES, SPARE_A6, START, Mediterranean, State

ROTA = 1603

_KINDS: dict[str, Kind] = dict.fromkeys(("SN", "SS"), SUBMARINE)
_KINDS |= dict.fromkeys(("INT", "ATK", "RCN", "ASW", "AEW", "EW"), AIR)

# After the points for sinkings in 22.6. Used only to rank units in default choices.
_WORTH = {"CV": 30, "BB": 18, "SN": 14, "CG": 12, "AA": 11, "SS": 10, "DD": 9, "CR": 8, "PC": 3}
_WORTH |= {"MS": 3, "EW": 5, "AEW": 5, "ATK": 4, "INT": 3, "RCN": 2, "ASW": 2}

_CHARTS = ("political", "special_events", "parachutes", "sea_denial", "sinkings")
_ADVANCED_TABLES = (*_CHARTS, "deployments", "neutrality", "victory_hexes")
_SUPERPOWERS = {"US": US, "SO": SOVIET}


def own_tables(tables: Components, scenario_text: str) -> Components:
    """A game pins only the tables that it can use."""
    advanced = read_scenario(scenario_text, tables)[0].advanced
    return {name: text for name, text in tables.items() if advanced or name not in _ADVANCED_TABLES}


def start(created: GameCreated) -> State:
    tables = created.components
    scenario, _ = read_scenario(created.scenario_text, tables)
    options, advanced = options_of(created.options, scenario), scenario.advanced
    chart = chart_of(tables)
    bases = bases_of(scenario, chart)
    nations: dict[str, str] = {
        entry.nation: entry.side for entry in scenario.deploy if entry.nation
    }
    nations = _SUPERPOWERS | nations if advanced else nations
    units, due = _forces(scenario, options, tables, nations)
    objectives = {int(r["hex"]): r for r in rows(tables, "victory_hexes")} if advanced else {}
    places = {names.fold(row["name"]): hex for hex, row in objectives.items()}
    places |= {
        names.fold(e.name): int(e.hexes[0])
        for e in scenario.objectives
        if e.name and len(e.hexes) == 1
    }
    theatre = Mediterranean(
        map=chart,
        bases=bases,
        places=places | {names.fold(base.name): base.hex for base in chart.bases},
        names=names.index(units),
        sides=outline(created.scenario_text).sides,
        options=options,
        scenario=scenario,
        **charts_of(tables),
        nations=nations,
        barred=frozenset(
            h for h, zone in chart.zone.items() if zone in scenario.rules.barred_zones
        ),
        charts={name: rows(tables, name) for name in ("random_events", *_CHARTS) if name in tables},
        powers={row["nation"]: row for row in rows(tables, "neutrality")} if advanced else {},
        objectives=objectives,
        airspace=_airspace(chart) if advanced else {},
        homes={u.id: u.base for u in units if u.base},
    )
    boxes = {}
    if "logistics" in options:
        boxes = {unit.id: unit.counter.boxes for unit in units if unit.counter.roster}
        boxes |= {
            b.name: boxes_of(b.row, BOXES)
            for b in bases.values()
            if advanced or b.nation in nations
        }
    groups = dict(enumerate(starting_groups(units, deployments(scenario, options)), 1))
    by_name = {unit.id: unit for unit in units}
    return State(theatre, by_name, boxes, groups=groups, allies=dict(nations), due=due)


def _airspace(chart: Geography) -> dict[str, frozenset[Hex]]:
    found: dict[str, list[Hex]] = {}
    for hex, row in chart.hexes.items():
        found.setdefault(row["country"], []).append(hex)
    return {country: frozenset(hexes) for country, hexes in found.items()}


def _cards(tables: Components, level: str, nations: dict[str, str]) -> Iterator[Placing]:
    """22.3 and 22.4. A nation's units have no side until it has one."""
    for row in (row for row in rows(tables, "deployments") if row[level]):
        when, side = row[level], nations.get(row["nation"], "")
        due = Due(when) if when in (START, FREE) else Due(REINFORCEMENT, int(when))
        for entry in row["units"].split():
            name, later = entry.replace("/", " "), None if side and when == START else due
            yield Placing(side, row["nation"], name, int(row["hex"]), row["carrier"], later)


def _forces(
    scenario: Scenario, options: frozenset[str], tables: Components, nations: dict[str, str]
) -> tuple[list[Unit], dict[str, Due]]:
    """Every unit that could take part, and when those off the map are due."""
    entries = [placing(entry, chart_of(tables)) for entry in deployments(scenario, options)]
    if scenario.advanced and scenario.advanced.cards:
        entries += _cards(
            tables, next(level for level in PREPAREDNESS if level in options), nations
        )
    if "b52" in options:
        entries.append(Placing(US, "US", "B-52", ROTA, due=Due(B52)))
    units = list(deploy(entries, tables, _KINDS, _WORTH, BOXES))
    due = held_back(units, entries)
    units = list(off_the_map(units, due).values())
    return units + _spares(scenario, options, tables, units, nations), due


def _spares(
    scenario: Scenario,
    options: frozenset[str],
    tables: Components,
    units: Sequence[Unit],
    nations: dict[str, str],
) -> list[Unit]:
    """The counters that enter play only by a player's choice."""
    used = {(unit.nation, unit.counter.name) for unit in units}
    wanted = [("US", AV8)] if scenario.advanced else []
    if "burke" in options:
        wanted.append(("US", "Burke"))
    if "optional-deployment" in options:
        vessels = (row for row in rows(tables, "units") if _KINDS.get(row["type"]) != AIR)
        wanted += [(row["nation"], row["name"]) for row in vessels if row["name"] != "Burke"]
    wanted = [key for key in wanted if key not in used]
    if "heavy-wing" in options:
        wanted.append(("US", "A6"))
    placings = (Placing(nations.get(nation, ""), nation, name, ROTA) for nation, name in wanted)
    taken, spares = {unit.counter.name for unit in units}, []
    for unit in deploy(placings, tables, _KINDS, _WORTH, BOXES) if wanted else ():
        name = unit.counter.name
        id = SPARE_A6 if name == "A6" else f"{name}-{unit.nation}" if name in taken else unit.id
        spares.append(replace(unit, id=id, gone=UNPLACED, base=0))
    return spares
