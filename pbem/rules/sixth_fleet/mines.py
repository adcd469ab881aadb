"""12.0 Mines: laying them, striking them, and sweeping them by ship and by helicopter."""

from functools import partial

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch, Question
from pbem.core.step import Cell, Step
from pbem.core.words import Words
from pbem.rules.fleet.air.missions import MINING, send_home
from pbem.rules.fleet.events import MinesChanged
from pbem.rules.fleet.mines import MOST_IN_HEX, LayMines, choose_victims
from pbem.rules.fleet.names import Name, among, pick, read_hexes
from pbem.rules.fleet.questions import answer_offers, ask_both, line_offers
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import SURFACE
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat.damage import lose_steps
from pbem.rules.sixth_fleet.events import HelicoptersAssigned
from pbem.rules.sixth_fleet.scenario import US
from pbem.rules.sixth_fleet.stakes import prize
from pbem.rules.sixth_fleet.state import State


def lay(step: Step[State], side: str, hex: Hex) -> None:
    """Beyond the hex's limit or the supply of markers, the mine is lost (ruling R76)."""
    mines, supply = step.state.mines, step.state.rules.mine_markers
    if mines.get(hex, 0) < MOST_IN_HEX and (supply is None or sum(mines.values()) < supply):
        step.record(MinesChanged(side, hex, 1))


class AirMines(LayMines):
    @classmethod
    def lacks(cls, state: State) -> str:
        return "mines" if MINING in state.rules.no_missions else ""


def mine_segment(step: Step[State]) -> None:
    for order, mines in ask_both(step, AirMines):
        for mine in mines:
            lay(step, order.side, mine.hex)
        send_home(step, order.planes())


def shortfall(roll: int, count: int) -> int:
    """12.2 and 12.3: none above the count, one on it, and the difference below it."""
    return 0 if roll > count else max(count - roll, 1)


def strike_mines(step: Step[State], force: Force) -> bool:
    """12.2, as the force leaves its hex, whose mines hit no unit twice. Whether any was hit."""
    side, hex, count = force.side, force.hex, step.state.mines[force.hex]
    units = [unit for unit in force.units if (hex, unit.id) not in force.struck]
    if not units:
        return False

    def read(roll: int) -> Cell[int]:
        hits = min(shortfall(roll, count), len(units))
        return Cell(hits, f"{hits} hit" if hits else "no effect", score=-hits)

    hits = step.roll(f"{count} mines in {label(hex)}", side, "12.2", read, quiet=0)
    if not hits:
        return False

    victims = choose_victims(
        step, units, hits, (1, 2, 3, 4) if len(units) > 1 else (), partial(prize, step.state)
    )
    force.struck.update((hex, id) for id in victims)
    lose_steps(step, victims)
    return True


def _without_mines(state: State) -> str:
    """`Question.lacks`, for a game in which no mine can ever be laid."""
    possible = MINING not in state.rules.no_missions or state.uses("submarine-mines")
    return "" if possible or state.mines else "mines"


class AssignHelicopters(Question[State, str]):
    kind = "helicopters"
    rule = "12.4"
    verbs = ("helicopters",)
    automatic = "the sweeping helicopters go aboard the first CV, or else the first AA"

    @classmethod
    def lacks(cls, state: State) -> str:
        decks = any(u.nation == "US" and u.type in ("CV", "AA") for u in state.units.values())
        return _without_mines(state) or ("" if decks else "a US CV or AA")

    def ships(self) -> tuple[str, ...]:
        ships = [ship for ship in self.state.find(US, SURFACE) if ship.nation == "US"]
        return ids(ship for type in ("CV", "AA") for ship in ships if ship.type == type)

    def prompt(self) -> str:
        return f"One of {', '.join(self.ships())} carries the minesweeping helicopters."

    def moot(self) -> bool:
        return not self.ships()

    def idle(self) -> bool:
        return len(self.ships()) == 1

    def default(self) -> str:
        return next(iter(self.ships()), "")

    def offers(self) -> list[Offer]:
        return answer_offers(self, *self.ships())

    def read(self, order: Name) -> str:
        return pick(self.state, [order], among(self.ships(), "a US CV or AA", self.rule))[0].id

    def spell(self, answer: str) -> tuple[str, ...]:
        return (f"helicopters {answer}",)


