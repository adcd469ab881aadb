"""16.5 Fuel, and 16.6 Replenishment."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import (
    FleetReplenish,
    Points,
    Transfer,
    points_in,
    read_requisition,
    spend,
)
from pbem.rules.fleet.combat.damage import SUNK
from pbem.rules.fleet.events import Refilled, Replenishing
from pbem.rules.fleet.names import Place
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.combat.damage import remove
from pbem.rules.third_fleet.events import Alongside
from pbem.rules.third_fleet.sites import damage_at, parts
from pbem.rules.third_fleet.state import AMMUNITION, LOGISTIC_BOXES, PORT, SUPPLY_SHIPS, State

PORT_UNITS = 4
SUPPLIER_POINTS = 6

_WORDS = dict.fromkeys(("ammo", "ammunition", "ap"), "ammo")
_WORDS |= {"bombs": "bombs", "fuel": "fuel", "fp": "fuel"}


read_supply_order = partial(read_requisition, _WORDS)


def refill(state: State, transfer: Transfer) -> dict[str, int]:
    unit, points = state.units[transfer.unit], transfer.points
    spent = {box: state.spent.get((unit.id, box), 0) for box in LOGISTIC_BOXES}
    counts = {box: spent[box] for box in AMMUNITION if points["ammo"]}
    counts |= {"BOMB": points["bombs"], "AP": points["ammo"], "FP": points["fuel"]}
    counts["Fuel"] = spent["Fuel"] if points["fuel"] else 0
    if transfer.source in state.units and unit.counter.roster["port_only"]:
        counts["SSM"] = counts["SSM2"] = 0
    return {box: min(count, spent[box]) for box, count in counts.items() if count and spent[box]}


def _needs(state: State, unit: Unit, source: str) -> dict[str, int]:
    """In points: one for all of a warship's fuel or ammunition, and one for each other box."""
    boxes = refill(state, Transfer(unit.id, source, Counter(fuel=999, ammo=999, bombs=999)))
    ammo = 1 if (boxes.keys() - {"BOMB"}) & set(AMMUNITION) else 0
    return {
        "fuel": boxes.get("FP", min(boxes.get("Fuel", 0), 1)),
        "ammo": boxes.get("AP", ammo),
        "bombs": boxes.get("BOMB", 0),
    }


def _is_large(unit: Unit) -> bool:
    return unit.type in SUPPLY_SHIPS or unit.type == "CV"


class Replenish(FleetReplenish):
    state: State

    rule = "16.6"

    boxes = LOGISTIC_BOXES

    def sources(self, unit: Unit, named: Place | None) -> list[str]:
        state, hex, found = self.state, unit.hex, []
        if unit.kind == AIR or not unit.counter.roster:
            raise Illegal(f"{unit.id} is not on your roster", "16.1", "leave it out")
        if unit.id in state.docked and not damage_at(state, hex, PORT) and state.sky(hex) != STORM:
            found.append(state.base_name(hex))
        if unit.kind == SURFACE and not state.sky(hex):
            others = (ship.id for ship in state.find(self.side, SURFACE, hex) if ship.id != unit.id)
            found += [id for id in others if state.boxes.get(id, {}).keys() & {"AP", "FP"}]
        if not (found := self.among(found, named)):
            fix = "dock in an undamaged port out of storms, or join a supply ship in clear weather"
            raise NoGround(f"nothing there can supply {unit.id}", self.rule, fix)
        return found

    def draw(
        self, unit: Unit, source: str, wanted: Points, earlier: Sequence[Transfer]
    ) -> dict[str, int]:
        taken = points_in(transfer for transfer in earlier if transfer.unit == unit.id)
        needs = {k: max(n - taken[k], 0) for k, n in _needs(self.state, unit, source).items()}
        given = [transfer for transfer in earlier if transfer.source == source]
        supply = self._at_sea if source in self.state.units else self._in_port
        return supply(unit, source, wanted, needs, given)

    def _in_port(
        self, unit: Unit, port: str, wanted: Points, needs: Points, given: list[Transfer]
    ) -> Points:
        served = self.state.living(transfer.unit for transfer in given)
        if len(served) == PORT_UNITS or (_is_large(unit) and any(map(_is_large, served))):
            cause = f"{port} serves four units, of which one may be a carrier or supply ship"
            raise Illegal(cause, self.rule, f"leave out {unit.id}")
        if unit.type not in SUPPLY_SHIPS:
            return needs
        if wanted.keys() >= {"ammo", "fuel"}:
            raise Illegal(
                "a port fills a supply ship's AP or FP, not both", self.rule, "choose one"
            )
        track = next(iter(wanted), max(needs, key=needs.__getitem__))
        return {track: needs[track]}

    def _at_sea(
        self, unit: Unit, source: str, wanted: Points, needs: Points, given: list[Transfer]
    ) -> Points:
        gone = points_in(given)
        stock = {"FP": self.state.left(source, "FP") - gone["fuel"]}
        stock["AP"] = self.state.left(source, "AP") - gone["ammo"] - gone["bombs"]
        room, points = SUPPLIER_POINTS - gone.total(), {}
        for what in (what for what in needs if what in wanted or not wanted):
            box = "FP" if what == "fuel" else "AP"
            most = min(needs[what], stock[box], room)
            points[what] = wanted.get(what) or most
            if points[what] > most:
                cause = f"{unit.id} can take {most} {what} from {source}"
                raise NoGround(cause, self.rule, "a supplier gives six points a phase at most")
            stock[box] -= points[what]
            room -= points[what]
        return points


def replenishment_phase(step: Step[State]) -> None:
    state = step.state
    for _, transfers in ask_both(step, Replenish):
        for transfer in transfers:
            step.record(Refilled(transfer.unit, transfer.source, refill(state, transfer)))
            spend(step, "AP", {transfer.source: transfer.points["ammo"] + transfer.points["bombs"]})
            spend(step, "FP", {transfer.source: transfer.points["fuel"]})
        at_sea = [transfer for transfer in transfers if transfer.source in state.units]
        suppliers = [] if state.uses("free-supplier") else [t.source for t in at_sea]  # ruling R74
        if transfers:
            step.record(
                Replenishing(tuple(dict.fromkeys([*(t.unit for t in transfers), *suppliers])))
            )
        if at_sea:
            step.record(Alongside(tuple(dict.fromkeys([*(t.unit for t in at_sea), *suppliers]))))


def fuel_phase(step: Step[State]) -> None:
    state = step.state
    free = 1 if state.uses("slow-fuel-1") else 2 if state.uses("slow-fuel") else -1  # ruling R15
    for side in state.sides:
        ships = state.find(side, SURFACE)
        burning = [
            ship.id
            for ship in ships
            if state.crippled.get(ship.id, 2) > 1
            and any(state.steamed.get((ship.id, state.turn - ago), 0) > free for ago in range(3))
        ]
        spend(step, "Fuel", dict.fromkeys(burning, 1))
        if state.turn % 6 == 0:  # 16.2, ruling R73
            stray = [
                ship
                for ship in ships
                if ship.type == "PC" and ship.hex not in own_ports(state, ship)
            ]
            remove(step, stray, SUNK, "not in a port of its own nation")


def own_ports(state: State, ship: Unit) -> list[Hex]:
    return [
        h for h, base in state.bases.items() if base.nation == ship.nation and PORT in parts(base)
    ]
