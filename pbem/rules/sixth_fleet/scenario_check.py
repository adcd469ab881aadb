"""What a Sixth Fleet scenario must get right before a game of it is made."""

from itertools import chain

from pbem.core.events import GameCreated
from pbem.rules.fleet.scenario_check import Inspection
from pbem.rules.fleet.state import FREE, Due
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.groups import SMALLEST
from pbem.rules.sixth_fleet.options import check_options
from pbem.rules.sixth_fleet.scenario import Scenario, read_scenario
from pbem.rules.sixth_fleet.setup import ROTA, start
from pbem.rules.sixth_fleet.state import State, nationality, stacked_types


def check(created: GameCreated) -> None:
    scenario, mistakes = read_scenario(created.scenario_text, created.components)
    state = start(created)
    counters = [unit.counter for unit in state.units.values()]
    words = {word for c in counters for word in (c.name, c.type, f"{c.name} {c.type}")}
    found = Inspection(state, mistakes, words)
    found.shared_terms(stacked_types(state))
    _check_parts(found, scenario)
    _check_rules(found, scenario)
    _check_task_forces(found, state)
    if state.uses("b52") and ROTA in state.theatre.barred:
        found.mistakes.add(0, "the option b52 needs Rota, which this scenario bars")
    for unit in found.units:
        if unit.base and state.due.get(unit.id) == Due(FREE):
            found.note(unit, f"the cards give {unit.id} a free set-up, which only vessels have")
        if unit.carrier in state.units:
            _check_deck(found, unit, state.units[unit.carrier])
    found.options(lambda: check_options(created.options, scenario))
    found.mistakes.refuse()


def _check_parts(found: Inspection, scenario: Scenario) -> None:
    said, terms = scenario.lines, scenario.victory
    if scenario.advanced and "victory" in said:
        cause = "an advanced scenario is won by rule 22.6, so it takes no [victory]"
        found.mistakes.add(said["victory"], cause)
    deployed = scenario.deploy or found.mistakes.found
    if "advanced" not in said and not ("victory" in said and deployed):
        found.mistakes.add(0, "a scenario needs `deploy` and [victory], or else [advanced]")
    if "standard" in terms.lines and terms.standard:
        found.mistakes.add(terms.line("standard"), "Sixth Fleet has no standard awards")


def _check_rules(found: Inspection, scenario: Scenario) -> None:
    rules, zones = scenario.rules, found.state.map.zone_names
    for key, ports in (("open_ports", rules.open_ports), ("closed_ports", rules.closed_ports)):
        found.known(rules, key, chain(*ports.values()), found.bases | found.nations)
    found.known(rules, "barred_zones", rules.barred_zones, zones)
    found.known(rules, "no_ssm", rules.no_ssm, {u.counter.name for u in found.state.units.values()})
    found.known(rules, "home_only", rules.home_only, found.counters)
    for passage in rules.passages:
        found.known(passage, "unit", [passage.unit], found.state.units)
        found.known(passage, "zone", [passage.zone, passage.never], zones)


def _check_task_forces(found: Inspection, state: State) -> None:
    """6.2: they have four ships of one nationality, and form only in their own phase."""
    for ships in map(state.living, state.groups.values()):
        if len(ships) < SMALLEST or len({nationality(ship.nation) for ship in ships}) > 1:
            found.note(ships[0], "a Task Force needs four ships, of one nationality", "group")
    for unit in found.units:
        if unit.id in state.due and state.due[unit.id].group:
            cause = "ships placed in play form a Task Force in its phase; leave out `group`"
            found.note(unit, cause, "group")


def _check_deck(found: Inspection, plane: Unit, ship: Unit) -> None:
    """14.1: aircraft start on a carrier in their hex that has room for them."""
    count = sum(unit.carrier == ship.id for unit in found.units)
    if ship.type not in ("CV", "AA") or (plane.hex, plane.gone) != (ship.hex, ship.gone):
        found.note(plane, f"{plane.id} is on {ship.id}, no carrier in its hex")
    elif ship.type == "CV" and count > (most := ship.printed("capacity")):
        found.note(plane, f"there are {count} units on {ship.id}, which holds {most}")
