"""The position in a game of 3rd Fleet."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from pbem.core.components import Row
from pbem.core.errors import Illegal
from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.state import FleetState, Theatre
from pbem.rules.fleet.units import AIR, Unit
from pbem.rules.third_fleet.scenario import ALLIED, Scenario

COMBAT_SHIPS = frozenset({"CV", "CG", "CL", "DD", "FF", "BB", "CO", "PC"})  # 6.0
SUPPLY_SHIPS = frozenset({"CS", "OL", "AM"})  # 16.6
STRIKERS = frozenset({"INT", "ATK", "BMB"})
NARROWS = ("restricted", "fjord")
PORT, AIRFIELD, DEFENSES = "port", "airfield", "defense"
WRECKED = 4  # the level of damage that destroys a site

AMMUNITION = ("SSM", "SSM2", "ASW", "AAA", "TORP", "BOMB", "AIR SSM")
LOGISTIC_BOXES = (*AMMUNITION, "Fuel", "AP", "FP")
BOXES = (*LOGISTIC_BOXES, "CM")


@dataclass(frozen=True, eq=False, repr=False)
class Ocean(Theatre):
    scenario: Scenario
    kinds: Mapping[str, tuple[str, ...]]  # the kinds of unit that each side starts with
    goals: Mapping[str, Mapping[Hex, bool]]  # each ship's objective hexes; True for primary
    sonar: Mapping[tuple[str, str], Row]  # the Submarine Detection Table, by side and type
    mine_table: Sequence[Row]
    weather_table: Sequence[Row]  # with the Zone Table, by roll
    event_table: Sequence[Row]
    shoals: frozenset[Hex]

    die = range(10)


class State(FleetState):
    theatre: Ocean
    active: str = ""  # whose segment it is
    sorties: dict[str, tuple[Hex, str]] = {}  # where each ship began it, and its force's leader
    closing: bool = False  # groups have been changed for the end of the segment
    strategic: set[str] = set()  # of the detected units, those with a Strategic marker
    docked: set[str] = set()
    deep: set[str] = set()
    hurried: set[str] = set()  # at high speed today
    at_sea: set[str] = set()  # replenishing at sea
    crippled: dict[str, int] = {}  # Movement Allowance markers (11.4)
    idle: dict[str, int] = {}  # the turn on which an aircraft that changed airfield flies again
    sites: dict[tuple[Hex, str], int] = {}  # levels of damage
    failures: dict[str, tuple[str, ...]] = {}  # the zones of a side's command failure
    shadows: dict[str, tuple[str, ...]] = {}  # each Tactical Coordination unit's quarry
    fatigue: dict[str, int] = {}  # the attack markers that each unit on CAP is under
    swept: set[str] = set()  # helicopters used in this Action Phase
    laid: dict[str, int] = {}  # mine markers used, by side
    delivered: dict[str, int] = {}  # victory points, by ship

    @property
    def mover(self) -> str:
        return self.active if self.moving else ""

    @property
    def dark(self) -> bool:
        """Only the advanced game has darkness, and the season changes it (15.1)."""
        late = self.time == "Night" or (self.time == "PM" and self.uses("winter"))
        return late and self.uses("advanced") and not self.uses("summer")

    def terrain(self, hex: Hex) -> str:
        return self.map.terrain.get(hex, "")

    def can_pay(self, holder: str, box: str, count: int = 1) -> bool:
        """Logistics boxes bind only the vessels on a roster, and only under that option."""
        listed = (
            self.uses("logistics") and holder in self.units and self.units[holder].counter.roster
        )
        return (box in LOGISTIC_BOXES and not listed) or self.left(holder, box) >= count

    def is_strategic(self, id: str) -> bool:
        return self.units[id].detected and id in self.strategic

    def dock(self, units: Iterable[Unit]) -> None:
        """14.0: a vessel that starts in one of its side's ports is docked."""
        ports = (b for b in self.bases.values() if b.row["kind"] in (PORT, "both"))
        own = {(self.owner(port), port.hex) for port in ports}
        self.docked |= {
            u.id for u in units if u.kind != AIR and not u.gone and (u.side, u.hex) in own
        }

    def arrive(self, ids: Iterable[str], hex: Hex) -> None:
        ids = list(ids)
        super().arrive(ids, hex)
        self.dock(self.living(ids))

    def free_number(self, side: str) -> int:
        """Each side numbers its groups from its own start, so that they can be foreseen."""
        return next(n for n in count(1 if side == ALLIED else 51) if n not in self.groups)

    def home_hex(self, plane: Unit) -> Hex:
        return self.units[plane.carrier].hex if plane.carrier else plane.base

    def span(self, a: Hex, b: Hex) -> int:
        """The distance, counting the hexes to any off-map airfield."""
        entries, bases = self.map.entries, self.theatre.bases
        beyond = sum(int(bases[hex].row["distance"]) for hex in (a, b) if hex in entries)
        return 0 if a == b else beyond + distance(entries.get(a, a), entries.get(b, b))


def require_option(state: State, option: str, rule: str) -> None:
    if not state.uses(option):
        raise Illegal(f"this game does not use the option {option}", rule, "leave it out")


def stacked_types(state: State) -> Collection[str]:
    """The types that count towards the stacking limit, which the nuclear option lifts."""
    return () if state.uses("nuclear") else COMBAT_SHIPS
