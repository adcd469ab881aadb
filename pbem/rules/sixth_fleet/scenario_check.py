"""What a Sixth Fleet scenario must get right before a game of it is made."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.core.hexes import label
from pbem.rules.fleet.scenario_check import check_known, check_place, check_size, check_stacks
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.options import check_options
from pbem.rules.sixth_fleet.scenario import NO_TERMS, Scenario, read_scenario
from pbem.rules.sixth_fleet.setup import ROTA, start
from pbem.rules.sixth_fleet.state import FREE, Due, Mediterranean, stacked_types


def check(created: GameCreated) -> None:
    scenario = read_scenario(created.scenario_text)
    if scenario.advanced and scenario.victory is not NO_TERMS:
        raise Refused("an advanced scenario is won by rule 22.6, so it takes no [victory]")
    if not scenario.advanced and (scenario.victory is NO_TERMS or not scenario.deploy):
        raise Refused("a scenario needs `deploy` and [victory], or else [advanced]")
    check_size(entry.units for entry in scenario.deploy)
    check_options(created.options, scenario)
    state = start(created)
    if state.uses("b52") and ROTA in state.theatre.barred:
        raise Refused("the option b52 needs Rota, which this scenario bars")
    units = [unit for unit in state.units.values() if not unit.gone or unit.id in state.due]
    for unit in units:
        if unit.base and state.due.get(unit.id) == Due(FREE):
            raise Refused(f"the deployments give {unit.id} a free set-up, which only vessels have")
        check_place(unit, state.theatre)
    check_stacks(state.living(state.units), stacked_types(state))
    _check_decks(units)
    _check_names(scenario, state.theatre, list(state.units.values()))


def _check_names(scenario: Scenario, theatre: Mediterranean, units: Sequence[Unit]) -> None:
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


def _check_decks(units: list[Unit]) -> None:
    """14.1: aircraft start on a carrier in their hex that has room for them."""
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
