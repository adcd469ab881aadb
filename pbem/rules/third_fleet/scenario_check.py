"""What a 3rd Fleet scenario must get right before a game of it is made."""

from pbem.core.components import rows
from pbem.core.events import GameCreated
from pbem.core.hexes import label
from pbem.rules.fleet.scenario_check import Inspection
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.groups import title_of
from pbem.rules.third_fleet.options import OPTIONS, check_options
from pbem.rules.third_fleet.scenario import read_scenario
from pbem.rules.third_fleet.setup import start
from pbem.rules.third_fleet.sites import FIELD_LIMIT, serves
from pbem.rules.third_fleet.state import AIRFIELD, STRIKERS, State, stacked_types


def check(created: GameCreated) -> None:
    scenario, mistakes = read_scenario(created.scenario_text, created.components)
    state, counters = start(created), rows(created.components, "units")
    words = {word for c in counters for word in (c["name"], c["type"], f"{c['name']} {c['type']}")}
    found = Inspection(state, mistakes, words)
    found.nations |= {row["nation"] for row in counters}
    found.shared_terms(stacked_types(state))
    found.known(scenario.rules, "neutral", scenario.rules.neutral, found.nations)
    for entry in (*scenario.deploy, *scenario.victory.awards):
        found.known(entry, "option", [entry.option, entry.unless], OPTIONS)
    if not (scenario.deploy or mistakes.found):
        found.mistakes.add(0, "it needs units, under `deploy`")
    planes = [unit for unit in found.units if unit.kind == AIR]
    for plane in planes:
        if cause := _homeless(state, plane, planes):
            found.note(plane, cause)
    for ships in map(state.living, state.groups.values()):
        if not title_of(ships):
            found.note(ships[0], f"the group in {label(ships[0].hex)} needs two combat ships")
    found.options(lambda: check_options(created.options, scenario))
    found.mistakes.refuse()


def _homeless(state: State, plane: Unit, planes: list[Unit]) -> str:
    """An aircraft starts at an airfield or on a ship that can hold it (6.0, 13.0, 20.1)."""
    mates = [unit for unit in planes if (unit.carrier, unit.base) == (plane.carrier, plane.base)]
    name, deck = plane.counter.name, state.units.get(plane.carrier)
    if not deck and plane.base not in state.bases:
        return ""  # which is noted already
    if not deck and not serves(state, plane.side, plane.base, AIRFIELD):
        return f"{plane.id} is where its side has no airfield"
    if not deck and sum(unit.type in STRIKERS and not unit.gone for unit in mates) > FIELD_LIMIT:
        return f"there are more than four INT, ATK or BMB at {state.home(plane)}"
    lone_harrier = (name, len(mates)) == ("AV-8", 1)
    if deck and deck.type != "CV" and not (deck.counter.has("flight-deck") and lone_harrier):
        return f"{plane.id} is on {deck.id}, which cannot carry it"
    if plane.type == "AR" and bool(deck) != (name == "KA-6"):
        return f"{plane.id} is misplaced: only the KA-6 is a carrier's tanker"
    return ""
