"""The position in a game of Sixth Fleet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pbem.core.components import Row
from pbem.core.hexes import Hex
from pbem.rules.fleet.charts import AirTable, ResultsTable
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.state import FleetState, Theatre
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.scenario import Scenario, SpecialRules

COMBAT_SHIPS = frozenset({"CV", "CG", "DD", "FF", "BB", "PC"})  # 6.0


@dataclass(frozen=True)
class Mediterranean(Theatre):
    scenario: Scenario
    results: ResultsTable
    air_table: AirTable
    cap_chart: Mapping[int, Row]  # by range
    eligibility: Mapping[str, Row]  # by type of air unit
    nations: Mapping[str, str]  # nation to the side that plays it
    barred: frozenset[Hex]


class Mission(NamedTuple):
    kind: str
    zone: str
    origin: str  # the zone that it came from
    done: bool = False  # in a Return to Base box


class State(FleetState):
    theatre: Mediterranean
    missions: dict[str, Mission] = {}
    patrols: dict[str, bool] = {}  # units on CAP; False once turned back
    last_cap: dict[str, tuple[str, ...]] = {}
    helicopters: str = ""
    segment: int = 0
    first: str = ""  # who has the initiative in this segment
    movers: list[str] = []  # who has yet to finish in it
    moving: str = ""  # the kind of unit that the first of them has named
    named: set[tuple[str, str]] = set()  # side and kind, this turn
    replenished: set[str] = set()
    hunted: set[str] = set()  # submarines attacked by ships in this segment
    armed: set[str] = set()  # carriers and bases that have paid for this segment's strikes

    @property
    def rules(self) -> SpecialRules:
        return self.theatre.scenario.rules

    @property
    def dark(self) -> bool:
        return self.time == "Night" and not self.rules.no_night_effects

    def zone(self, hex: Hex) -> str:
        return self.theatre.map.zone[hex]

    def owner(self, base: Base) -> str | None:
        return self.theatre.nations.get(base.nation)

    def home(self, plane: Unit) -> str:
        """The name of its carrier or base."""
        return plane.carrier or self.theatre.bases[plane.base].name


def nationality(nation: str) -> str:
    """The errata to 4.3 make the US and the UK one nationality."""
    return "US" if nation == "UK" else nation
