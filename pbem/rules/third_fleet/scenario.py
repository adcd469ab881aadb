"""The scenario file: map, set-up, special rules and victory terms."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pbem.core import scenarios
from pbem.core.components import Components
from pbem.core.game import Outline
from pbem.rules.fleet.scenario import Table

ALLIED, SOVIET = "allied", "soviet"
MAPS = ("pacific", "caribbean", "atlantic")

Side = Literal["allied", "soviet"]


class Deployment(Table, frozen=True):
    side: Side
    nation: str
    at: str  # a hex, a base or, for aircraft, a carrier
    units: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]
    group: bool = False  # its ships start as a group, stacked in this order


class SpecialRules(Table, frozen=True):
    weather: bool | None = None  # by default, in advanced games outside the Caribbean
    neutral: tuple[str, ...] = ()  # nations whose bases are out of the war
    open_airfields: tuple[str, ...] = ()  # nations that may use any friendly airfield
    cruise_missiles: Annotated[int, Meta(ge=0, le=20)] | None = None  # attacks for each unit


class Objective(Table, frozen=True):
    side: Side
    units: tuple[str, ...]  # names or types
    primary: tuple[str, ...]  # hexes or bases
    secondary: tuple[str, ...] = ()


class Award(Table, frozen=True):
    """Points for sinking units, or for each level of damage left on a base."""

    side: Side
    points: int
    units: tuple[str, ...] = ()  # names or types
    bases: tuple[str, ...] = ()


class Victory(Table, frozen=True):
    standard: bool = True  # the awards of 14.0, for units that no award here names
    awards: tuple[Award, ...] = ()
    handicap: int = 0  # the lead that the Allies need for a draw
    decisive: Annotated[int, Meta(ge=1)] = 20  # the margin of a decisive victory


class Scenario(Table, frozen=True):
    game: str
    title: str
    map: Literal["pacific", "caribbean", "atlantic"]
    turns: Annotated[int, Meta(ge=1, le=360)]
    deploy: Annotated[tuple[Deployment, ...], Meta(min_length=1, max_length=500)]
    aim: str = ""  # the victory terms in a sentence
    soviet_name: str = "Soviet"
    options: tuple[str, ...] = ()  # always in use
    rules: SpecialRules = SpecialRules()
    objectives: tuple[Objective, ...] = ()
    victory: Victory = Victory()

    @property
    def sides(self) -> dict[str, str]:
        return {ALLIED: "Allied", SOVIET: self.soviet_name}


@lru_cache(maxsize=16)
def read_scenario(text: str) -> Scenario:
    return scenarios.read_scenario(text, Scenario)


def outline(text: str) -> Outline:
    scenario = read_scenario(text)
    return Outline(scenario.title, scenario.sides)


def own_tables(tables: Components, text: str) -> Components:
    """A game pins only the tables of its own map."""
    others = tuple(f"{map}-" for map in MAPS if map != read_scenario(text).map)
    return {name: table for name, table in tables.items() if not name.startswith(others)}
