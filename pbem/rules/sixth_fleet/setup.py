"""The starting position, from a scenario and the component tables."""

from collections import Counter as Tally
from collections.abc import Iterator

from pbem.core.components import Components, Row, rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.events import GameCreated
from pbem.rules.fleet import names
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.geography import geography
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Counter, Unit
from pbem.rules.sixth_fleet.scenario import Deployment, Scenario, read_scenario
from pbem.rules.sixth_fleet.state import Mediterranean, State

OPTIONS = {
    "logistics": "ammunition, fuel and replenishment (18.0)",
    "slow-fuel": "with logistics: a day at one hex a turn or less burns no fuel (18.5)",
}

BOXES = ("SSM", "SSM2", "ASW", "AAA", "TORP", "ORD", "Fuel", "AP", "FP")

_KINDS = dict.fromkeys(("SN", "SS"), SUBMARINE)
_KINDS |= dict.fromkeys(("INT", "ATK", "RCN", "ASW", "AEW", "EW"), AIR)

# After the points for sinkings in 22.6. Used only to rank units in default choices.
_WORTH = {"CV": 30, "BB": 18, "SN": 14, "CG": 12, "AA": 11, "SS": 10, "DD": 9, "CR": 8, "PC": 3}
_WORTH |= {"MS": 3, "EW": 5, "AEW": 5, "ATK": 4, "INT": 3, "RCN": 2, "ASW": 2}


def start(created: GameCreated) -> State:
    scenario, tables = read_scenario(created.scenario_text), created.components
    options = frozenset(created.options)
    if "slow-fuel" in options and "logistics" not in options:
        raise Refused("the option slow-fuel needs logistics")
    chart = geography(tables["hexes"], tables["bases"], tables["zones"])
    bases = {
        b.hex: b._replace(nation=scenario.rules.bases.get(b.name, b.nation)) for b in chart.bases
    }
    units = list(_deploy(scenario, tables))
    theatre = Mediterranean(
        map=chart,
        bases=bases,
        places={names.fold(base.name): base.hex for base in chart.bases},
        names=names.index(units),
        sides=scenario.sides,
        options=options,
        scenario=scenario,
        results=ResultsTable(rows(tables, "combat")),
        air_table=AirTable(rows(tables, "air_combat")),
        cap_chart={int(row["range"]): row for row in rows(tables, "cap")},
        eligibility={row["type"]: row for row in rows(tables, "missions")},
        nations={entry.nation: entry.side for entry in scenario.deploy},
        barred=frozenset(
            h for h, zone in chart.zone.items() if zone in scenario.rules.barred_zones
        ),
    )
    for unit in units:
        _check_place(unit, theatre)
    boxes = {}
    if "logistics" in options:
        boxes = {unit.id: unit.counter.boxes for unit in units if unit.counter.roster}
        boxes |= {b.name: _boxes(b.row) for b in bases.values() if b.nation in theatre.nations}
    return State(theatre, {unit.id: unit for unit in units}, boxes)


def _boxes(row: Row) -> dict[str, int]:
    return {
        box: int(row[box.lower()]) for box in BOXES if row.get(box.lower(), "0") not in ("", "0")
    }


def _deploy(scenario: Scenario, tables: Components) -> Iterator[Unit]:
    table = rows(tables, "units")
    rosters = {(row["nation"], row["name"]): row for row in rows(tables, "rosters")}
    placed = [(at, _row(table, at, entry)) for at in scenario.deploy for entry in at.units]
    copies, seen = Tally(row["name"] for _, row in placed), Tally[str]()
    for at, row in placed:
        name, kind = row["name"], _KINDS.get(row["type"], SURFACE)
        seen[name] += 1
        roster = rosters.get((at.nation, name), {})
        worth = 10 * _WORTH.get(row["type"], 6) + int(row["defense"] or 0)
        yield Unit(
            id=name if copies[name] == 1 else f"{name}-{seen[name]}",
            side=at.side,
            counter=Counter(at.nation, name, row["type"], kind, row, _boxes(roster), roster, worth),
            hex=int(at.hex),
            carrier=at.carrier if kind == AIR else "",
            base=int(at.hex) if kind == AIR and not at.carrier else 0,
        )


def _row(table: list[Row], at: Deployment, entry: str) -> Row:
    name, _, type = entry.casefold().partition(" ")
    nation = [row for row in table if row["nation"] == at.nation]
    found = [
        r for r in nation if r["name"].casefold() == name and type in ("", r["type"].casefold())
    ]
    if not found:
        fix = did_you_mean(name, [row["name"] for row in nation], "see the units table")
        raise Refused(f"the scenario deploys {at.nation} {entry!r}, which has no counter; {fix}")
    if len(found) > 1:
        raise Refused(f"the scenario's {entry!r} needs a type, as in '{entry} {found[0]['type']}'")
    return found[0]


def _check_place(unit: Unit, theatre: Mediterranean) -> None:
    if unit.kind != AIR and not theatre.map.is_water(unit.hex):
        raise Refused(f"the scenario puts {unit.id} in {unit.hex:04d}, which is not water")
    if unit.base and unit.base not in theatre.bases:
        raise Refused(f"the scenario puts {unit.id} in {unit.hex:04d}, which is not a base")
    if unit.carrier and theatre.names.get(names.fold(unit.carrier)) != (unit.carrier,):
        raise Refused(f"the scenario puts {unit.id} on {unit.carrier!r}, which is not deployed")
