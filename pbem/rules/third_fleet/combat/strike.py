"""10.3 to 10.7: the rolls of one attack. Play and the odds both go through these."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pbem.core.events import Modifier
from pbem.core.hexes import distance
from pbem.core.step import Cell, Step
from pbem.rules.fleet.air.missions import quarry_of
from pbem.rules.fleet.combat.damage import Victims, fate
from pbem.rules.fleet.combat.resolution import reallocate, roll_attack
from pbem.rules.fleet.combat.targets import Reallocate, Shot
from pbem.rules.fleet.dice import roll, succeeds
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.state import STORM, ids, patrols
from pbem.rules.fleet.units import SUBMARINE, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import Attack, points_of
from pbem.rules.third_fleet.combat.damage import lose_steps
from pbem.rules.third_fleet.combat.defense import Arrange
from pbem.rules.third_fleet.combat.weapons import ASW, BOMB, CLOSE, CRUISE, SSM, TORPEDO, WEAPONS
from pbem.rules.third_fleet.detection import exposed
from pbem.rules.third_fleet.sites import damage_at, level_for, level_name
from pbem.rules.third_fleet.stakes import prize
from pbem.rules.third_fleet.state import COMBAT_SHIPS, NARROWS, PORT, STRIKERS, State
from pbem.rules.third_fleet.values import defense_of

ALL, TOP, BOTTOM, FAILS = "all", "top half", "bottom half", "the attack fails"

FLAK_DICE = (4, 7)  # a die is rolled for each of these that the Defense modifier reaches
_ODD = range(1, 10, 2)


def targeting_roll(step: Step[State], side: str) -> str:
    """10.4. A rehearsal leaves the whole stack open, so that any ship can be named."""

    def read(face: int) -> Cell[str]:
        half = FAILS if face in (0, 9) else BOTTOM if face % 2 else TOP
        return Cell(half, half, score=0 if half == FAILS else 1)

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


class ShareAgain(Reallocate):
    rule = "10.6"


def flak(
    step: Step[State], force: Force, attack: Attack, shots: Sequence[Shot], shield: int
) -> tuple[Shot, ...]:
    """10.6: roll for flak, and return the shots that are left (ruling R55)."""
    state, side = step.state, force.enemy

    texts, hits = ("no effect", "a bomber is hit"), 0
    for least in FLAK_DICE:
        if shield >= least and not succeeds(step, "flak", force.side, "10.6", _ODD, texts, True):
            hits += 1
    bombers = [p for p in force.units if p.type in STRIKERS and p.id not in force.muster.fighters]
    firing = [firer.unit for firer in attack.firers]

    def fall(plane: Unit) -> int:
        after = 0 if plane.steps == 1 else int(plane.counter.row["damaged_bombing"] or 0)
        return after - plane.printed("bombing") if plane.id in firing else 0

    if hits and bombers:
        lose_steps(step, step.ask(Flak(state, side, bombers, hits, "Flak", fall)))
    return reallocate(step, ShareAgain, force.side, shots, points_of(force, attack))


def is_shadowed(state: State, unit: Unit) -> bool:
    """7.4: the boat itself, or any ship in the hex of the stack (ruling R30)."""
    quarry = set(ids(quarry_of(state, unit)))
    return state.sky(unit.hex) != STORM and any(map(quarry.intersection, state.shadows.values()))


def attack_modifiers(force: Force, attack: Attack, target: str) -> tuple[Modifier, ...]:
    state, kind, rule = force.state, attack.kind, WEAPONS[attack.kind].rule
    found = {} if attack.part else _against_vessel(force, attack, state.units[target])
    if kind == CRUISE:
        cap = patrols(state, force.enemy).get(attack.hex, ())
        strength = sum(plane.printed("anti_air") for plane in cap)
        found["CAP"] = -2 if strength >= 18 else -1 if strength >= 9 else 0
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
    cases = [("Tactical Coordination", bonus, is_shadowed(state, unit))]
    if kind == TORPEDO:
        cases += [("small target", -3, unit.type in ("PC", "MS"))]
        cases += [("decoys", -1, unit.counter.has("decoys"))]
    elif kind == SSM:
        spotters = (
            u for u in state.vessels(force.side) if u.type in COMBAT_SHIPS or u.kind == SUBMARINE
        )
        blind = len(attack.path) > 1 and not any(distance(u.hex, unit.hex) == 1 for u in spotters)
        cases += [("confined water", -4, water in NARROWS), ("coast", -2, water == "coast")]
        cases += [("range, with no spotter", -len(attack.path), blind)]
    elif kind == BOMB:
        cases += [("docked", 6, True) if docked else ("confined water", 4, water in NARROWS)]
        cases += [("small target", -3, unit.type == "PC")]
    elif kind == ASW:
        sheltered = not damage_at(state, unit.hex, PORT)  # ruling R9
        sheltered &= force.kind == SURFACE or not state.uses("ships-attack-docked")
        confined = not docked and (water in NARROWS or exposed(state, unit))
        cases += [("docked", -3 if sheltered else 3, docked), ("confined water", 3, confined)]
        cases += [("Deep Mode", -1, unit.id in state.deep)]
    return {reason: value for reason, value, holds in cases if holds}


def outcome_of(state: State, target: str, result: int) -> str:
    unit = state.units.get(target)
    return fate(unit, defense_of(state, unit), result) if unit else level_name(level_for(result))


def attack_roll(
    step: Step[State],
    side: str,
    kind: AttackKind,
    shot: Shot,
    shield: int,
    modifiers: Sequence[Modifier],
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
    return Arrange(
        force.state, force.enemy, ships, WEAPONS[attack.kind].name, partial(prize, force.state)
    )
