"""What both games' starting positions are made from: the charts, and the counters deployed."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from pbem.core.components import Components, Row, rows
from pbem.core.errors import Refused
from pbem.core.hexes import Hex
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.geography import Base, Geography
from pbem.rules.fleet.scenario import Deployment, FleetScenario
from pbem.rules.fleet.scenario_reading import counters_named, why_not_one
from pbem.rules.fleet.state import FREE, REINFORCEMENT, UNPLACED, Due, ids
from pbem.rules.fleet.units import AIR, SURFACE, Counter, Kind, Unit


class Placing(NamedTuple):
    side: str
    nation: str
    entry: str  # a name, followed by its type if two counters share the name
    hex: Hex
    carrier: str = ""
    due: Due | None = None  # if it does not start on the map


def deployments(scenario: FleetScenario, options: frozenset[str]) -> list[Deployment]:
    """One for each of the scenario's units, in the order in which a state lists them."""
    return [entry for entry in scenario.deploy if entry.units and entry.applies(options)]


def placing(entry: Deployment, chart: Geography) -> Placing:
    hexes = [hex for word in entry.hexes for hex in chart.block(word)]
    hex = chart.named(entry.at) or chart.middle_of(hexes or chart.in_zone(entry.zone))
    area = entry.within, entry.zone, entry.group, frozenset(hexes), entry.hexes
    due = None
    if entry.turn > 1:
        due = Due(REINFORCEMENT, entry.turn, *area, entry.roll, entry.ordinal if entry.roll else 0)
    elif entry.has_area:
        due = Due(FREE, 0, *area)
    return Placing(entry.side, entry.nation, entry.units[0], hex, entry.carrier, due)


def held_back(units: Sequence[Unit], placings: Sequence[Placing]) -> dict[str, Due]:
    return {unit.id: at.due for unit, at in zip(units, placings, strict=True) if at.due}


def off_the_map(units: Iterable[Unit], due: Mapping[str, Due]) -> dict[str, Unit]:
    """The units by name, with those that are yet to come marked so."""
    return {unit.id: replace(unit, gone=UNPLACED) if unit.id in due else unit for unit in units}


def bases_of(scenario: FleetScenario, chart: Geography) -> dict[Hex, Base]:
    holders = scenario.rules.bases
    return {b.hex: b._replace(nation=holders.get(b.name, b.nation)) for b in chart.bases}


def starting_groups(units: Iterable[Unit], entries: Iterable[Deployment]) -> list[tuple[str, ...]]:
    """Deployments marked `group` in the same hex make one group."""
    stacks: dict[tuple[str, Hex], list[Unit]] = {}
    for unit, entry in zip(units, entries, strict=False):
        if entry.group and unit.kind == SURFACE and not unit.gone:
            stacks.setdefault((unit.side, unit.hex), []).append(unit)
    return [ids(ships) for ships in stacks.values()]


def boxes_of(row: Row, kinds: Iterable[str]) -> dict[str, int]:
    counts = {box: row.get(box.lower().replace(" ", "_")) for box in kinds}
    return {box: int(count) for box, count in counts.items() if count and count != "0"}


def charts_of(tables: Components) -> dict[str, Any]:
    """The fields of a `Theatre` that are read from tables of the same name in both games."""
    return {
        "results": ResultsTable(rows(tables, "combat")),
        "air_table": AirTable(rows(tables, "air_combat")),
        "cap_chart": {int(row["range"]): row for row in rows(tables, "cap")},
        "eligibility": {row["type"]: row for row in rows(tables, "missions")},
    }


def deploy(
    placings: Iterable[Placing],
    tables: Components,
    kinds: Mapping[str, Kind],
    worths: Mapping[str, int],
    boxes: Sequence[str],
) -> Iterator[Unit]:
    table: dict[str, list[Row]] = {}
    for row in rows(tables, "units"):
        table.setdefault(row["name"].casefold(), []).append(row)
    rosters = {(row["nation"], row["name"]): row for row in rows(tables, "rosters")}
    placed = [(at, _row(table, at)) for at in placings]
    copies, seen = Tally(row["name"] for _, row in placed), Tally[str]()
    for at, row in placed:
        name, kind = row["name"], kinds.get(row["type"], SURFACE)
        seen[name] += 1
        roster = rosters.get((row["nation"], name), {})
        worth = 10 * worths.get(row["type"], 6) + int(row["defense"] or 0)
        yield Unit(
            id=name if copies[name] == 1 else f"{name}-{seen[name]}",
            side=at.side,
            counter=Counter(
                row["nation"], name, row["type"], kind, row, boxes_of(roster, boxes), roster, worth
            ),
            hex=at.hex,
            carrier=at.carrier if kind == AIR else "",
            base=at.hex if kind == AIR and not at.carrier else 0,
        )


def _row(table: Mapping[str, list[Row]], at: Placing) -> Row:
    namesakes = table.get(at.entry.casefold().partition(" ")[0], ())
    found = counters_named(namesakes, at.nation, at.entry)
    if len(found) != 1:
        counters = [row for same in table.values() for row in same]
        raise Refused(f"in the deployments, {why_not_one(counters, at.nation, at.entry)}")
    return found[0]
