"""10.3 to 10.7: the rolls of one attack. Play and the odds both go through these."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pbem.core.events import Modifier
from pbem.core.hexes import distance
from pbem.core.step import Cell, Step
from pbem.rules.fleet.combat.damage import fate
from pbem.rules.fleet.combat.losses import Victims
from pbem.rules.fleet.combat.resolution import reallocate, roll_attack
from pbem.rules.fleet.combat.targets import Reallocate, Shot
from pbem.rules.fleet.dice import roll
from pbem.rules.fleet.state import STORM, patrols
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import Attack, points_of
from pbem.rules.third_fleet.combat.damage import lose_steps
from pbem.rules.third_fleet.combat.defense import Arrange
from pbem.rules.third_fleet.combat.weapons import ASW, BOMB, CLOSE, CRUISE, SSM, TORPEDO, WEAPONS
from pbem.rules.third_fleet.detection import exposed
from pbem.rules.third_fleet.sites import harm, level_for, level_name
from pbem.rules.third_fleet.state import COMBAT_SHIPS, NARROWS, PORT, STRIKERS, State
from pbem.rules.third_fleet.values import defense_of

ALL, TOP, BOTTOM, FAILS = "all", "top half", "bottom half", "the attack fails"


def targeting_roll(step: Step[State], side: str) -> str:
    """10.4. A rehearsal leaves the whole stack open, so that any ship can be named."""

    def read(face: int) -> Cell[str]:
        half = FAILS if face in (0, 9) else BOTTOM if face % 2 else TOP
        return Cell(half, half, score=int(half != FAILS))

    return roll(step, "SSM targeting", side, "10.4", read, quiet=ALL)


def half_of(stack: Sequence[str], half: str) -> Sequence[str]:
    middle = (len(stack) + 1) // 2
    return {ALL: stack, TOP: stack[:middle], BOTTOM: stack[middle:] or stack, FAILS: ()}[half]


class Flak(Victims):
    kind = "flak"
    rule = "10.6"
    automatic = "flak hits the bomber whose loss weakens the attack most"

    @classmethod
    def lacks(cls, state: State) -> str:
        return Reallocate.lacks(state)

    def order(self, unit: Unit, kills: bool) -> Any:
        return self.rank(unit), not kills


def flak(
    step: Step[State], force: Force, attack: Attack, shots: Sequence[Shot], shield: int
) -> tuple[Shot, ...]:
    """10.6: the shots that are left (ruling R55)."""
    state, side = step.state, step.state.enemy(force.side)

    def read(face: int) -> Cell[int]:
        return Cell(1 - face % 2, "no effect" if face % 2 else "a bomber is hit", score=face % 2)

    hits = sum(
        roll(step, "flak", force.side, "10.6", read, quiet=0) for least in (4, 7) if shield >= least
    )
    bombers = [p for p in force.units if p.type in STRIKERS and p.id not in force.muster.fighters]
    firing = [firer.unit for firer in attack.firers]

    def fall(plane: Unit) -> int:
        after = 0 if plane.steps == 1 else int(plane.counter.row["damaged_bombing"] or 0)
        return (after - plane.printed("bombing")) * (plane.id in firing)

    if hits and bombers:
        lose_steps(step, step.ask(Flak(state, side, bombers, hits, "Flak", fall)))
    return reallocate(step, force.side, shots, points_of(force, attack))


def is_shadowed(state: State, unit: Unit) -> bool:
    """7.4: the boat itself, or any ship in the hex of the stack (ruling R30)."""
    quarry = (each for ships in state.shadows.values() for each in state.living(ships))
    return state.sky(unit.hex) != STORM and any(
        each.id == unit.id or (each.kind == unit.kind == SURFACE and each.hex == unit.hex)
        for each in quarry
    )


def attack_modifiers(force: Force, attack: Attack, target: str) -> tuple[Modifier, ...]:
    state, kind, rule = force.state, attack.kind, WEAPONS[attack.kind].rule
    found = {} if attack.part else _against_vessel(force, attack, state.units[target])
    if kind == CRUISE:
        cap = patrols(state, state.enemy(force.side)).get(attack.hex, ())
        strength = sum(plane.printed("anti_air") for plane in cap)
        found["CAP"] = -(strength >= 9) - (strength >= 18)
    elif kind == BOMB and state.dark:
        bombers = state.living(firer.unit for firer in attack.firers)
        found["darkness"] = 0 if any(p.counter.has("night-bomber") for p in bombers) else -3
    elif kind == CLOSE and attack.part:
        found["against a base"] = -3
    return tuple(Modifier(value, reason, rule) for reason, value in found.items() if value)


def _against_vessel(force: Force, attack: Attack, unit: Unit) -> dict[str, int]:
    state, kind = force.state, attack.kind
    water, docked = state.terrain(unit.hex), unit.id in state.docked
    bonus = 1 if kind == TORPEDO and state.uses("torpedo-coordination") else 2  # ruling R5
    found = {"Tactical Coordination": bonus * is_shadowed(state, unit)}
    if kind == TORPEDO:
        found |= {
            "small target": -3 * (unit.type in ("PC", "MS")),
            "decoys": -unit.counter.has("decoys"),
        }
    elif kind == SSM:
        found |= {"confined water": -4 * (water in NARROWS), "coast": -2 * (water == "coast")}
        spotters = (
            u for u in state.vessels(force.side) if u.type in COMBAT_SHIPS or u.kind == SUBMARINE
        )
        if len(attack.path) > 1 and not any(distance(u.hex, unit.hex) == 1 for u in spotters):
            found["range, with no spotter"] = -len(attack.path)
    elif kind == BOMB:
        found |= {"docked": 6} if docked else {"confined water": 4 * (water in NARROWS)}
        found["small target"] = -3 * (unit.type == "PC")
    elif kind == ASW:
        sheltered = not harm(state, unit.hex, PORT)  # ruling R9
        sheltered &= force.kind == SURFACE or not state.uses("ships-attack-docked")
        if docked:
            found["docked"] = -3 if sheltered else 3
        else:
            found["confined water"] = 3 * (water in NARROWS or exposed(state, unit))
        found["Deep Mode"] = -(unit.id in state.deep)
    return found


def outcome_of(state: State, target: str, result: int) -> str:
    unit = state.units.get(target)
    return fate(unit, defense_of(state, unit), result) if unit else level_name(level_for(result))


def attack_roll(
    step: Step[State], side: str, kind: str, shot: Shot, shield: int, modifiers: Sequence[Modifier]
) -> int:
    state, weapon, unit = step.state, WEAPONS[kind], step.state.units.get(shot.target)
    defense = defense_of(state, unit) if unit else None
    modifiers = [Modifier(-shield, "defense", weapon.rule), *modifiers]
    outcome = partial(outcome_of, state, shot.target)
    return roll_attack(step, side, weapon, shot, modifiers, defense, outcome)


def stack_of(force: Force, attack: Attack, ships: Sequence[Unit]) -> Arrange | None:
    """The defender's choice of order, if the attack gives one."""
    if attack.part or attack.kind not in (SSM, BOMB, CLOSE):
        return None
    return Arrange(force.state, force.state.enemy(force.side), ships, WEAPONS[attack.kind].name)
