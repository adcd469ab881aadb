"""10.8 Air-to-Air Combat."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple

from pbem.core.step import Step
from pbem.rules.fleet.air.air_combat import air_roll
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.combat.damage import Losses
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.units import Unit
from pbem.rules.sixth_fleet.combat.damage import lose_steps
from pbem.rules.sixth_fleet.state import State


def weakest_first(unit: Unit) -> Any:
    return unit.type == "AEW", unit.printed("anti_air")


class Wing(NamedTuple):
    units: Sequence[Unit]
    shares: tuple[Share, ...]
    strength: int
    rank: Callable[[Unit], Any] = weakest_first

    @property
    def side(self) -> str:
        return self.units[0].side


def wing_of(units: Sequence[Unit], fighters: Sequence[Unit], light: Collection[str] = ()) -> Wing:
    """10.2: an INT or ATK unit that is not flying as an interceptor has an AA value of 1.

    `light` units fly at extended range, at half their value (20.8, ruling R92).
    """

    def share(unit: Unit) -> Share:
        laden = unit.type in ("INT", "ATK") and unit not in fighters
        points = 1 if laden else unit.printed("anti_air")
        if unit.id in light:
            points //= 2
        return Share(unit.id, points, stand_in=not laden and unit.is_stand_in("anti_air"))

    shares = tuple(map(share, units))
    return Wing(units, shares, sum(share.points for share in shares))


def fight(
    step: Step[State],
    row: Literal["interception", "cap"],
    what: str,
    attacker: Wing,
    defender: Wing,
    spared: Callable[[AirLoss], AirLoss] = lambda loss: loss,
) -> tuple[bool, bool]:
    """Returns whether each side must go home. `spared` is what the attacker really suffers."""
    state = step.state
    for force in (attacker, defender):
        step.record(Totalled(force.side, "anti-air", force.shares, force.strength, "10.8"))
    column = state.theatre.air_table.column(row, attacker.strength, defender.strength)

    table = f"Air-to-Air {'CAP/Bounce' if row == 'cap' else 'Interception'} {column['ratio']}"
    losses = air_roll(step, what, attacker.side, column, table, spared)
    choices = [
        Losses(state, force.side, force.units, loss.steps, what.capitalize(), force.rank)
        for force, loss in zip((attacker, defender), losses, strict=True)
    ]
    for chosen in step.ask_all(choices):
        lose_steps(step, chosen)
    return losses[0].home, losses[1].home
