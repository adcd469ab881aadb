"""12.1 and 12.2: laying mines, and striking them."""

from pbem.core.hexes import Hex, label
from pbem.core.step import Cell, Step
from pbem.rules.fleet.air.missions import send_home
from pbem.rules.fleet.combat.losses import Losses, Victims
from pbem.rules.fleet.events import MinesChanged
from pbem.rules.fleet.mines import MOST_IN_HEX, LayMines
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat.damage import lose_steps
from pbem.rules.sixth_fleet.state import State


def lay(step: Step[State], side: str, hex: Hex) -> None:
    """Beyond the hex's limit or the supply of markers, the mine is lost (ruling R76)."""
    mines, supply = step.state.mines, step.state.rules.mine_markers
    if mines.get(hex, 0) < MOST_IN_HEX and (supply is None or sum(mines.values()) < supply):
        step.record(MinesChanged(side, hex, 1))


def mine_segment(step: Step[State]) -> None:
    orders = [LayMines(step.state, side) for side in step.state.theatre.sides]
    for order, mines in zip(orders, step.ask_all(orders), strict=True):
        for mine in mines:
            lay(step, order.side, mine.hex)
        send_home(step, order.planes())


def shortfall(roll: int, count: int) -> int:
    """12.2 and 12.3: none above the count, one on it, and the difference below it."""
    return 0 if roll > count else max(count - roll, 1)


def strike_mines(step: Step[State], force: Force) -> bool:
    """12.2, as the force leaves its hex, whose mines hit no unit twice. Whether any was hit."""
    state, side, hex, count = step.state, force.side, force.hex, step.state.mines[force.hex]
    units = [unit for unit in force.units if (hex, unit.id) not in force.struck]
    if not units:
        return False

    def read(roll: int) -> Cell[int]:
        hits = min(shortfall(roll, count), len(units))
        return Cell(hits, f"{hits} hit" if hits else "no effect", score=-hits)

    hits = step.roll(f"{count} mines in {label(hex)}", side, "12.2", read, quiet=0)
    if not hits:
        return False

    def picker(roll: int) -> Cell[str]:
        chooser = side if roll <= 4 else state.enemy(side)
        return Cell(chooser, f"{state.theatre.sides[chooser]} chooses", score=int(roll <= 4))

    chooser = side
    if len(units) > 1:
        chooser = step.roll("who picks the mines' victims", side, "12.2", picker, quiet=side)
    question = Losses if chooser == side else Victims
    victims = step.ask(question(state, chooser, units, hits, "Mines", once_each=True))
    force.struck.update((hex, id) for id in victims)
    lose_steps(step, victims)
    return True
