"""The position in a game of Sixth Fleet."""

from dataclasses import dataclass

from pbem.core.hexes import Hex
from pbem.rules.fleet.state import FleetState, Theatre
from pbem.rules.sixth_fleet.scenario import Scenario, SpecialRules

COMBAT_SHIPS = frozenset({"CV", "CG", "DD", "FF", "BB", "PC"})  # 6.0


@dataclass(frozen=True)
class Mediterranean(Theatre):
    scenario: Scenario
    barred: frozenset[Hex]

    die = range(1, 7)


class State(FleetState):
    theatre: Mediterranean
    helicopters: str = ""
    first: str = ""  # who has the initiative in this segment
    movers: list[str] = []  # who has yet to finish in it
    armed: set[str] = set()  # carriers and bases that have paid for this segment's strikes

    @property
    def rules(self) -> SpecialRules:
        return self.theatre.scenario.rules

    @property
    def dark(self) -> bool:
        return self.time == "Night" and not self.rules.no_night_effects


def nationality(nation: str) -> str:
    """The errata to 4.3 make the US and the UK one nationality."""
    return "US" if nation == "UK" else nation