def assign_helicopters(step: Step[State]) -> None:
    if not _without_mines(step.state) and (ship := step.ask(AssignHelicopters(step.state, US))):
        step.record(HelicoptersAssigned(ship))


class Sweep(Batch[State, Hex]):
    kind = "sweep"
    rule = "12.3"
    verbs = ("sweep",)
    automatic = "minesweepers sweep wherever they are"
    policies = ("spare HEXES", "never")

    @classmethod
    def lacks(cls, state: State) -> str:
        sweepers = any(unit.type == "MS" for unit in state.units.values())
        return _without_mines(state) or ("" if sweepers else "a minesweeper")

    def sweepers(self, hex: Hex) -> int:
        return sum(ship.type == "MS" for ship in self.state.find(self.side, SURFACE, hex))

    def hexes(self) -> list[Hex]:
        return [hex for hex in self.state.mines if self.sweepers(hex)]

    def prompt(self) -> str:
        return f"You may sweep {', '.join(map(label, self.hexes()))}."

    def moot(self) -> bool:
        return not self.hexes()

    def default(self) -> tuple[Hex, ...]:
        return self.follow(())

    def offers(self) -> list[Offer]:
        return line_offers(self, self.hexes(), lambda hex: {"hex": hex})

    def add(self, order: Hex, earlier: tuple[Hex, ...]) -> tuple[Hex, ...]:
        if order in earlier:
            raise Illegal(f"{label(order)} is swept only once a phase", self.rule, "drop this line")
        if order not in self.hexes():
            raise NoGround(f"you can sweep no mine in {label(order)}", self.rule, self.prompt())
        return (order,)

    def line(self, item: Hex) -> str:
        return f"{self.verbs[0]} {label(item)}"

    @classmethod
    def policy(cls, words: Words, state: State, side: str) -> tuple[Hex, ...]:
        never = words.one_of("a way to sweep", ("spare", "never")) == "never"
        return tuple(state.map.terrain) if never else read_hexes(words, state)

    def follow(self, policy: tuple[Hex, ...]) -> tuple[Hex, ...]:
        return tuple(hex for hex in self.hexes() if hex not in policy)


class AirSweep(Sweep):
    kind = "airsweep"
    rule = "12.4"
    verbs = ("airsweep",)
    automatic = "helicopters sweep the most heavily mined hex in reach"

    @classmethod
    def lacks(cls, state: State) -> str:
        return _without_mines(state)

    def hexes(self) -> list[Hex]:
        state = self.state
        pads = [
            hex
            for hex, base in state.bases.items()
            if base.nation == "US" and hex not in state.closed
        ]
        pads += [
            ship.hex for ship in state.living([state.helicopters] if state.helicopters else [])
        ]
        near = [hex for hex in state.mines if any(distance(hex, pad) <= 1 for pad in pads)]
        return sorted(near, key=lambda hex: -state.mines[hex])

    def add(self, order: Hex, earlier: tuple[Hex, ...]) -> tuple[Hex, ...]:
        if earlier:
            raise Illegal(
                "there is one aerial attempt a phase", "12.4, ruling R78", "drop this line"
            )
        return super().add(order, earlier)

    def follow(self, policy: tuple[Hex, ...]) -> tuple[Hex, ...]:
        return super().follow(policy)[:1]


def minesweeping_phase(step: Step[State]) -> None:
    for side in step.state.sides:
        ships = Sweep(step.state, side)
        for hex in step.ask(ships):
            count = ships.sweepers(hex)  # ruling R6
            cleared = [shortfall(roll, count) for roll in range(1, 7)]
            if step.state.uses("sweep-against-mines"):
                cleared[: count - 1] = [
                    max(step.state.mines[hex] - roll, 0) for roll in range(1, count)
                ]
            _sweep(step, side, hex, f"{count} minesweepers in {label(hex)}", "12.3", cleared)
        for hex in step.ask(AirSweep(step.state, side)) if side == US else ():
            _sweep(step, side, hex, f"aerial sweep of {label(hex)}", "12.4", [1, 1, 0, 0, 0, 0])


def _sweep(
    step: Step[State], side: str, hex: Hex, what: str, rule: str, cleared: list[int]
) -> None:
    def read(roll: int) -> Cell[int]:
        count = min(cleared[roll - 1], step.state.mines[hex])
        return Cell(count, f"{count} cleared", score=count)

    if count := step.roll(what, side, rule, read, quiet=0):
        step.record(MinesChanged(side, hex, -count))
