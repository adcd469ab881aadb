"""The starting position, from a scenario and the component tables."""

from pbem.core.components import rows
from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.rules.fleet import names
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.geography import geography
from pbem.rules.fleet.scenario import Placing, boxes_of, check_place, deploy
from pbem.rules.fleet.units import AIR, SUBMARINE, Unit
from pbem.rules.sixth_fleet.scenario import read_scenario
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
    placings = (
        Placing(at.side, at.nation, entry, int(at.hex), at.carrier)
        for at in scenario.deploy
        for entry in at.units
    )
    units = list(deploy(placings, tables, _KINDS, _WORTH, BOXES))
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
        check_place(unit, theatre)
    _check_stacks(units)
    boxes = {}
    if "logistics" in options:
        boxes = {unit.id: unit.counter.boxes for unit in units if unit.counter.roster}
        boxes |= {
            b.name: boxes_of(b.row, BOXES) for b in bases.values() if b.nation in theatre.nations
        }
    return State(theatre, {unit.id: unit for unit in units}, boxes)


def _check_stacks(units: list[Unit]) -> None:
    """6.0 and 14.1."""
    holders: dict[int, Unit] = {}
    for ship in (unit for unit in units if unit.kind != AIR):
        if (other := holders.setdefault(ship.hex, ship)).side != ship.side:
            raise Refused(
                f"the scenario puts {ship.id} with its enemy {other.id} in {ship.hex:04d}"
            )
        planes = [unit for unit in units if unit.carrier == ship.id]
        for plane in planes:
            if ship.type not in ("CV", "AA") or plane.hex != ship.hex:
                raise Refused(f"the scenario puts {plane.id} on {ship.id}, no carrier in its hex")
        if ship.type == "CV" and len(planes) > (most := ship.printed("capacity")):
            raise Refused(f"the scenario puts {len(planes)} units on {ship.id}, which holds {most}")
