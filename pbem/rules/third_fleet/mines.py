"""12.0 Mines."""

from collections.abc import Sequence
from functools import partial

from pbem.core.components import source_of
from pbem.core.errors import NoGround
from pbem.core.events import Modifier
from pbem.core.hexes import Hex, distance, label, neighbours
from pbem.core.step import Cell, Step
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.air.missions import MINING, on_mission, send_home
from pbem.rules.fleet.dice import roll
from pbem.rules.fleet.mines import LayMines, Mine, choose_victims
from pbem.rules.fleet.names import Name
from pbem.rules.fleet.questions import YesOrNo
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.combat.damage import lose_steps
from pbem.rules.third_fleet.events import HelicoptersUsed, MineLaid
from pbem.rules.third_fleet.scenario import ALLIED, SOVIET
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import COMBAT_SHIPS, State

MARKERS = {SOVIET: 15, ALLIED: 9}
TORPEDOES_A_MINE = 3
MOST_SWEEP = 4


class SowMines(LayMines):
    state: State

    waters = ("coast", "restricted", "fjord", "shallow", "shoal")

    def planes(self) -> list[Unit]:
        """The aircraft on Mining, then the Soviet submarines that can lay (ruling R64)."""
        state = self.state
        boats = [
            boat
            for boat in state.find(self.side, SUBMARINE)
            if boat.nation == "SO"
            and state.left(boat.id, "TORP") >= TORPEDOES_A_MINE
            and any(state.terrain(hex) in self.waters for hex in neighbours(boat.hex))
        ]
        return (
            [*super().planes(), *boats] if state.laid.get(self.side, 0) < MARKERS[self.side] else []
        )

    def reaches(self, layer: Unit, hex: Hex) -> bool:
        return super().reaches(layer, hex) if layer.kind == AIR else distance(layer.hex, hex) == 1

    def idle(self) -> bool:
        """Submarines lay only when told to."""
        return all(layer.kind != AIR for layer in self.planes())

    def prompt(self) -> str:
        missions = self.state.missions
        layers = (
            f"{u.id} in {missions[u.id].zone}"
            if u.kind == AIR
            else f"{u.id} next to {label(u.hex)}"
            for u in self.planes()
        )
        return f"Each of these may lay a mine in coastal or shallow water: {', '.join(layers)}."

    def add(
        self, order: tuple[tuple[Hex, ...], Name | None], earlier: tuple[Mine, ...]
    ) -> tuple[Mine, ...]:
        if self.state.laid.get(self.side, 0) + len(earlier) >= MARKERS[self.side]:
            raise NoGround(
                f"all {MARKERS[self.side]} of your mine markers are laid",
                self.rule,
                "drop this line",
            )
        return super().add(order, earlier)


def mine_segment(step: Step[State]) -> None:
    state = step.state
    for side in (SOVIET, ALLIED):
        for layer, hex in step.ask(SowMines(state, side)):
            step.record(MineLaid(side, layer, hex))
            spend(step, "TORP", {layer: TORPEDOES_A_MINE})
        send_home(step, on_mission(state, side, MINING))


class Sweep(YesOrNo):
    """Helicopters serve once in an Action Phase, so their owner may save them."""

    units: Sequence[Unit]
    hex: Hex
    gain: int  # what the minesweepers leave them to add

    kind = "sweep"
    rule = "12.2"
    verbs = ("sweep",)
    automatic = "the RH-53 sweeps for the first force that it can help"
    policies = ("always", "never")

    @classmethod
    def lacks(cls, state: State) -> str:
        return "" if any(unit.type == "MSW" for unit in state.units.values()) else "an RH-53"

    def helicopters(self) -> list[str]:
        return [
            unit.id
            for unit in self.state.find(self.side, AIR)
            if unit.type == "MSW"
            and unit.id not in self.state.swept
            and distance(unit.hex, self.hex) <= 2
        ]

    def prompt(self) -> str:
        return (
            f"Mines in {label(self.hex)} threaten {', '.join(ids(self.units))}."
            f" {self.helicopters()[0]} may add {self.gain}, once this turn."
        )

    def default(self) -> bool:
        return bool(self.gain and self.helicopters())

    def refrain(self) -> bool:
        return False

    def subjects(self) -> tuple[str, ...]:
        return ids(self.units)


def _sweeping(step: Step[State], units: Sequence[Unit], hex: Hex) -> list[Modifier]:
    state, side = step.state, units[0].side
    ships = min(sum(ship.printed("sweep") for ship in state.find(side, SURFACE, hex)), MOST_SWEEP)
    found = [Modifier(ships, "minesweepers", "12.2")]
    if step.ask(question := Sweep(state, side, units, hex, min(2, MOST_SWEEP - ships))):
        found.append(Modifier(question.gain, unit := question.helicopters()[0], "12.2"))
        step.record(HelicoptersUsed(unit))
    return found


def strike_mines(step: Step[State], units: Sequence[Unit], hex: Hex) -> bool:
    """12.2: roll for the mines in the hex. Returns whether any unit was hit."""
    state, side, column = step.state, units[0].side, str(step.state.mines[hex])
    table = state.theatre.mine_table

    def read(total: int) -> Cell[int]:
        row = table[min(total, len(table) - 1)]
        hits = int(row[column] or 0)
        return Cell(hits, f"{hits} hit" if hits else "no effect", source_of(row, column), -hits)

    modifiers = _sweeping(step, units, hex)
    hits = roll(
        step,
        f"mines in {label(hex)}",
        side,
        "12.2",
        read,
        quiet=0,
        modifiers=modifiers,
        table=f"Mines {column}",
    )
    able = [
        u for u in units if not (u.damaged and u.type in COMBAT_SHIPS and u.printed("defense") >= 5)
    ]
    if not (hits and able):
        return False

    evens = range(0, 10, 2) if len(able) > hits else ()
    lose_steps(step, choose_victims(step, able, hits, evens, partial(prize, state)))
    return True
