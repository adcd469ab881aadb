"""The scenario language that both Fleet games share. Each adds a few keys of its own."""

from typing import Annotated, Literal

from msgspec import Meta, field

from pbem.core.scenarios import Name, Option, Section

Side = Literal["us", "allied", "soviet"]
"""A game takes either word for its first side, and keeps its own."""

Turn = Annotated[int, Meta(ge=0, le=360)]
Shots = Annotated[int, Meta(ge=0, le=99)]
Occasion = Literal["sunk", "damaged", "reached", "stationed", "raided"]

UNTITLED = "Untitled scenario"
SYNONYMS = {"destroyed": "sunk", "exited": "reached", "unloaded": "reached"}


class Switched(Section, frozen=True, kw_only=True):
    """An entry that counts only with one option, or only without one."""

    option: Option = ""
    unless: Option = ""

    def applies(self, options: frozenset[str]) -> bool:
        return (not self.option or self.option in options) and self.unless not in options


class Deployment(Switched, frozen=True):
    side: Side
    units: tuple[Name, ...]  # a name, then its type if two counters share the name, then x2
    nation: Name = ""
    at: Name = ""  # a hex, a base, or another unit
    carrier: Name = ""
    within: Annotated[int, Meta(ge=0, le=99)] = 0  # its player may place it so far from `at`
    zone: Name = ""  # ... or anywhere in this zone
    hexes: Annotated[tuple[Name, ...], Meta(max_length=50)] = ()  # ... or these, as 1210-1415
    turn: Turn = 0  # when it arrives
    roll: Annotated[tuple[int, ...], Meta(max_length=10)] = ()  # ... on these faces, from then on
    group: bool = False  # its ships start as a group, stacked in this order

    aliases = {"hex": "at"}

    @property
    def has_area(self) -> bool:
        return bool(self.within or self.zone or self.hexes)


class Objective(Section, frozen=True):
    """Hexes that a side's ships are to reach."""

    side: Side
    primary: Annotated[tuple[Name, ...], Meta(min_length=1)]  # hexes or bases
    secondary: tuple[Name, ...] = ()
    units: tuple[Name, ...] = ()  # names or types; with none, any ship
    name: str = ""
    unload: bool = False  # in 3rd Fleet, its ships score by unloading even in the basic game

    aliases = {"hexes": "primary", "types": "units"}

    @property
    def hexes(self) -> tuple[str, ...]:
        return (*self.primary, *self.secondary)


class Award(Switched, frozen=True):
    """Points for a unit or a base. Of a side's awards, only the first that fits counts."""

    side: Side
    points: int  # below zero, what the side's own loss costs it
    when: Occasion = "sunk"
    units: tuple[Name, ...] = ()  # names or types; with none, any vessel
    bases: tuple[Name, ...] = ()  # for `raided`
    objective: str = ""  # for `reached`: its name
    since: Turn = field(default=0, name="from")  # the first turn on which it pays
    until: Turn = 0  # the last
    damaged: bool | None = None  # it pays only for a unit that is, or is not
    zone: Name = ""  # for `stationed`, at the end of the game
    hexes: tuple[Name, ...] = ()
    at: Name = ""  # ... or the hexes so near this one
    within: Annotated[int, Meta(ge=0, le=12)] = 0
    round: int = 0  # for `raided`: how often all the bases must have been hit before

    aliases = {"exit": "objective"}


class Level(Section, frozen=True):
    result: str
    winner: Side | None = None
    least: int | None = None


class Victory(Section, frozen=True):
    levels: tuple[Level, ...] = ()
    score: Literal["us", "allied", "soviet", "margin"] = "margin"  # the first side's lead
    awards: tuple[Award, ...] = ()
    standard: bool = True  # 3rd Fleet's awards of 14.0, for the units that no award here fits
    handicap: int = 0  # taken from the score
    decisive: Annotated[int, Meta(ge=1)] = 20  # the margin of a decisive victory, with no levels
    last_afloat: Literal["surface", "submarine"] | None = None  # sinking them all wins at once


class FleetRules(Section, frozen=True):
    bases: dict[Name, Name] = {}  # a base's name to the nation that holds it here
    airfields: dict[Name, tuple[Name, ...]] = {}  # more bases or nations, for an air unit by name
    open_airfields: tuple[Name, ...] = ()  # nations that may use any of their side's airfields
    cruise: dict[Name, Shots] = {}  # cruise missile attacks, by unit
    cruise_missiles: Shots | None = None  # ... and for each other unit that has them


class FleetScenario(Section, frozen=True, kw_only=True):
    game: str
    title: str = UNTITLED
    turns: Annotated[int, Meta(ge=1, le=360)] = 0
    aim: str = ""  # the victory terms in a sentence
    soviet_name: str = "Soviet"
    sets_up_first: Side | None = None
    options: tuple[Option, ...] = ()  # always in force
    deploy: Annotated[tuple[Deployment, ...], Meta(max_length=500)] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=100)] = ()
    rules: FleetRules = FleetRules()
    victory: Victory = Victory()

    aliases = {"exits": "objectives"}
