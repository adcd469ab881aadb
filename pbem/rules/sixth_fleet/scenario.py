"""The scenario file: set-up, special rules and victory terms."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pbem.core import scenarios
from pbem.core.game import Outline
from pbem.rules.fleet.scenario import HexNumber, Table

US, SOVIET = "us", "soviet"

Side = Literal["us", "soviet"]
AttackKind = Literal["torpedo", "ssm", "bomb", "asw", "gunnery"]
MissionKind = Literal["interception", "reconnaissance", "coordination", "mining"]


class Switched(Table, frozen=True, kw_only=True):
    """An entry that counts only with one option, or only without one."""

    option: str = ""
    unless: str = ""

    def applies(self, options: frozenset[str]) -> bool:
        return (not self.option or self.option in options) and self.unless not in options


class Deployment(Switched, frozen=True):
    side: Side
    nation: str
    hex: HexNumber
    units: tuple[str, ...]  # a name, followed by its type if two counters share the name
    carrier: str = ""


class Exit(Table, frozen=True):
    """Ships that enter these hexes leave play."""

    name: str
    side: Side
    hexes: Annotated[tuple[HexNumber, ...], Meta(min_length=1)]
    types: tuple[str, ...] = ()


class OrderedPassage(Switched, frozen=True):
    """A ship that must enter a zone by a turn, and may then never enter another."""

    unit: str
    zone: str
    turn: int
    never: str = ""


class SpecialRules(Table, frozen=True):
    no_attacks: tuple[AttackKind, ...] = ()
    no_ssm: tuple[str, ...] = ()  # counters that may not use their SSM value
    no_missions: tuple[MissionKind, ...] = ()
    no_base_attacks: bool = False
    no_night_effects: bool = False
    base_close_aa: int | None = None
    barred_zones: tuple[str, ...] = ()
    submarines_enter_bases: bool = True
    torpedo_in_bases: bool = False
    mine_markers: int | None = None
    bases: dict[str, str] = {}  # a base's name to the nation that holds it here
    open_ports: dict[Side, tuple[str, ...]] = {}  # bases or nations: ships stop only in these
    closed_ports: dict[Side, tuple[str, ...]] = {}  # ... or in any but these
    airfields: dict[str, tuple[str, ...]] = {}  # more bases or nations, for an air unit by name
    home_only: tuple[str, ...] = ()  # air units that activate only from where they start
    always_detected: dict[Side, tuple[Literal["surface", "submarine"], ...]] = {}
    cruise: dict[str, Annotated[int, Meta(ge=0, le=99)]] = {}  # shots, by vessel
    passages: tuple[OrderedPassage, ...] = ()


class Award(Switched, frozen=True):
    """Points for a unit. Of a side's awards, only the first that fits a unit counts."""

    side: Side
    points: int  # below zero, what the side's own loss costs it
    when: Literal["sunk", "damaged", "exited", "stationed", "raided"]
    units: tuple[str, ...] = ()  # names or types; none: any enemy vessel, or any own that exits
    exit: str = ""
    until: int = 0  # the last turn on which it pays
    zone: str = ""  # for `stationed`, at the end of the game
    hexes: tuple[HexNumber, ...] = ()
    round: int = 0  # for `raided`: how often all the bases named must have been hit before


class Level(Table, frozen=True):
    result: str
    winner: Side | None = None
    least: int | None = None


class Victory(Table, frozen=True):
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]  # the first that the score reaches
    score: Literal["us", "soviet", "margin"] = "margin"  # margin: US points less Soviet
    awards: tuple[Award, ...] = ()
    last_afloat: Literal["surface", "submarine"] | None = None  # sinking them all wins at once


Divisor = Annotated[int, Meta(ge=1, le=100)]


class Advanced(Table, frozen=True):
    """A scenario that has this table is played by the advanced rules (22.0)."""

    column: Annotated[int, Meta(ge=9, le=14)]  # of the Neutrality Table and the hex chart
    cards: bool = True  # whether the deployment cards are used
    begin: Divisor = 5  # what a hex's points are divided by at Negotiations Begin (ruling R1)
    us_progress: Divisor = 3
    soviet_progress: Divisor = 2


NO_TERMS = Victory((Level("Draw"),))


class Scenario(Table, frozen=True):
    game: str
    title: str
    turns: Annotated[int, Meta(ge=1, le=360)]
    deploy: Annotated[tuple[Deployment, ...], Meta(max_length=500)] = ()
    victory: Victory = NO_TERMS
    advanced: Advanced | None = None
    options: tuple[str, ...] = ()  # always in force
    aim: str = ""  # the victory terms in a sentence
    soviet_name: str = "Soviet"
    rules: SpecialRules = SpecialRules()
    exits: tuple[Exit, ...] = ()

    @property
    def sides(self) -> dict[str, str]:
        return {US: "US", SOVIET: self.soviet_name}


@lru_cache(maxsize=16)
def read_scenario(text: str) -> Scenario:
    return scenarios.read_scenario(text, Scenario)


def outline(text: str) -> Outline:
    scenario = read_scenario(text)
    return Outline(scenario.title, scenario.sides)
