"""The starting position, from a scenario and the component tables."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.core.components import Components, rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.events import GameCreated
from pbem.core.hexes import Hex, label
from pbem.rules.fleet.geography import geography
from pbem.rules.fleet.names import fold, index
from pbem.rules.fleet.scenario import (
    Placing,
    boxes_of,
    charts_of,
    check_known,
    check_place,
    check_stacks,
    deploy,
)
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.groups import free_number, title_of
from pbem.rules.third_fleet.options import options_of
from pbem.rules.third_fleet.scenario import Scenario, read_scenario
from pbem.rules.third_fleet.sites import FIELD_LIMIT, serves
from pbem.rules.third_fleet.state import (
    AIRFIELD,
    BOXES,
    COMBAT_SHIPS,
    PORT,
    STRIKERS,
    SUPPLY_SHIPS,
    Ocean,
    State,
)
from pbem.rules.third_fleet.values import needs_deck

_KINDS = dict.fromkeys(("SN", "SS", "SB"), SUBMARINE)
_KINDS |= dict.fromkeys(("INT", "ATK", "BMB", "RCN", "AEW", "EW", "AR", "MSW"), AIR)

# Used only to rank units in default choices.
_WORTH = {"CV": 30, "BB": 20, "AA": 15, "MP": 14, "SB": 14, "SN": 13, "SC": 13, "FC": 12, "CG": 11}
_WORTH |= {"CL": 10, "DD": 9, "SS": 8, "CS": 8, "CO": 4, "PC": 3, "MS": 3, "BMB": 6, "ATK": 5}
_WORTH |= {"INT": 4, "EW": 3, "AEW": 3, "RCN": 2, "AR": 1, "MSW": 1}


def start(created: GameCreated, scenario: Scenario | None = None) -> State:
    scenario, tables = scenario or read_scenario(created.scenario_text), created.components
    options = options_of(created.options, scenario)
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
    for unit in units:
        check_place(unit, theatre)
        if unit.base and not serves(state, unit.side, unit.base, AIRFIELD):
            raise Refused(f"the scenario puts {unit.id} where its side has no airfield")
    if created.rules > 1:  # a game that began without these checks must still open
        _check_names(scenario, tables, theatre)
        check_stacks(units, () if "nuclear" in options else COMBAT_SHIPS)
    for plane in (unit for unit in units if unit.kind == AIR):
        _check_home(state, plane)
    for hex in (hex for goals in theatre.goals.values() for hex in goals):
        if not chart.is_water(hex):
            raise Refused(f"the scenario's objective {label(hex)} is not water")
    state.docked = {u.id for u in units if u.kind != AIR and serves(state, u.side, u.hex, PORT)}
    state.boxes = {unit.id: boxes for unit in units if (boxes := tracks_of(state, unit))}
    for row in rows(tables, "warheads") if "nuclear" in options else ():
        counts = boxes_of(row, ("SSM", "BOMB", "ASW"))
        state.boxes[f"{row['nation']} aircraft"] = {f"N-{box}": n for box, n in counts.items()}
    _form_groups(state, units)
    return state


def _check_names(scenario: Scenario, tables: Components, theatre: Ocean) -> None:
    """So that a slip never drops a rule silently."""
    counters, bases = rows(tables, "units"), theatre.bases.values()
    kinds = {row[column] for row in counters for column in ("name", "type")}
    nations = {row["nation"] for row in counters} | {base.nation for base in bases}
    check_known("rules", (*scenario.rules.neutral, *scenario.rules.open_airfields), nations)
    for objective in scenario.objectives:
        check_known("objectives", objective.units, kinds)
    for award in scenario.victory.awards:
        check_known("awards", award.units, kinds)
        check_known("awards", award.bases, {base.name for base in bases})


def _check_home(state: State, plane: Unit) -> None:
    """6.0, 13.0 and 20.1."""
    mates = [unit for unit in state.find(plane.side, AIR) if state.home(unit) == state.home(plane)]
    name, deck = plane.counter.name, state.units.get(plane.carrier)
    if deck is None and sum(unit.type in STRIKERS for unit in mates) > FIELD_LIMIT:
        raise Refused(f"the scenario puts more than four INT, ATK or BMB at {state.home(plane)}")
    if (
        deck
        and deck.type != "CV"
        and not (deck.counter.has("flight-deck") and (name, len(mates)) == ("AV-8", 1))
    ):
        raise Refused(f"the scenario puts {plane.id} on {deck.id}, which cannot carry it")
    if plane.type == "AR" and bool(deck) != (name == "KA-6"):
        raise Refused(f"the scenario misplaces {plane.id}: only the KA-6 is a carrier's tanker")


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
    """The tracks that this game keeps for it."""
    counter, limit = unit.counter, state.theatre.scenario.rules.cruise_missiles
    boxes = {box: n for box, n in counter.boxes.items() if box == "CM" or state.uses("logistics")}
    if "CM" in boxes and limit is not None:
        boxes["CM"] = limit
    if unit.type not in SUPPLY_SHIPS and not state.uses("carrier-oilers"):
        boxes.pop("FP", None)
    if state.uses("bracketed-ssm"):
        boxes.pop("AIR SSM", None)
    armed = [unit] if unit.base else state.aboard(unit.id) if unit.kind == SURFACE else []
    if "AIR SSM" not in boxes and any(
        plane.counter.has("limited") and not needs_deck(state, plane) for plane in armed
    ):
        boxes["Salvo"] = 2  # 10.2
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
    for (side, hex), ships in stacks.items():
        if not title_of(ships):
            raise Refused(f"the scenario's group in {label(hex)} needs two combat ships")
        state.groups[free_number(state, side)] = ids(ships)
