"""The starting position. It is built on every load, so it calls no rule and no check."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.core.components import rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.events import GameCreated
from pbem.core.hexes import Hex
from pbem.rules.fleet.geography import geography
from pbem.rules.fleet.names import fold, index
from pbem.rules.fleet.scenario import Placing, boxes_of, charts_of, deploy
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE, Kind, Unit
from pbem.rules.third_fleet.scenario import Scenario, read_scenario
from pbem.rules.third_fleet.state import BOXES, PORT, Ocean, State

_KINDS: dict[str, Kind] = dict.fromkeys(("SN", "SS", "SB"), SUBMARINE)
_KINDS |= dict.fromkeys(("INT", "ATK", "BMB", "RCN", "AEW", "EW", "AR", "MSW"), AIR)

# Used only to rank units in default choices.
_WORTH = {"CV": 30, "BB": 20, "AA": 15, "MP": 14, "SB": 14, "SN": 13, "SC": 13, "FC": 12, "CG": 11}
_WORTH |= {"CL": 10, "DD": 9, "SS": 8, "CS": 8, "CO": 4, "PC": 3, "MS": 3, "BMB": 6, "ATK": 5}
_WORTH |= {"INT": 4, "EW": 3, "AEW": 3, "RCN": 2, "AR": 1, "MSW": 1}


def start(created: GameCreated, scenario: Scenario | None = None) -> State:
    scenario, tables = scenario or read_scenario(created.scenario_text), created.components
    options = frozenset((*created.options, *scenario.options))
    chart = geography(*(tables[f"{scenario.map}-{name}"] for name in ("hexes", "bases", "zones")))
    places = {fold(base.name): base.hex for base in chart.bases}
    units = list(deploy(_placings(scenario, places), tables, _KINDS, _WORTH, BOXES))
    nations = {
        base.nation: base.row["side"]
        for base in chart.bases
        if base.row["side"] != "neutral" and base.nation not in scenario.rules.neutral
    }
    theatre = Ocean(
        map=chart,
        bases={base.hex: base for base in chart.bases},
        places=places,
        names=index(units),
        sides=scenario.sides,
        options=options,
        **charts_of(tables),
        nations=nations | {unit.nation: unit.side for unit in units},
        scenario=scenario,
        kinds={
            side: tuple(k for k in KINDS if any((u.side, u.kind) == (side, k) for u in units))
            for side in scenario.sides
        },
        goals={unit.id: goals for unit in units if (goals := _goals(scenario, places, unit))},
        sonar={(row["side"], row["type"]): row for row in rows(tables, "detection")},
        mine_table=rows(tables, "mines"),
        weather_table=[row for row in rows(tables, "weather") if row["map"] == scenario.map],
        event_table=rows(tables, "events"),
        shoals=frozenset(hex for hex, terrain in chart.terrain.items() if terrain == "shoal"),
    )
    state = State(theatre, {unit.id: unit for unit in units}, {})
    ports = {(state.owner(b), b.hex) for b in chart.bases if b.row["kind"] in (PORT, "both")}
    state.docked = {u.id for u in units if u.kind != AIR and (u.side, u.hex) in ports}
    state.boxes = {unit.id: boxes for unit in units if (boxes := tracks_of(state, unit))}
    for row in rows(tables, "warheads") if "nuclear" in options else ():
        counts = boxes_of(row, ("SSM", "BOMB", "ASW"))
        state.boxes[f"{row['nation']} aircraft"] = {f"N-{box}": n for box, n in counts.items()}
    _form_groups(state, units)
    return state


def _hex(places: Mapping[str, Hex], word: str) -> Hex:
    if word.isascii() and word.isdigit() and len(word) < 5:
        return int(word)
    if fold(word) not in places:
        fix = did_you_mean(word, places, "name a hex, a base or a carrier")
        raise Refused(f"the scenario names {word!r}, which is not on its map; {fix}")
    return places[fold(word)]


def _placings(scenario: Scenario, places: Mapping[str, Hex]) -> Iterator[Placing]:
    berths = {name: at.at for at in scenario.deploy for name in at.units}
    for at in scenario.deploy:
        hex = _hex(places, berths.get(at.at, at.at))
        for entry in at.units:
            yield Placing(at.side, at.nation, entry, hex, at.at if at.at in berths else "")


def _goals(scenario: Scenario, places: Mapping[str, Hex], unit: Unit) -> dict[Hex, bool]:
    for goal in scenario.objectives:
        named = unit.counter.name in goal.units or unit.type in goal.units
        if named and (unit.side, unit.kind) == (goal.side, SURFACE):
            return {_hex(places, at): at in goal.primary for at in (*goal.secondary, *goal.primary)}
    return {}


def tracks_of(state: State, unit: Unit) -> dict[str, int]:
    counter, limit = unit.counter, state.theatre.scenario.rules.cruise_missiles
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


def _form_groups(state: State, units: Sequence[Unit]) -> None:
    """Deployments marked `group` in the same hex make one group."""
    stacks: dict[tuple[str, Hex], list[Unit]] = {}
    marks = (at.group for at in state.theatre.scenario.deploy for _ in at.units)
    for unit, grouped in zip(units, marks, strict=True):
        if grouped and unit.kind == SURFACE:
            stacks.setdefault((unit.side, unit.hex), []).append(unit)
    for (side, _), ships in stacks.items():
        state.groups[state.free_number(side)] = ids(ships)
