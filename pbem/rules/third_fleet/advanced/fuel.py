"""16.5 The Fuel Phase."""

from pbem.core.hexes import Hex
from pbem.core.step import Step
from pbem.rules.fleet.advanced.supplies import spend
from pbem.rules.fleet.combat.damage import SUNK
from pbem.rules.fleet.units import SURFACE, Unit
from pbem.rules.third_fleet.combat.damage import remove
from pbem.rules.third_fleet.sites import parts
from pbem.rules.third_fleet.state import PORT, State


def fuel_phase(step: Step[State]) -> None:
    state = step.state
    free = 2 - state.uses("slow-fuel-1") if state.uses("slow-fuel") else -1  # ruling R15
    for side in state.theatre.sides:
        ships = state.find(side, SURFACE)
        burning = [
            ship.id
            for ship in ships
            if state.crippled.get(ship.id, 2) > 1
            and any(state.steamed.get((ship.id, state.turn - ago), 0) > free for ago in range(3))
        ]
        spend(step, "Fuel", dict.fromkeys(burning, 1))
        if state.turn % 6 == 0:  # 16.2, ruling R73
            stray = [
                ship
                for ship in ships
                if ship.type == "PC" and ship.hex not in own_ports(state, ship)
            ]
            remove(step, stray, SUNK, "not in a port of its own nation")


def own_ports(state: State, ship: Unit) -> list[Hex]:
    return [
        h
        for h, base in state.theatre.bases.items()
        if base.nation == ship.nation and PORT in parts(base)
    ]
