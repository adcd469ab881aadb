"""17.0 Invasions."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pbem.core.errors import Illegal, NoGround, OrderError
from pbem.core.events import Modifier
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer, Use
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.core.words import Words, split
from pbem.rules.fleet.air.airworthy import MISSION
from pbem.rules.fleet.dice import look_up
from pbem.rules.fleet.events import Arrived
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.names import Name, fold, pick, read_hex, read_hexes, read_names
from pbem.rules.fleet.questions import line_offers
from pbem.rules.fleet.state import UNPLACED, ids
from pbem.rules.fleet.units import SUBMARINE, Unit
from pbem.rules.sixth_fleet.advanced.events import BasesClosed, Invaded, MarkersChanged
from pbem.rules.sixth_fleet.advanced.victory_hexes import hex_value, require_open
from pbem.rules.sixth_fleet.air import airfields, airworthy
from pbem.rules.sixth_fleet.combat.damage import remove
from pbem.rules.sixth_fleet.scenario import US
from pbem.rules.sixth_fleet.state import ADVANCED_GAME, AV8, State

MARINES, PARACHUTES, COMMANDOS, CARGO = "marines", "parachutes", "commandos", "cargo"
VERBS = {MARINES: "marines", PARACHUTES: "drop", COMMANDOS: "commandos", CARGO: "unload"}
RULES = {MARINES: "17.2", PARACHUTES: "17.3", COMMANDOS: "17.4", CARGO: "17.5"}
VALUES = {PARACHUTES: 4, COMMANDOS: 1, CARGO: 2}
_REACH = {MARINES: 1, PARACHUTES: 10, COMMANDOS: 1, CARGO: 0}  # for parachutes, of their escort


class AssaultOrder(NamedTuple):
    kind: str
    hex: Hex
    most: int  # markers or ships; 0 for all
    names: tuple[Name, ...]


class Assault(NamedTuple):
    kind: str
    hex: Hex
    units: tuple[str, ...]
    size: int  # markers or ships


def assault_reader(kind: str) -> Callable[[Words, State, str], AssaultOrder]:
    def read(words: Words, state: State, side: str) -> AssaultOrder:
        words.accept("at", "on", "in")
        hex = read_hex(words, state)
        most = words.number("a number", 1) if words.at_number() else 0
        words.accept("all")
        names = read_names(words, state, side) if words.accept("with") else ()
        return AssaultOrder(kind, hex, most, names)

    return read


class Invade(Batch[State, Assault]):
    kind = "invade"
    rule = "17.0"
    verbs = tuple(VERBS.values())
    automatic = "nothing lands without an order, and markers are saved"
    policies = ("always", "at HEXES")

    needed: Collection[str] = ()  # the units that the side's other orders name

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if state.advanced else ADVANCED_GAME

    def prompt(self) -> str:
        held = " and ".join(f"{self.in_hand(kind, ())} {kind}" for kind in (PARACHUTES, COMMANDOS))
        return f"You may invade Victory Point hexes. You hold {held}."

    def foresee(self, lines: Iterable[str]) -> None:
        words = (fold(word) for line in lines for word in split(line))
        self.needed = {id for word in words for id in self.state.theatre.names.get(word, ())}

    def in_hand(self, kind: str, earlier: Sequence[Assault]) -> int:
        used = sum(assault.size for assault in earlier if assault.kind == kind)
        return self.state.markers.get((self.side, kind), 0) - used

    def possible(
        self, hexes: Sequence[Hex], kinds: Sequence[str] = tuple(VERBS)
    ) -> tuple[Assault, ...]:
        """Everything that can land, each in the first of these hexes that it reaches."""
        found: tuple[Assault, ...] = ()
        for kind in kinds:
            for hex in hexes:
                with suppress(OrderError):
                    found += self.add(AssaultOrder(kind, hex, 0, ()), found)
        return found

    def offers(self) -> list[Offer]:
        state = self.state
        hexes = sorted(state.theatre.objectives, key=lambda hex: -hex_value(state, hex, self.side))

        def about(assault: Assault) -> dict[str, Any]:
            remark = f"worth {hex_value(state, assault.hex, self.side)} points"
            held = self.in_hand(assault.kind, ())
            marked = assault.kind in (PARACHUTES, COMMANDOS)
            uses = (Use(assault.kind, assault.size, held, shown=True),) if marked else ()
            return {"remark": remark, "units": assault.units, "hex": assault.hex, "uses": uses}

        return line_offers(self, (each for hex in hexes for each in self.possible([hex])), about)

    def idle(self) -> bool:
        return not any(self.possible([hex]) for hex in self.state.theatre.objectives)

    def _require(self, order: AssaultOrder, unit: Unit, earlier: Sequence[Assault]) -> None:
        state, kind, apart = self.state, order.kind, distance(unit.hex, order.hex)
        used = [id for assault in earlier if assault.kind == kind for id in assault.units]
        if not _carries(kind, unit):
            raise Illegal(f"{unit.id} cannot bring {kind}", RULES[kind], "leave it out")
        if apart > _REACH[kind]:
            raise NoGround(f"{unit.id} is {apart} hexes from {label(order.hex)}", RULES[kind])
        if kind == PARACHUTES:
            others = [id for id in [*state.missions, *dict.fromkeys(used)] if id != unit.id]
            airworthy.require_airworthy(state, unit, MISSION, others)
        elif unit.id in used or unit.id in state.landed:
            raise Illegal(f"{unit.id} has already landed its {kind}", RULES[kind], "leave it out")

    def add(self, order: AssaultOrder, earlier: tuple[Assault, ...]) -> tuple[Assault, ...]:
        state, kind, hex, rule = self.state, order.kind, order.hex, RULES[order.kind]
        require_open(state, hex)
        if state.sky(hex):
            raise NoGround(f"there is a {state.sky(hex)} in {state.zone(hex)}", "16.1")
        held = self.in_hand(kind, earlier) if kind in (PARACHUTES, COMMANDOS) else None
        if held == 0:
            raise NoGround(f"you hold no {kind}", rule)
        ashore = any(a.hex == hex and a.kind in (MARINES, PARACHUTES) for a in earlier)
        if kind == CARGO and not (ashore or state.strength(hex, self.side, MARINES, PARACHUTES)):
            raise NoGround(f"you have no Marines or parachutes in {label(hex)}", rule)
        units = pick(state, order.names, lambda unit, _: self._require(order, unit, earlier)) or [
            unit
            for unit in state.find(self.side)
            if _carries(kind, unit) and passes(self._require, order, unit, earlier)
        ]
        if not units:
            raise NoGround(f"nothing of yours can bring {kind} to {label(hex)}", rule)
        most = min(order.most or 999, held or 999)
        if kind == PARACHUTES:
            return (Assault(kind, hex, (self._escort(units, earlier).id,), most),)
        return (Assault(kind, hex, ids(units[:most]), len(units[:most])),)

    def _escort(self, planes: Sequence[Unit], earlier: Sequence[Assault]) -> Unit:
        """One that escorts already, or else the least useful that no order and no CAP needs."""
        busy = {id for assault in earlier for id in assault.units}
        needed = {*self.needed, *self.state.last_cap.get(self.side, ())}

        def use(plane: Unit) -> tuple[bool, bool, float]:
            value = plane.printed("anti_air") + plane.printed("bombing") / 10
            return plane.id not in busy, plane.id in needed, value

        return min(planes, key=use)

    def line(self, item: Assault) -> str:
        size = f" {item.size}" if item.kind == PARACHUTES else ""
        place = self.state.theatre.objectives[item.hex]["name"]
        return f"{VERBS[item.kind]} {place}{size} with {' '.join(item.units)}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Hex, ...]:
        always = words.one_of("a standing order for invasions", ("always", "at")) == "always"
        return () if always else read_hexes(words, state)

    def follow(self, policy: tuple[Hex, ...]) -> tuple[Assault, ...]:
        """`always` lands from the sea only, and saves the markers."""
        if policy:
            return self.possible(policy)
        return self.possible(list(self.state.theatre.objectives), (MARINES, CARGO))


def _carries(kind: str, unit: Unit) -> bool:
    if kind == COMMANDOS:
        return unit.kind == SUBMARINE
    return unit.type in {MARINES: ("AA",), PARACHUTES: ("INT", "ATK"), CARGO: ("CR",)}[kind]


def roll_for_markers(step: Step[State], column: str = "") -> None:
    """Each side rolls once for each kind of marker (17.3, ruling R15)."""
    state, chart = step.state, step.state.theatre.charts["parachutes"]
    quiet = "0" if column else "1"  # so that an order sent ahead may count on a new marker
    for side in state.sides:
        lift = [
            Modifier(int(row["airlift"]), f"{nation} allied", "17.3")
            for nation, row in state.theatre.powers.items()
            if side == US == state.allies.get(nation)
        ]
        for kind in (PARACHUTES, COMMANDOS):
            cell = look_up(step, chart, column + kind, kind, RULES[kind], quiet, side, lift)
            if count := int(cell):
                step.record(MarkersChanged(side, kind, count))


def _go_ashore(step: Step[State], side: str, assault: Assault) -> None:
    state, (kind, hex, names, size) = step.state, assault
    units = [state.units[id] for id in names]
    strength = sum(u.printed("marines") for u in units) if kind == MARINES else size * VALUES[kind]
    place = state.theatre.objectives[hex]["name"]
    step.record(Invaded(side, kind, hex, place, strength, names))
    if kind in (PARACHUTES, COMMANDOS):
        step.record(MarkersChanged(side, kind, -size))
    if kind == CARGO:
        remove(step, units, "unloaded", f"at {place}")
    if "Saipn" in names and AV8 in state.units and state.units[AV8].gone == UNPLACED:
        step.record(Arrived(side, (AV8,), hex))
    base = state.bases.get(hex)
    overruns = kind in (MARINES, PARACHUTES) and hex not in state.closed  # 17.7 and ruling R17
    if overruns and base and state.owner(base) == state.enemy(side):
        step.record(BasesClosed({base.name: hex}, "17.7"))
        planes = [p for p in airfields.parked(state, hex) if p.side != side]
        remove(step, planes, "destroyed", f"overrun at {base.name}")


def invasion_phase(step: Step[State]) -> None:
    roll_for_markers(step)
    for side in step.state.sides:
        for assault in step.ask(Invade(step.state, side)):
            _go_ashore(step, side, assault)
