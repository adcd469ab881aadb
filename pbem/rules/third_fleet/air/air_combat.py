"""10.8 Air-to-Air Combat."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pbem.core.events import Modifier
from pbem.core.step import Step
from pbem.rules.fleet.air.air_combat import air_roll
from pbem.rules.fleet.air.missions import INTERCEPTION
from pbem.rules.fleet.charts import AirLoss
from pbem.rules.fleet.combat.damage import Losses, Victims
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.units import Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.damage import lose_steps
from pbem.rules.third_fleet.state import State
from pbem.rules.third_fleet.values import after_dark

Contest = Literal["interception", "cap", "bounce", "stealth"]  # a row of the Air-to-Air Table


class Wing(NamedTuple):
    """One side in an air combat."""

    units: Sequence[Unit]  # those that can take losses
    fighters: Sequence[Unit]
    shares: tuple[Share, ...]
    jams: bool

    @property
    def side(self) -> str:
        return self.units[0].side

    @property
    def strength(self) -> int:
        return sum(each.points for each in self.shares)

    def beside(self, other: "Wing") -> "Wing":
        units, fighters = [*self.units, *other.units], [*self.fighters, *other.fighters]
        return Wing(units, fighters, self.shares + other.shares, self.jams or other.jams)


def wing_of(state: State, planes: Sequence[Unit], force: Force | None = None) -> Wing:
    """Outside a flight, INT units are fighters. Role, range, then darkness (ruling R61)."""

    def each(plane: Unit) -> Share:
        points = plane.printed("anti_air")
        points = force.adjusted(plane, "anti_air", points) if force else points
        return Share(
            plane.id,
            after_dark(state, plane, points),
            stand_in=bool(points) and plane.is_stand_in("anti_air"),
        )

    fighters = force.fighters if force else [plane for plane in planes if plane.type == "INT"]
    return Wing(planes, fighters, tuple(map(each, planes)), any(p.type == "EW" for p in planes))


class Kills(Victims):
    kind = "kills"
    rule = "10.8"
    automatic = "in air combat, finish off damaged enemy units, then hit the most valuable"

    @classmethod
    def lacks(cls, state: State) -> str:
        if state.uses("owner-picks-losses"):
            return "air losses that the enemy picks"
        return state.lacks_aircraft("cap", INTERCEPTION)


def _suffer(step: Step[State], wing: Wing, steps: int, cause: str) -> None:
    """Fighters first, and chosen by the side that inflicts them (ruling R7)."""
    state = step.state
    for pool in (wing.fighters, [unit for unit in wing.units if unit not in wing.fighters]):
        due = min(steps, sum(unit.steps for unit in pool))
        if due and state.uses("owner-picks-losses"):
            lose_steps(step, step.ask(Losses(state, wing.side, pool, due, cause)))
        elif due:
            lose_steps(step, step.ask(Kills(state, state.enemy(wing.side), pool, due, cause)))
        steps -= due


def jamming(row: Contest, attacker: Wing, defender: Wing) -> list[Modifier]:
    return [
        Modifier(2 if attacker.jams and row != "stealth" else 0, "attacker's EW", "10.8"),
        Modifier(-2 if defender.jams else 0, "defender's EW", "10.8"),
    ]


def fight(
    step: Step[State],
    row: Contest,
    what: str,
    attacker: Wing,
    defender: Wing,
    more: Sequence[Modifier] = (),
) -> tuple[bool, bool]:
    """Roll for the combat and take the losses. Returns whether each side must go home."""
    by_ratio = row in ("interception", "cap")
    for wing in (attacker, defender) if by_ratio else ():
        step.record(Totalled(wing.side, "anti-air", wing.shares, wing.strength, "10.8"))
    column = step.state.theatre.air_table.column(row, attacker.strength, defender.strength)
    modifiers = [*jamming(row, attacker, defender), *more]
    title = f"Air-to-Air {'CAP' if row == 'cap' else row.capitalize()}"
    table = f"{title} {column['ratio']}" if by_ratio else title

    def spared(loss: AirLoss) -> AirLoss:
        return AirLoss() if row == "bounce" else loss

    losses = air_roll(step, what, attacker.side, column, table, spared, modifiers)
    for wing, loss in zip((attacker, defender), losses, strict=True):
        _suffer(step, wing, loss.steps, what[0].upper() + what[1:])
    return losses[0].home, losses[1].home
