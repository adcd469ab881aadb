"""The starting position. It is built on every load, so it calls no rule and no check."""

from pbem.core.components import rows
from pbem.core.events import GameCreated
from pbem.core.hexes import Hex
from pbem.rules.fleet.geography import Geography
from pbem.rules.fleet.names import fold, index
from pbem.rules.fleet.scenario import Objective
from pbem.rules.fleet.setup import (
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
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE, Kind, Unit
from pbem.rules.third_fleet.scenario import Scenario, chart_of, outline, read_scenario
from pbem.rules.third_fleet.state import BOXES, Ocean, State

_KINDS: dict[str, Kind] = dict.fromkeys(("SN", "SS", "SB"), SUBMARINE)
_KINDS |= dict.fromkeys(("INT", "ATK", "BMB", "RCN", "AEW", "EW", "AR", "MSW"), AIR)

# Used only to rank units in default choices.
_WORTH = {"CV": 30, "BB": 20, "AA": 15, "MP": 14, "SB": 14, "SN": 13, "SC": 13, "FC": 12, "CG": 11}
_WORTH |= {"CL": 10, "DD": 9, "SS": 8, "CS": 8, "CO": 4, "PC": 3, "MS": 3, "BMB": 6, "ATK": 5}
_WORTH |= {"INT": 4, "EW": 3, "AEW": 3, "RCN": 2, "AR": 1, "MSW": 1}


def start(created: GameCreated) -> State:
    tables = created.components
    scenario, _ = read_scenario(created.scenario_text, tables)
    options = frozenset((*created.options, *scenario.options))
    chart, sides = chart_of(scenario.map, tables), outline(created.scenario_text).sides
    entries, bases = deployments(scenario, options), bases_of(scenario, chart)
    placings = [placing(entry, chart) for entry in entries]
    units = list(deploy(placings, tables, _KINDS, _WORTH, BOXES))
    nations = {
        base.nation: base.row["side"]
        for base in chart.bases
        if base.row["side"] != "neutral" and base.nation not in scenario.rules.neutral
    }
    theatre = Ocean(
        map=chart,
        bases=bases,
        places={fold(base.name): base.hex for base in chart.bases},
        names=index(units),
        sides=sides,
        options=options,
        **charts_of(tables),
        nations=nations | {e.nation: e.side for e in scenario.deploy if e.applies(options)},
        scenario=scenario,
        kinds={
            side: tuple(k for k in KINDS if any((u.side, u.kind) == (side, k) for u in units))
            for side in sides
        },
        goals={unit.id: goals for unit in units if (goals := _goals(scenario, chart, unit))},
        sonar={(row["side"], row["type"]): row for row in rows(tables, "detection")},
        mine_table=rows(tables, "mines"),
        weather_table=[row for row in rows(tables, "weather") if row["map"] == scenario.map],
        event_table=rows(tables, "events"),
        shoals=frozenset(hex for hex, terrain in chart.terrain.items() if terrain == "shoal"),
    )
    state = State(theatre, {unit.id: unit for unit in units}, {})
    state.boxes = {unit.id: boxes for unit in units if (boxes := tracks_of(state, unit))}
    for row in rows(tables, "warheads") if "nuclear" in options else ():
        counts = boxes_of(row, ("SSM", "BOMB", "ASW"))
        state.boxes[f"{row['nation']} aircraft"] = {f"N-{box}": n for box, n in counts.items()}
    state.due = held_back(units, placings)
    state.units = off_the_map(units, state.due)
    state.dock(state.units.values())
    for ships in starting_groups(state.units.values(), entries):
        state.groups[state.free_number(state.units[ships[0]].side)] = ships
    return state


def _goals(scenario: Scenario, chart: Geography, unit: Unit) -> dict[Hex, bool]:
    if (goal := objective_of(scenario, unit)) is None:
        return {}
    return {chart.named(hex): hex in goal.primary for hex in (*goal.secondary, *goal.primary)}


def objective_of(scenario: Scenario, unit: Unit) -> Objective | None:
    """A ship has the first that names it."""
    own = (goal for goal in scenario.objectives if (goal.side, SURFACE) == (unit.side, unit.kind))
    return next((goal for goal in own if not goal.units or unit.is_among(goal.units)), None)


def tracks_of(state: State, unit: Unit) -> dict[str, int]:
    counter, rules = unit.counter, state.theatre.scenario.rules
    limit = rules.cruise.get(counter.name, rules.cruise_missiles)
    boxes = {box: n for box, n in counter.boxes.items() if box == "CM" or state.uses("logistics")}
    if "CM" in boxes and limit is not None:
        boxes["CM"] = limit
    if unit.type not in ("CS", "OL", "AM") and not state.uses("carrier-oilers"):
        boxes.pop("FP", None)
    if state.uses("bracketed-ssm"):
        boxes.pop("AIR SSM", None)
    planes = state.aboard(unit.id) if unit.kind == SURFACE else []
    boxed = state.uses("logistics") and not state.uses("bracketed-ssm")
    if unit.base and not (counter.has("carrier-ssm") or (boxed and unit.printed("special_ssm"))):
        planes = [unit]
    if "AIR SSM" not in boxes and any(plane.counter.has("limited") for plane in planes):
        boxes["Salvo"] = 2  # a bracketed SSM value is fired twice (10.2)
    best = (unit.nation, unit.type, unit.printed("asw")) == ("US", "SN", 10)
    if best and state.uses("standoff-asw"):
        boxes["SOW"] = 1
    if state.uses("nuclear") and unit.nation in ("US", "FR", "UK", "SO"):
        boxes |= {f"N-{box.upper()}": 1 for box in counter.roster.get("nuclear", "").split()}
    return boxes
