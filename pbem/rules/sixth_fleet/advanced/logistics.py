"""18.5 Fuel, and 18.7 Replenishment."""

from collections.abc import Sequence
from functools import cached_property, partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import label
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import (
    FleetReplenish,
    Points,
    Transfer,
    points_in,
    read_requisition,
    spend,
)
from pbem.rules.fleet.events import Refilled, Replenishing
from pbem.rules.fleet.names import Place
from pbem.rules.fleet.questions import ask_both
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.sixth_fleet.advanced import warheads
from pbem.rules.sixth_fleet.state import AMMUNITION, BOXES, SUPPLY_SHIPS, State, nationality
from pbem.rules.sixth_fleet.values import burns_fuel

POINTS = ("AP", "FP")

MOST_POINTS, TENDER_POINTS = 10, 4  # that one source gives in a phase

_WORDS = {"ammo": "AP", "ammunition": "AP", "ap": "AP", "fuel": "FP", "fp": "FP"}


def fuel_phase(step: Step[State]) -> None:
    state = step.state
    steamed = {id for (id, _), hexes in state.steamed.items() if hexes > 1}
    for side in state.sides:
        burning = ids(filter(burns_fuel, state.find(side)))
        if state.uses("slow-fuel"):
            burning = tuple(id for id in burning if id in steamed)
        spend(step, "Fuel", dict.fromkeys(burning, 1))


read_supply_order = partial(read_requisition, _WORDS)


def refill(state: State, unit: Unit, source: str, ap: int, fp: int) -> dict[str, int]:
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
    ammunition = 1 if boxes.keys() & AMMUNITION else 0
    return {"AP": max(boxes.get("ORD", 0), ammunition), "FP": fuel if "Fuel" in boxes else 0}


class Replenish(FleetReplenish):
    state: State

    rule = "18.7"

    boxes = BOXES

    @cached_property
    def suppliers(self) -> list[Unit]:
        return [ship for ship in self.state.find(self.side, SURFACE) if ship.type in SUPPLY_SHIPS]

    def sources(self, unit: Unit, named: Place | None) -> list[str]:
        state, nation = self.state, nationality(unit.nation)
        if unit.id not in state.boxes:
            raise Illegal(f"{unit.id} has no roster", "18.1", "leave it out")
        base, found = state.bases.get(unit.hex), []
        friendly = base and state.owner(base) == self.side and base.hex not in state.closed
        if base and friendly and nationality(state.nation_of(base)) == nation:
            found.append(base.name)
        types = ("ST",) if unit.kind == SUBMARINE else () if unit.type == "ST" else SUPPLY_SHIPS[:3]
        fix = "it needs a base, or the right kind of supply ship, of its own nation in its hex"
        if state.sky(unit.hex):  # 16.1
            types, fix = (), f"{fix}; bad weather stops supply at sea"
        found += [
            ship.id
            for ship in self.suppliers
            if (ship.berth, nationality(ship.nation)) == (unit.berth, nation)  # ruling R87
            and ship.type in types
            and ship.id != unit.id
        ]
        if not (found := self.among(found, named)):
            raise NoGround(f"that cannot supply {unit.id} in {label(unit.hex)}", self.rule, fix)
        return found

    def draw(
        self, unit: Unit, source: str, wanted: Points, earlier: Sequence[Transfer]
    ) -> dict[str, int]:
        state, wanted = self.state, wanted or dict.fromkeys(POINTS, 0)
        given = points_in(transfer for transfer in earlier if transfer.source == source)
        taken = points_in(transfer for transfer in earlier if transfer.unit == unit.id)
        tender = source in state.units and state.units[source].type == "ST"
        room = (TENDER_POINTS if tender else MOST_POINTS) - given.total()
        needs, points = _needs(state, unit, source), dict.fromkeys(POINTS, 0)
        for box in (box for box in reversed(POINTS) if box in wanted):
            need = max(needs[box] - taken[box], 0)
            stock = min(room, state.left(source, box) - given[box])
            whole = box == "FP" and unit.type not in SUPPLY_SHIPS  # a tank is filled, or not at all
            count = wanted[box] or (0 if whole and stock < need else max(min(need, stock), 0))
            if count > need or (whole and 0 < count < need):
                raise NoGround(f"{unit.id} takes {need} {box}, not {count}", self.rule)
            if count > stock:
                raise NoGround(f"{source} can give only {stock} more {box} this phase", self.rule)
            points[box] = count
            room -= count
        return points


def replenishment_phase(step: Step[State]) -> None:
    state = step.state
    for _, transfers in ask_both(step, Replenish):
        for id, source, points in transfers:
            ap, fp = points["AP"], points["FP"]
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
