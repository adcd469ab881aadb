"""9.0 Detection zones, markers and the Submarine Detection Table."""

from collections.abc import Iterable, Sequence

from pbem.core.components import source_of
from pbem.core.events import Modifier
from pbem.core.hexes import Hex, distance
from pbem.core.step import Cell, Step
from pbem.rules.fleet.air.missions import quarry_of
from pbem.rules.fleet.dice import Roll, roll
from pbem.rules.fleet.events import ContactLost
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.state import SQUALL, STORM, ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.events import Marked
from pbem.rules.third_fleet.sites import standing
from pbem.rules.third_fleet.state import State

ENOUGH_ASW = 6
FULL_SPEED_RANGE = 5


class Watch:
    """One side's Detection Zones (9.1, 15.2) and shore watch. Ammunition makes no difference."""

    def __init__(self, state: State, side: str) -> None:
        self.state, self.units = state, state.vessels(side)
        self.shores = [
            hex
            for hex, base in state.bases.items()
            if state.owner(base) == side and standing(state, base)
        ]

    def _covers(self, watcher: Unit, kind: str, hex: Hex, limited: bool) -> bool:
        apart = distance(watcher.hex, hex)
        if apart > 2:
            return False
        sky = self.state.sky(watcher.hex)
        if STORM in (sky, self.state.sky(hex)) and SURFACE in (kind, watcher.kind):
            return False
        return apart <= 1 or (not limited and watcher.kind == kind == SURFACE and sky != SQUALL)

    def over(self, kind: str, *hexes: Hex, limited: bool = False) -> list[Unit]:
        """The units whose zones hold all these hexes, for that kind of intruder."""
        return [u for u in self.units if all(self._covers(u, kind, hex, limited) for hex in hexes)]

    def asw(self, *hexes: Hex) -> int:
        return sum(unit.printed("asw") for unit in self.over(SUBMARINE, *hexes))

    def sees(self, kind: str, *hexes: Hex) -> bool:
        """A submarine needs enough ASW over it for a roll, or to keep a marker."""
        return (
            self.asw(*hexes) >= ENOUGH_ASW if kind == SUBMARINE else bool(self.over(kind, *hexes))
        )

    def ashore(self, hex: Hex, reach: int) -> bool:
        return any(distance(hex, shore) <= reach for shore in self.shores)


def detect(
    step: Step[State], units: Iterable[Unit], strategic: bool, cause: str, rule: str = "9.2"
) -> None:
    """Place markers. A Local marker may become a Strategic one, and never the reverse."""
    state = step.state
    found: dict[str, None] = {}
    for unit in units:
        if unit.kind == SURFACE and state.sky(unit.hex) == STORM:
            continue
        for each in state.living(ids(quarry_of(state, unit))):
            if not (state.is_strategic(each.id) if strategic else each.detected):
                found[each.id] = None
    if found:
        step.record(Marked(tuple(found), strategic, cause, rule))


def lose_contact(step: Step[State], units: Iterable[Unit]) -> None:
    if marked := [unit for unit in units if unit.detected]:
        step.record(ContactLost(ids(marked)))


def exposed(state: State, boat: Unit) -> bool:
    """Shallow water gives a nuclear boat away."""
    return state.terrain(boat.hex) == "shallow" and boat.type in ("SN", "SB")


def search_for(
    step: Step[State],
    boat: Unit,
    asw: int,
    cause: str,
    by_air: bool = False,
    more: Sequence[Modifier] = (),
) -> None:
    state = step.state
    kind = next((f"{t} SN" for t in ("noisy", "deep-diving") if boat.counter.has(t)), boat.type)
    row = state.theatre.sonar[boat.side, kind]
    confined = state.terrain(boat.hex) == "restricted" or exposed(state, boat)
    modifiers = [
        *more,
        Modifier(-3 if confined else 0, "confined water", "9.2"),
        Modifier(
            -sum(asw >= n for n in ((4, 6, 8) if by_air else (10, 18, 26))), f"ASW {asw}", "9.2"
        ),
        Modifier(2 if boat.id in state.deep else 0, "Deep Mode", "19.2"),
    ]

    def read(total: int) -> Cell[bool]:
        if total <= int(row["detected"]):
            return Cell(True, "detected", source_of(row, "detected"), 1)
        return Cell(False, "not detected", source_of(row, "detected"), 0)

    table, searcher = f"Submarine Detection, {kind}", state.enemy(boat.side)
    if roll(
        step,
        f"search for {boat.id}",
        searcher,
        "9.2",
        read,
        quiet=False,
        modifiers=modifiers,
        table=table,
        tag=Roll.DETECTION,
    ):
        detect(step, [boat], by_air, cause)


def after_firing(step: Step[State], units: Sequence[Unit], attack: AttackKind) -> None:
    """9.2: firing in a Limited Detection Zone gives a unit away (rulings R6, R16, R39)."""
    state, unit = step.state, units[0]
    watch = Watch(state, state.enemy(unit.side))
    watched = watch.over(unit.kind, unit.hex, limited=True)
    noisy = attack == "ssm" and unit.counter.has("noisy")
    if (watched and (noisy or unit.kind == SURFACE)) or (noisy and state.uses("noisy-anywhere")):
        detect(step, units, False, "by attacking")
    elif watched and not unit.detected:
        own = 4 if attack in ("ssm", "cruise") else 2
        own += 4 if state.uses("stacked-firing") else 0
        size = own if unit.type == "SN" else 4
        search_for(
            step,
            unit,
            watch.asw(unit.hex),
            "by attacking",
            more=[Modifier(-size, "it fired", "9.2")],
        )


def local_phase(step: Step[State]) -> None:
    state = step.state
    baltic = ("restricted",) if state.uses("literal-shoals") else ("restricted", "shallow")
    for side in state.sides:
        watch = Watch(state, state.enemy(side))
        seen = [ship for ship in state.find(side, SURFACE) if watch.sees(SURFACE, ship.hex)]
        detect(step, seen, False, "in a Detection Zone")
        for boat in state.find(side, SUBMARINE):
            if state.zone(boat.hex) == "BA" and state.terrain(boat.hex) in baltic:
                detect(step, [boat], False, "in the Baltic shallows")
            elif not boat.detected and watch.sees(SUBMARINE, boat.hex):
                search_for(step, boat, watch.asw(boat.hex), "in a Detection Zone")


def share_markers(step: Step[State], side: str) -> None:
    """9.3: as a surface segment ends, ships take the markers of their stack."""
    state = step.state
    for strategic in (True, False):
        seen = [
            s
            for s in state.find(side, SURFACE)
            if (state.is_strategic(s.id) if strategic else s.detected)
        ]
        detect(step, seen, strategic, "stacked with detected ships", "9.3")


def removal_phase(step: Step[State], strategic: bool) -> None:
    """9.5. The shore keeps a marker as it is, even inside a zone (ruling R37)."""
    state = step.state
    for side in state.sides:
        watch = Watch(state, state.enemy(side))
        due = [
            unit
            for unit in state.vessels(side)
            if unit.detected
            and state.is_strategic(unit.id) == strategic
            and not (unit.kind == SURFACE and watch.ashore(unit.hex, 3))
        ]
        held = [unit for unit in due if watch.sees(unit.kind, unit.hex)]
        if held and strategic:
            step.record(Marked(ids(held), False, "still in a Detection Zone", "9.5"))
        lose_contact(step, [unit for unit in due if unit not in held])
