"""16.6 Replenishment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround
from pbem.core.step import Step
from pbem.rules.fleet.advanced.replenishment import FleetReplenish, read_requisition
from pbem.rules.fleet.advanced.supplies import spend
from pbem.rules.fleet.events import Refilled, Replenishing
from pbem.rules.fleet.legality import first_legal
from pbem.rules.fleet.names import Name, Place
from pbem.rules.fleet.state import STORM
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.events import Alongside
from pbem.rules.third_fleet.sites import harm
from pbem.rules.third_fleet.state import AMMUNITION, LOGISTIC_BOXES, PORT, SUPPLY_SHIPS, State

PORT_UNITS = 4
SUPPLIER_POINTS = 6

_WORDS = {
    "ammo": "ammo",
    "ammunition": "ammo",
    "ap": "ammo",
    "bombs": "bombs",
    "fuel": "fuel",
    "fp": "fuel",
}


class Transfer(NamedTuple):
    unit: str
    source: str
    fuel: int = 0
    ammo: int = 0
    bombs: int = 0

    @property
    def points(self) -> dict[str, int]:
        return {"fuel": self.fuel, "ammo": self.ammo, "bombs": self.bombs}


read_supply_order = partial(read_requisition, _WORDS)


def refill(state: State, transfer: Transfer) -> dict[str, int]:
    """The boxes that it restores."""
    unit = state.units[transfer.unit]
    spent = {box: state.spent.get((unit.id, box), 0) for box in LOGISTIC_BOXES}
    counts = {box: spent[box] for box in AMMUNITION if transfer.ammo}
    counts |= {"BOMB": transfer.bombs, "AP": transfer.ammo, "FP": transfer.fuel}
    counts["Fuel"] = spent["Fuel"] if transfer.fuel else 0
    if transfer.source in state.units and unit.counter.roster["port_only"]:
        counts["SSM"] = counts["SSM2"] = 0
    return {box: min(count, spent[box]) for box, count in counts.items() if count and spent[box]}


def _needs(state: State, unit: Unit, source: str) -> dict[str, int]:
    """In points: one for all of a warship's fuel or ammunition, and one for each other box."""
    boxes = refill(state, Transfer(unit.id, source, 999, 999, 999))
    ammo = any(box in boxes for box in AMMUNITION if box != "BOMB")
    return {
        "fuel": boxes.get("FP", int("Fuel" in boxes)),
        "ammo": boxes.get("AP", int(ammo)),
        "bombs": boxes.get("BOMB", 0),
    }


def _is_large(unit: Unit) -> bool:
    return unit.type in SUPPLY_SHIPS or unit.type == "CV"


@dataclass
class Replenish(FleetReplenish[Transfer]):
    state: State

    rule = "16.6"

    @classmethod
    def lacks(cls, state: State) -> str:
        return state.lacks("logistics")

    def sources(self, unit: Unit) -> list[str]:
        state, hex = self.state, unit.hex
        open_ = unit.id in state.docked and not harm(state, hex, PORT) and state.sky(hex) != STORM
        found = [state.theatre.bases[hex].name] if open_ else []
        if unit.kind == SURFACE and not state.sky(hex):
            others = (ship.id for ship in state.find(self.side, SURFACE, hex) if ship.id != unit.id)
            found += [id for id in others if state.boxes.get(id, {}).keys() & {"AP", "FP"}]
        return found

    def transfer(
        self,
        unit: Unit,
        wanted: Mapping[str, int],
        named: Place | None,
        earlier: Sequence[Transfer],
    ) -> Transfer:
        state = self.state
        if unit.kind == AIR or not unit.counter.roster or unit.side != self.side:
            raise Illegal(f"{unit.id} is not on your roster", "16.1", "leave it out")
        sources = self.sources(unit)
        if isinstance(named, Name):
            sources = [source for source in sources if source in named.ids]
        elif named is not None:
            sources = [
                source for source in sources if source not in state.units and named == unit.hex
            ]
        if not sources:
            fix = "dock in an undamaged port out of storms, or join a supply ship in clear weather"
            raise NoGround(f"nothing there can supply {unit.id}", self.rule, fix)
        return first_legal(lambda source: self._draw(unit, source, wanted, earlier), sources)

    def _draw(
        self, unit: Unit, source: str, wanted: Mapping[str, int], earlier: Sequence[Transfer]
    ) -> Transfer:
        needs = _needs(self.state, unit, source)
        for other in (other for other in earlier if other.unit == unit.id):
            needs = {what: max(n - other.points[what], 0) for what, n in needs.items()}
        supply = self._at_sea if source in self.state.units else self._in_port
        points = supply(unit, source, wanted, needs, earlier)
        if not any(points.values()):
            cause = f"{unit.id} needs nothing that {source} can give"
            raise NoGround(cause, self.rule, "leave it out")
        return Transfer(unit.id, source, **points)

    def _in_port(
        self,
        unit: Unit,
        port: str,
        wanted: Mapping[str, int],
        needs: dict[str, int],
        earlier: Sequence[Transfer],
    ) -> dict[str, int]:
        served = self.state.living(transfer.unit for transfer in earlier if transfer.source == port)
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
        self,
        unit: Unit,
        source: str,
        wanted: Mapping[str, int],
        needs: dict[str, int],
        earlier: Sequence[Transfer],
    ) -> dict[str, int]:
        given = [transfer for transfer in earlier if transfer.source == source]
        stock = {"FP": self.state.left(source, "FP") - sum(t.fuel for t in given)}
        stock["AP"] = self.state.left(source, "AP") - sum(t.ammo + t.bombs for t in given)
        room, points = SUPPLIER_POINTS - sum(sum(t.points.values()) for t in given), {}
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

    def line(self, item: Transfer) -> str:
        points = "".join(f" {what} {n}" for what, n in item.points.items() if n)
        return f"replenish {item.unit}{points} from {item.source}"

    def follow(self, policy: int) -> tuple[Transfer, ...]:
        state = self.state
        return self.possible(
            unit
            for unit in state.vessels(self.side)
            if any(
                state.spent.get((unit.id, box)) and state.left(unit.id, box) < policy
                for box in LOGISTIC_BOXES
            )
        )


def replenishment_phase(step: Step[State]) -> None:
    state = step.state
    for transfers in step.ask_all([Replenish(state, side) for side in state.theatre.sides]):
        for transfer in transfers:
            step.record(Refilled(transfer.unit, transfer.source, refill(state, transfer)))
            spend(step, "AP", {transfer.source: transfer.ammo + transfer.bombs})
            spend(step, "FP", {transfer.source: transfer.fuel})
        at_sea = [transfer for transfer in transfers if transfer.source in state.units]
        suppliers = [] if state.uses("free-supplier") else [t.source for t in at_sea]  # ruling R74
        if transfers:
            step.record(
                Replenishing(tuple(dict.fromkeys([*(t.unit for t in transfers), *suppliers])))
            )
        if at_sea:
            step.record(Alongside(tuple(dict.fromkeys([*(t.unit for t in at_sea), *suppliers]))))
