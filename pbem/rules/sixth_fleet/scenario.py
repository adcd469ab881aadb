"""The scenario file: set-up, special rules and victory terms."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from pbem.core.game import Outline
from pbem.rules.fleet.scenario import HexNumber, Table, read_file

US, SOVIET = "us", "soviet"

Side = Literal["us", "soviet"]
AttackKind = Literal["torpedo", "ssm", "bomb", "asw", "gunnery"]
MissionKind = Literal["interception", "reconnaissance", "coordination", "mining"]


class Deployment(Table, frozen=True):
    side: Side
    nation: str
    hex: HexNumber
    units: tuple[str, ...]  # a name, followed by its type if two counters share the name
    carrier: str = ""


class Exit(Table, frozen=True):
    """Ships that enter these hexes leave play."""

    name: str
    side: Side
    hexes: tuple[HexNumber, ...]
    types: tuple[str, ...] = ()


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


class Award(Table, frozen=True):
    """Points for a unit. Of a side's awards, only the first that fits a unit counts."""

    side: Side
    points: int
    when: Literal["sunk", "damaged", "exited"]
    units: tuple[str, ...] = ()  # names or types; none: any enemy vessel, or any own that exits
    exit: str = ""


class Level(Table, frozen=True):
    result: str
    winner: Side | None = None
    least: int | None = None


class Victory(Table, frozen=True):
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]  # the first that the score reaches
    score: Literal["us", "soviet", "margin"] = "margin"  # margin: US points less Soviet
    awards: tuple[Award, ...] = ()
    last_afloat: Literal["surface", "submarine"] | None = None  # sinking them all wins at once


class Scenario(Table, frozen=True):
    game: str
    title: str
    turns: Annotated[int, Meta(ge=1, le=360)]
    deploy: Annotated[tuple[Deployment, ...], Meta(max_length=500)]
    victory: Victory
    aim: str = ""  # the victory terms in a sentence
    soviet_name: str = "Soviet"
    rules: SpecialRules = SpecialRules()
    exits: tuple[Exit, ...] = ()

    @property
    def sides(self) -> dict[str, str]:
        return {US: "US", SOVIET: self.soviet_name}


@lru_cache(maxsize=16)
def read_scenario(text: str) -> Scenario:
    return read_file(text, Scenario)


def outline(text: str) -> Outline:
    scenario = read_scenario(text)
    return Outline(scenario.title, scenario.sides)
