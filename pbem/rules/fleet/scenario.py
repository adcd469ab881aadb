"""What every scenario file has, and the counters that it deploys."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from pbem.core.components import Components, Row, rows
from pbem.core.errors import Refused, did_you_mean
from pbem.core.hexes import Hex
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.units import AIR, SURFACE, Counter, Kind, Unit

HexNumber = Annotated[str, Meta(pattern=r"^[0-9]{4}$")]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Placing(NamedTuple):
    side: str
    nation: str
    entry: str  # a name, followed by its type if two counters share the name
    hex: Hex
    carrier: str = ""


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
    table: dict[tuple[str, str], list[Row]] = {}
    for row in rows(tables, "units"):
        table.setdefault((row["nation"], row["name"].casefold()), []).append(row)
    rosters = {(row["nation"], row["name"]): row for row in rows(tables, "rosters")}
    placed = [(at, _row(table, at)) for at in placings]
    copies, seen = Tally(row["name"] for _, row in placed), Tally[str]()
    for at, row in placed:
        name, kind = row["name"], kinds.get(row["type"], SURFACE)
        seen[name] += 1
        roster = rosters.get((at.nation, name), {})
        worth = 10 * worths.get(row["type"], 6) + int(row["defense"] or 0)
        yield Unit(
            id=name if copies[name] == 1 else f"{name}-{seen[name]}",
            side=at.side,
            counter=Counter(
                at.nation, name, row["type"], kind, row, boxes_of(roster, boxes), roster, worth
            ),
            hex=at.hex,
            carrier=at.carrier if kind == AIR else "",
            base=at.hex if kind == AIR and not at.carrier else 0,
        )


def _row(table: Mapping[tuple[str, str], list[Row]], at: Placing) -> Row:
    entry = at.entry
    name, _, type = entry.casefold().partition(" ")
    found = [r for r in table.get((at.nation, name), ()) if type in ("", r["type"].casefold())]
    if not found:
        known = [same[0]["name"] for (nation, _), same in table.items() if nation == at.nation]
        fix = did_you_mean(name, known, "see the units table")
        raise Refused(f"the scenario deploys {at.nation} {entry!r}, which has no counter; {fix}")
    if len(found) > 1:
        raise Refused(f"the scenario's {entry!r} needs a type, as in '{entry} {found[0]['type']}'")
    return found[0]
