"""12.1 and 12.2: laying mines, and choosing their victims."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.air.missions import MINING, on_mission
from pbem.rules.fleet.combat.damage import Losses, Victims
from pbem.rules.fleet.dice import succeeds
from pbem.rules.fleet.legality import first_legal, passes
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.questions import line_offers
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.units import Unit

MOST_IN_HEX = 4


class Mine(NamedTuple):
    plane: str
    hex: Hex


class LayMines(Batch[FleetState, Mine]):
    """Each line lays one mine, in the first of its hexes that will take it."""

    kind = "mine"
    rule = "12.1"
    verbs = ("mine",)
    waters: ClassVar[tuple[str, ...]] = ("coast",)

    def planes(self) -> list[Unit]:
        return on_mission(self.state, self.side, MINING)

    def reaches(self, layer: Unit, hex: Hex) -> bool:
        return self.state.missions[layer.id].zone == self.state.zone(hex)

    def prompt(self) -> str:
        planes = ", ".join(f"{p.id} in {self.state.missions[p.id].zone}" for p in self.planes())
        return f"Each of these lays a mine in a coastal hex of its zone: {planes}."

    def moot(self) -> bool:
        return not self.planes()

    def places(self, layer: Unit) -> list[Mine]:
        """Where it can lay, with the hexes nearest the enemy's vessels first."""
        state, order = self.state, Name(layer.id, (layer.id,))
        enemies = {unit.hex for unit in state.vessels(state.enemy(self.side))}
        waters = (hex for hex, terrain in state.map.terrain.items() if terrain in self.waters)
        hexes = [
            h for h in waters if self.reaches(layer, h) and passes(self.add, ((h,), order), ())
        ]
        hexes.sort(key=lambda hex: min((distance(hex, enemy) for enemy in enemies), default=0))
        return [Mine(layer.id, hex) for hex in hexes]

    def offers(self) -> list[Offer]:
        best = (mine for layer in self.planes() for mine in self.places(layer)[:1])
        return line_offers(self, best, lambda mine: {"units": mine[:1], "hex": mine.hex})

    def moves(self) -> Iterator[Offer]:
        for mine in (mine for layer in self.planes() for mine in self.places(layer)[1:]):
            yield Offer((self.line(mine),), "move", units=mine[:1], hex=mine.hex)

    def add(
        self, order: tuple[tuple[Hex, ...], Name | None], earlier: tuple[Mine, ...]
    ) -> tuple[Mine, ...]:
        state, (hexes, name) = self.state, order
        used = [mine.plane for mine in earlier]
        planes = [p for p in self.planes() if p.id not in used and (not name or p.id in name.ids)]

        def lay(hex: Hex) -> Mine:
            if state.map.terrain.get(hex) not in self.waters:
                raise Illegal(f"{state.place(hex)} is not a coastal hex", "12.0", "choose one")
            if state.mines.get(hex, 0) + sum(mine.hex == hex for mine in earlier) >= MOST_IN_HEX:
                raise NoGround(f"{label(hex)} has four mines", self.rule, "choose another")
            for plane in planes:
                if self.reaches(plane, hex):
                    return Mine(plane.id, hex)
            raise NoGround(f"no unit is left on Mining in {state.zone(hex)}", self.rule)

        return (first_legal(lay, hexes),)

    def line(self, item: Mine) -> str:
        return f"mine {label(item.hex)} with {item.plane}"


def choose_victims(
    step: Step[Any],
    units: Sequence[Unit],
    hits: int,
    owner_picks: Container[int],
    stake: Callable[[Unit], float],
) -> tuple[str, ...]:
    """12.2: on these faces their owner picks the units hit, and on others the enemy does."""
    state, side = step.state, units[0].side
    own, enemy = (f"{state.sides[each]} chooses" for each in (side, state.enemy(side)))
    purpose = "who picks the mines' victims"
    if not owner_picks or succeeds(step, purpose, side, "12.2", owner_picks, (own, enemy), True):
        return step.ask(Losses(state, side, units, hits, "Mines", stake, once_each=True))
    return step.ask(Victims(state, state.enemy(side), units, hits, "Mines", stake, once_each=True))
