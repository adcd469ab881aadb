"""What a Sixth Fleet scenario can say beyond the language that both Fleet games share."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pbem.core.components import Components
from pbem.core.game import Outline
from pbem.core.scenarios import Mistakes, Name, Section
from pbem.rules.fleet import scenario_reading
from pbem.rules.fleet.geography import Geography, geography
from pbem.rules.fleet.kinds import MissionKind
from pbem.rules.fleet.scenario import FleetRules, FleetScenario, Side, Switched

US, SOVIET = "us", "soviet"
SYNONYMS = {"allied": US, "air-range": "long-range"}  # 3rd Fleet's words for the same things


class OrderedPassage(Switched, frozen=True):
    """A ship that must enter a zone by a turn, and may then never enter another."""

    unit: Name
    zone: Name
    turn: int
    never: Name = ""


class SpecialRules(FleetRules, frozen=True):
    no_attacks: tuple[Literal["torpedo", "ssm", "bomb", "asw", "gunnery"], ...] = ()
    no_ssm: tuple[Name, ...] = ()  # counters that may not use their SSM value
    no_missions: tuple[MissionKind, ...] = ()
    no_base_attacks: bool = False
    no_night_effects: bool = False
    base_close_aa: int | None = None
    barred_zones: tuple[Name, ...] = ()
    submarines_enter_bases: bool = True
    torpedo_in_bases: bool = False
    mine_markers: int | None = None
    open_ports: dict[Side, tuple[Name, ...]] = {}  # bases or nations: ships stop only in these
    closed_ports: dict[Side, tuple[Name, ...]] = {}  # ... or in any but these
    home_only: tuple[Name, ...] = ()  # air units that activate only from where they start
    always_detected: dict[Side, tuple[Literal["surface", "submarine"], ...]] = {}
    passages: tuple[OrderedPassage, ...] = ()


Divisor = Annotated[int, Meta(ge=1, le=100)]


class Advanced(Section, frozen=True):
    """A scenario that has this table is played by the advanced rules (22.0)."""

    column: Annotated[int, Meta(ge=9, le=14)]  # of the Neutrality Table and the hex chart
    cards: bool = True  # whether the deployment cards are used
    begin: Divisor = 5  # what a hex's points are divided by at Negotiations Begin (ruling R1)
    us_progress: Divisor = 3
    soviet_progress: Divisor = 2


class Scenario(FleetScenario, frozen=True, kw_only=True):
    map: Literal["mediterranean"] = "mediterranean"
    rules: SpecialRules = SpecialRules()
    advanced: Advanced | None = None


def chart_of(tables: Components) -> Geography:
    return geography(tables["hexes"], tables["bases"], tables["zones"])


def read_scenario(text: str, tables: Components) -> tuple[Scenario, Mistakes]:
    return _read(text, tables["units"], chart_of(tables))


@lru_cache(maxsize=16)
def _read(text: str, units: str, chart: Geography) -> tuple[Scenario, Mistakes]:
    return scenario_reading.read(text, Scenario, SYNONYMS, units, chart)


def outline(text: str) -> Outline:
    return scenario_reading.outline(text, {US: "US"})
