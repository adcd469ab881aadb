"""10.8 Air-to-Air Combat."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pbem.core.components import source_of
from pbem.core.step import Cell, Step
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.losses import Losses
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.damage import lose_steps
from pbem.rules.sixth_fleet.state import State


def weakest_first(unit: Unit) -> Any:
    return unit.type == "AEW", unit.printed("anti_air")


class Formation(NamedTuple):
    units: Sequence[Unit]
    shares: tuple[Share, ...]
    strength: int
    rank: Callable[[Unit], Any] = weakest_first

    @property
    def side(self) -> str:
        return self.units[0].side


def formation(units: Sequence[Unit], fighters: Sequence[Unit]) -> Formation:
    """10.2: an INT or ATK unit that is not flying as an interceptor has an AA value of 1."""
    shares = tuple(
        Share(unit.id, 1)
        if unit.type in ("INT", "ATK") and unit not in fighters
        else Share(unit.id, unit.printed("anti_air"), stand_in=unit.is_stand_in("anti_air"))
        for unit in units
    )
    return Formation(units, shares, sum(share.points for share in shares))


def fight(
    step: Step[State],
    row: str,
    what: str,
    attacker: Formation,
    defender: Formation,
    spared: Callable[[AirLoss], AirLoss] = lambda loss: loss,
) -> tuple[bool, bool]:
    """Whether each must return to base. `spared` is what the attacker really suffers."""
    state = step.state
    for force in (attacker, defender):
        step.record(Totalled(force.side, "anti-air", force.shares, force.strength, "10.8"))
    column = state.theatre.air_table.column(row, attacker.strength, defender.strength)

    def read(roll: int) -> Cell[tuple[AirLoss, AirLoss]]:
        text = column[str(roll)]
        own, other = map(AirLoss.parse, text.split("/"))
        if spared(own) != own:
            text += " (the attacker is spared)"
        losses = (spared(own), other)
        return Cell(losses, text, source_of(column, str(roll)), other.steps - spared(own).steps)

    table = f"Air-to-Air {'CAP/Bounce' if row == 'cap' else 'Interception'} {column['ratio']}"
    losses = step.roll(what, attacker.side, "10.8", read, table=table, quiet=(AirLoss(), AirLoss()))
    choices = [
        Losses(state, force.side, force.units, loss.steps, what.capitalize(), force.rank)
        for force, loss in zip((attacker, defender), losses, strict=True)
    ]
    for chosen in step.ask_all(choices):
        lose_steps(step, chosen)
    return losses[0].home, losses[1].home
