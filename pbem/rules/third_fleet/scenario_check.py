"""What a 3rd Fleet scenario must get right before a game of it is made."""

from pbem.core.components import Row, rows
from pbem.core.errors import Refused
from pbem.core.events import GameCreated
from pbem.core.hexes import label
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.scenario_check import check_known, check_place, check_size, check_stacks
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.groups import title_of
from pbem.rules.third_fleet.options import check_options
from pbem.rules.third_fleet.scenario import Scenario, read_scenario
from pbem.rules.third_fleet.setup import start
from pbem.rules.third_fleet.sites import FIELD_LIMIT, serves
from pbem.rules.third_fleet.state import AIRFIELD, STRIKERS, State, stacked_types


def check(created: GameCreated) -> None:
    scenario = read_scenario(created.scenario_text)
    check_size(entry.units for entry in scenario.deploy)
    check_options(created.options, scenario)
    state = start(created)
    for unit in state.units.values():
        check_place(unit, state.theatre)
    for plane in (unit for unit in state.units.values() if unit.kind == AIR):
        _check_home(state, plane)
    _check_names(scenario, rows(created.components, "units"), state.map.bases)
    check_stacks(state.units.values(), stacked_types(state))
    for hex in (hex for goals in state.theatre.goals.values() for hex in goals):
        if not state.map.is_water(hex):
            raise Refused(f"the scenario's objective {label(hex)} is not water")
    for ships in map(state.living, state.groups.values()):
        if not title_of(ships):
            raise Refused(f"the scenario's group in {label(ships[0].hex)} needs two combat ships")


def _check_names(scenario: Scenario, counters: list[Row], bases: list[Base]) -> None:
    kinds = {row[column] for row in counters for column in ("name", "type")}
    nations = {row["nation"] for row in counters} | {base.nation for base in bases}
    check_known("rules", (*scenario.rules.neutral, *scenario.rules.open_airfields), nations)
    for objective in scenario.objectives:
        check_known("objectives", objective.units, kinds)
    for award in scenario.victory.awards:
        check_known("awards", award.units, kinds)
        check_known("awards", award.bases, {base.name for base in bases})


def _check_home(state: State, plane: Unit) -> None:
    """An aircraft starts at an airfield or on a ship that can hold it (6.0, 13.0, 20.1)."""
    mates = [unit for unit in state.find(plane.side, AIR) if state.home(unit) == state.home(plane)]
    name, deck = plane.counter.name, state.units.get(plane.carrier)
    if not deck and not serves(state, plane.side, plane.base, AIRFIELD):
        raise Refused(f"the scenario puts {plane.id} where its side has no airfield")
    if not deck and sum(unit.type in STRIKERS for unit in mates) > FIELD_LIMIT:
        raise Refused(f"the scenario puts more than four INT, ATK or BMB at {state.home(plane)}")
    lone_harrier = (name, len(mates)) == ("AV-8", 1)
    if deck and deck.type != "CV" and not (deck.counter.has("flight-deck") and lone_harrier):
        raise Refused(f"the scenario puts {plane.id} on {deck.id}, which cannot carry it")
    if plane.type == "AR" and bool(deck) != (name == "KA-6"):
        raise Refused(f"the scenario misplaces {plane.id}: only the KA-6 is a carrier's tanker")
