"""18.5 Fuel, and 18.7 Replenishment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import label
from pbem.core.step import Step
from pbem.rules.fleet.advanced.replenishment import FleetReplenish, read_requisition
from pbem.rules.fleet.advanced.supplies import spend
from pbem.rules.fleet.events import Refilled, Replenishing
from pbem.rules.fleet.legality import first_legal
from pbem.rules.fleet.names import Name, Place
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.state import AMMUNITION, SUPPLY_SHIPS, State, nationality

POINTS = ("AP", "FP")

_WORDS = {"ammo": "AP", "ammunition": "AP", "ap": "AP", "fuel": "FP", "fp": "FP"}


def fuel_phase(step: Step[State]) -> None:
    state = step.state
    steamed = {id for (id, _), hexes in state.steamed.items() if hexes > 1}
    for side in state.theatre.sides:
        burning = ids(state.find(side))
        if state.uses("slow-fuel"):
            burning = tuple(id for id in burning if id in steamed)
        spend(step, "Fuel", dict.fromkeys(burning, 1))


class Transfer(NamedTuple):
    unit: str
    source: str
    ap: int
    fp: int


read_supply_order = partial(read_requisition, _WORDS)


def refill(state: State, unit: Unit, source: str, ap: int, fp: int) -> dict[str, int]:
    """The boxes that these points restore."""
    spent = {box: state.spent.get((unit.id, box), 0) for box in unit.counter.boxes}
    if unit.type in SUPPLY_SHIPS:
        counts = {"AP": ap, "FP": fp}
    else:
        counts = {box: spent.get(box, 0) if ap else 0 for box in AMMUNITION}
        counts["ORD"] = min(ap, counts["ORD"])
        counts["Fuel"] = spent.get("Fuel", 0) if fp else 0
        if source in state.units and unit.counter.roster["port_only"]:  # 18.2
            counts["SSM"] = counts["SSM2"] = 0
    return {box: count for box, count in counts.items() if count}


def _needs(state: State, unit: Unit, source: str) -> dict[str, int]:
    if unit.type in SUPPLY_SHIPS:
        return {box: state.spent.get((unit.id, box), 0) for box in POINTS}
    boxes = refill(state, unit, source, 99, 99)
    cheap = source in state.units and state.uses("cheap-sea-fuel")  # ruling R8
    fuel = 3 if unit.type in ("BB", "CV") and not cheap else 1
    ammunition = any(box in boxes for box in AMMUNITION)
    return {"AP": max(boxes.get("ORD", 0), int(ammunition)), "FP": fuel * ("Fuel" in boxes)}


@dataclass
class Replenish(FleetReplenish[Transfer]):
    state: State

    rule = "18.7"

    @classmethod
    def lacks(cls, state: State) -> str:
        return state.lacks("logistics")

    @cached_property
    def suppliers(self) -> list[Unit]:
        return [ship for ship in self.state.find(self.side, SURFACE) if ship.type in SUPPLY_SHIPS]

    def sources(self, unit: Unit) -> list[str]:
        state, nation = self.state, nationality(unit.nation)
        base = state.theatre.bases.get(unit.hex)
        usable = (
            base and base.hex not in state.closed and nationality(state.nation_of(base)) == nation
        )
        port = [base.name] if base and usable else []
        if state.sky(unit.hex):  # 16.1
            return port
        types = ("ST",) if unit.kind == SUBMARINE else () if unit.type == "ST" else SUPPLY_SHIPS[:3]
        return port + [
            ship.id
            for ship in self.suppliers
            if ship.hex == unit.hex  # ruling R87
            and ship.type in types
            and ship.id != unit.id
            and (ship.coast, nationality(ship.nation)) == (unit.coast, nation)
        ]

    def transfer(
        self, unit: Unit, wanted: dict[str, int], named: Place | None, earlier: Sequence[Transfer]
    ) -> Transfer:
        if unit.id not in self.state.boxes:
            raise Illegal(f"{unit.id} has no roster", "18.1", "leave it out")
        sources = self.sources(unit)
        if named is not None:
            base = None if isinstance(named, Name) else self.state.theatre.bases.get(named)
            allowed = named.ids if isinstance(named, Name) else [base and base.name]
            sources = [source for source in sources if source in allowed]
        if not sources:
            fix = "it needs a base, or the right kind of supply ship, of its own nation in its hex"
            fix += "; bad weather stops supply at sea" * bool(self.state.sky(unit.hex))
            raise NoGround(f"that cannot supply {unit.id} in {label(unit.hex)}", self.rule, fix)
        wanted = wanted or dict.fromkeys(POINTS, 0)
        return first_legal(lambda source: self._draw(unit, source, wanted, earlier), sources)

    def _draw(
        self, unit: Unit, source: str, wanted: dict[str, int], earlier: Sequence[Transfer]
    ) -> Transfer:
        state = self.state
        given = [transfer for transfer in earlier if transfer.source == source]
        tender = source in state.units and state.units[source].type == "ST"
        room = (4 if tender else 10) - sum(transfer.ap + transfer.fp for transfer in given)
        needs, points = _needs(state, unit, source), dict.fromkeys(POINTS, 0)
        for box in (box for box in reversed(POINTS) if box in wanted):
            field = box.lower()
            need = needs[box] - sum(getattr(t, field) for t in earlier if t.unit == unit.id)
            stock = min(room, state.left(source, box) - sum(getattr(t, field) for t in given))
            whole = box == "FP" and unit.type not in SUPPLY_SHIPS  # a tank is filled, or not at all
            count = wanted[box] or (0 if whole and stock < need else max(min(need, stock), 0))
            if count > max(need, 0) or (whole and 0 < count < need):
                raise NoGround(f"{unit.id} takes {max(need, 0)} {box}, not {count}", self.rule)
            if count > stock:
                raise NoGround(f"{source} can give only {stock} more {box} this phase", self.rule)
            points[box] = count
            room -= count
        if not any(points.values()):
            raise NoGround(f"{unit.id} needs nothing that {source} can give", self.rule)
        return Transfer(unit.id, source, points["AP"], points["FP"])

    def line(self, item: Transfer) -> str:
        points = "".join(f" {box} {n}" for box, n in (("ap", item.ap), ("fp", item.fp)) if n)
        return f"replenish {item.unit}{points} from {item.source}"

    def follow(self, policy: int) -> tuple[Transfer, ...]:
        """A kind of box that is full is never low, however few it has."""
        state = self.state
        low = [
            u
            for u in state.find(self.side)
            if any(state.left(u.id, b) < min(policy, full) for b, full in u.counter.boxes.items())
        ]
        return self.possible(low)


def replenishment_phase(step: Step[State]) -> None:
    state = step.state
    for transfers in step.ask_all([Replenish(state, side) for side in state.theatre.sides]):
        for id, source, ap, fp in transfers:
            boxes = refill(state, state.units[id], source, ap, fp)
            for box in boxes:
                warheads.write_off(step, id, box)
            step.record(Refilled(id, source, boxes))
            spend(step, "AP", {source: ap})
            spend(step, "FP", {source: fp})
        frozen = [transfer.unit for transfer in transfers]
        if state.uses("freeze-suppliers"):  # ruling R87
            frozen += [transfer.source for transfer in transfers if transfer.source in state.units]
        if frozen:
            step.record(Replenishing(tuple(dict.fromkeys(frozen))))
