"""What a scenario file must get right, so that a slip never drops a rule silently."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from pbem.core.errors import Refused
from pbem.core.hexes import label
from pbem.rules.fleet.scenario import check_known
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.scenario import Scenario
from pbem.rules.sixth_fleet.state import Mediterranean


def check_names(scenario: Scenario, theatre: Mediterranean, units: Sequence[Unit]) -> None:
    rules, awards, chart = scenario.rules, scenario.victory.awards, theatre.map
    bases, zones = {base.name for base in chart.bases}, chart.zone_names
    nations = {base.nation for base in chart.bases} | {unit.nation for unit in units}
    counters, types = {unit.counter.name for unit in units}, {unit.type for unit in units}
    ports = (*rules.open_ports.values(), *rules.closed_ports.values(), *rules.airfields.values())
    check_known("ports or airfields", chain(*ports), bases | nations)
    check_known("bases", rules.bases, bases)
    check_known("bases", rules.bases.values(), nations)
    check_known("barred_zones", rules.barred_zones, zones)
    check_known("rules", (*rules.no_ssm, *rules.cruise, *rules.airfields), counters)
    check_known(
        "home_only", rules.home_only, counters | {f"{u.counter.name} {u.type}" for u in units}
    )
    for passage in rules.passages:
        check_known("passages", [passage.unit], {unit.id for unit in units})
        check_known("passages", [passage.zone, passage.never], zones)
    hexes = {label(hex) for hex in chart.terrain}
    for exit in scenario.exits:
        check_known("exits", exit.hexes, hexes)
        check_known("exits", exit.types, types)
    for award in awards:
        check_known("awards", award.units, bases if award.when == "raided" else counters | types)
        check_known("awards", [award.exit], [exit.name for exit in scenario.exits])
        check_known("awards", [award.zone], zones)
        check_known("awards", award.hexes, hexes)
        needed = {
            "exited": award.exit,
            "stationed": award.zone or award.hexes,
            "raided": award.units,
        }
        if not needed.get(award.when, True):
            raise Refused(
                f"an award for `{award.when}` needs its exit, its zone or hexes, or its bases"
            )


def check_decks(units: list[Unit]) -> None:
    """14.1."""
    ships = {unit.id: unit for unit in units}
    for id, count in Counter(plane.carrier for plane in units if plane.carrier).items():
        ship = ships.get(id)
        for plane in (plane for plane in units if plane.carrier == id):
            if (
                not ship
                or ship.type not in ("CV", "AA")
                or (plane.hex, plane.gone) != (ship.hex, ship.gone)
            ):
                raise Refused(f"the scenario puts {plane.id} on {id}, no carrier in its hex")
        if ship and ship.type == "CV" and count > (most := ship.printed("capacity")):
            raise Refused(f"the scenario puts {count} units on {id}, which holds {most}")
