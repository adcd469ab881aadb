"""The position in a game of Sixth Fleet."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from pbem.core.components import Row
from pbem.core.hexes import Hex, label
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.scenario import Objective
from pbem.rules.fleet.state import FleetState, Theatre
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.sixth_fleet.scenario import US, Scenario, SpecialRules

COMBAT_SHIPS = frozenset({"CV", "CG", "DD", "FF", "BB", "PC"})  # 6.0
SUPPLY_SHIPS = ("CS", "AM", "TK", "ST")  # 18.7
AMMUNITION = ("SSM", "SSM2", "ASW", "AAA", "TORP", "ORD")
BOXES = (*AMMUNITION, "Fuel", "AP", "FP")
SUPERPOWERS = ("US", "SO")
AV8, SPARE_A6 = "AV8", "A6-heavy"
ADVANCED_GAME = "an advanced scenario"

# More ways for a unit that is off the map to enter play.
START, SURVIVOR, B52 = "start", "survivor", "b52"


@dataclass(frozen=True, eq=False, repr=False)
class Mediterranean(Theatre):
    scenario: Scenario
    barred: frozenset[Hex]
    charts: Mapping[str, list[Row]]  # the advanced game's, by table
    powers: Mapping[str, Row]  # the Neutrality Table, by nation; empty outside the advanced game
    objectives: Mapping[Hex, Row]  # the Victory Point hexes; likewise
    airspace: Mapping[str, frozenset[Hex]]  # each country's land and coast
    homes: Mapping[str, Hex]  # the base where each land-based air unit starts

    die = range(1, 7)


class State(FleetState):
    theatre: Mediterranean
    helicopters: str = ""
    first: str = ""  # who has the initiative in this segment
    movers: list[str] = []  # who has yet to finish in it
    armed: set[str] = set()  # carriers and bases that have paid for this segment's strikes

    blackout: set[tuple[str, str]] = set()  # 16.2: whose aircraft, and the zone

    markers: dict[tuple[str, str], int] = {}  # parachutes and commandos in hand, by side and kind
    ground: dict[tuple[Hex, str, str], int] = {}  # strength by hex, side and kind
    landed: dict[str, Hex] = {}  # each AA that has put its Marines ashore
    closed: set[Hex] = set()  # bases shut to aircraft and replenishment
    reprieved: set[str] = set()  # sides whose aircraft need not leave those until the next turn

    warheads_used: dict[tuple[str, str], int] = {}  # N boxes gone, by holder and kind of box
    nuclear_armed: set[str] = set()  # as `armed`, with an N box

    cruise_fired: dict[str, int] = {}
    refuelled: set[str] = set()  # carriers, this turn
    raids: list[str] = []  # the bases hit, in order
    passed: set[str] = set()  # ships that have made the passage that the scenario orders

    allies: dict[str, str] = {}  # each belligerent nation's side
    overflown: set[str] = set()  # neutrals that have had their Alignment Check
    basing: set[str] = set()  # allies that grant basing rights (20.9)
    lingering: set[str] = set()  # vessels that ended the last Action Phase in neutral straits
    at_war: bool = False  # the Soviet player has attacked on turn 1 (22.5)
    armistice: int = 0  # boxes advanced
    talks: int = 0  # added to political rolls
    banked: list[tuple[str, str, int, int]] = []  # side, reason, and points as a fraction

    @property
    def mover(self) -> str:
        return self.movers[0] if self.moving else ""

    @property
    def rules(self) -> SpecialRules:
        return self.theatre.scenario.rules

    @property
    def at_peace(self) -> bool:
        """22.5: it is turn 1 of an advanced game, and the Soviet player has yet to attack."""
        return self.turn <= 1 and bool(self.advanced) and not self.at_war

    @property
    def dark(self) -> bool:
        return self.time == "Night" and not self.rules.no_night_effects

    @property
    def advanced(self) -> bool:
        return self.theatre.scenario.advanced is not None

    def chosen(self, options: Iterable[str]) -> str:
        return next(filter(self.uses, options))

    def nation_of(self, base: Base) -> str:
        """18.7: a Soviet base in Algeria is Algerian once Algeria joins the US."""
        seized = (base.nation, base.row["country"]) == ("SO", "AL") and self.allies.get("AL") == US
        return "AL" if seized else base.nation

    def owner(self, base: Base) -> str | None:
        return self.allies.get(self.nation_of(base))

    def takes_part(self, nation: str) -> bool:
        return nation in self.allies

    def has_strip(self, plane: Unit) -> bool:
        """17.2: the AV8 flies from a base of its own, where Saipn's Marines landed."""
        return plane.id == AV8 and plane.base == self.landed.get("Saipn")

    def airfield(self, plane: Unit, hex: Hex) -> str:
        return "the AV8's strip" if self.has_strip(plane) else self.bases[hex].name

    def exit_at(self, unit: Unit, hex: Hex) -> Objective | None:
        """The exit by which the ship would leave play there."""
        for exit in self.theatre.scenario.objectives:
            fits = (unit.kind, unit.side) == (SURFACE, exit.side)
            if fits and (not exit.units or unit.is_among(exit.units)) and label(hex) in exit.hexes:
                return exit
        return None

    def strength(self, hex: Hex, side: str, *kinds: str) -> int:
        """A side's ground forces in a hex: of these kinds, or of all."""
        return sum(
            n
            for (at, owner, kind), n in self.ground.items()
            if (at, owner) == (hex, side) and (not kinds or kind in kinds)
        )


def nationality(nation: str) -> str:
    """The errata to 4.3 make the US and the UK one nationality."""
    return "US" if nation == "UK" else nation


def stacked_types(state: State) -> Collection[str]:
    """The types that count towards the stacking limit, which 19.0 lifts (ruling R18)."""
    return () if state.uses("nuclear") and state.uses("logistics") else COMBAT_SHIPS
