"""The stack under attack, and the Defense die roll of 10.3, 10.4, 10.6 and 20.3."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pbem.core.components import is_stand_in
from pbem.core.events import Modifier
from pbem.core.hexes import distance, label
from pbem.core.step import Step
from pbem.rules.fleet.advanced.supplies import spend
from pbem.rules.fleet.combat.targets import Restack
from pbem.rules.fleet.dice import on_table
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.area_fire import AreaFire
from pbem.rules.third_fleet.combat.attacks import Attack, points_of
from pbem.rules.third_fleet.combat.escorts import Defend
from pbem.rules.third_fleet.combat.weapons import (
    ASW,
    BOMB,
    CLOSE,
    CRUISE,
    SSM,
    TORPEDO,
    WEAPONS,
    missile_is,
)
from pbem.rules.third_fleet.groups import formation_modifier
from pbem.rules.third_fleet.sites import close_aa
from pbem.rules.third_fleet.state import NARROWS, PORT, State
from pbem.rules.third_fleet.values import area_aa, draw

LONG_RANGE = 2


def _block(state: State, id: str) -> tuple[int | None, bool]:
    return state.group_of(id), id in state.docked


@dataclass
class Arrange(Restack):
    """Groups, loose ships and docked ships each stay together (ruling R45)."""

    state: State

    automatic = "groups keep their order; loose ships put the best Close AA under the most valuable"

    def _below(self, top: Sequence[str]) -> tuple[str, ...]:
        formed = [
            id for ships in self.state.groups.values() for id in ships if id in ids(self.ships)
        ]
        order = super()._below(list(dict.fromkeys([*top, *formed])))
        blocks = [_block(self.state, id) for id in order]
        return tuple(sorted(order, key=lambda id: blocks.index(_block(self.state, id))))


def most_are(state: State, attack: Attack, trait: str) -> bool:
    missiles = attack.kind in (SSM, CLOSE)
    count = sum(missile_is(state, trait, firer) for firer in attack.firers)
    return missiles and 2 * count > len(attack.firers)


def _umbrella(
    force: Force, attack: Attack, targets: Sequence[str]
) -> tuple[list[Unit], list[Unit]]:
    """The ships that can fire Area AA: in the target hex, and along the way."""
    state = force.state
    ships = [ship for ship in state.find(state.enemy(force.side), SURFACE) if area_aa(state, ship)]
    masks = NARROWS if attack.kind == BOMB or state.uses("fjord-masks-ssm") else ("restricted",)
    masked = attack.part or state.terrain(attack.hex) in masks
    here = [] if masked else [ship for ship in ships if ship.hex == attack.hex]
    if state.uses("group-area-aa"):
        here = [ship for ship in here if state.group_of(ship.id) in map(state.group_of, targets)]
    crossed = (
        {hex for hex, _ in force.path[1:]}
        if attack.kind == BOMB
        else set(attack.path if attack.path[1:] else ())
    )
    return here, [
        ship
        for ship in ships
        if ship.hex != attack.hex
        and any(
            distance(ship.hex, hex) <= LONG_RANGE * ship.counter.has("long-range")
            for hex in crossed
        )
    ]


def _scaled(shares: list[Share], halves: int, reason: str) -> list[Share]:
    """The sum times so many halves, rounded down, shown as a correction."""
    total = sum(each.points for each in shares)
    change = total * halves // 2 - total
    return [*shares, Share(reason, change)] if change else shares


def _area(step: Step[State], force: Force, attack: Attack, targets: Sequence[str]) -> list[Share]:
    state, side = step.state, step.state.enemy(force.side)
    here, along = _umbrella(force, attack, targets)
    barrage = step.ask(AreaFire(state, side, [*here, *along], points_of(force, attack)))
    adjacent = force.kind == AIR and attack.kind == SSM and len(attack.path) <= 1

    def fired(ships: Sequence[Unit]) -> list[Share]:
        found = []
        for ship in (ship for ship in ships if ship.id not in barrage.held):
            times = 5 if ship.id in barrage.nuclear else 1
            if adjacent and ship.counter.has("long-range"):
                times *= 2 if state.uses("long-range-x2") else 6  # ruling R3
            what = "Area" if times == 1 else f"Area x{times}"
            found.append(
                Share(ship.id, area_aa(state, ship) * times, what, ship.is_stand_in("area_aa"))
            )
        return found

    inner, outer = fired(here), fired(along)
    draw(step, side, "N-AAA", dict.fromkeys(barrage.nuclear, 1))
    spend(step, "AAA", {each.unit: 1 for each in (*inner, *outer)})
    if most_are(state, attack, "skimmer"):  # ruling R1
        inner = _scaled(inner, 1, "sea-skimmers")
        outer = _scaled(outer, 1 if state.uses("halve-path-aa") else 2, "sea-skimmers")
    return inner + outer


def _close(
    state: State, attack: Attack, stack: Sequence[str], targets: Sequence[str]
) -> list[Share]:
    """Of the targets and the ships beneath them, wrapping within each group (ruling R46)."""
    beneath: dict[str, None] = {}
    for target in targets if stack else ():
        block = [id for id in stack if _block(state, id) == _block(state, target)]
        beneath[block[(block.index(target) + 1) % len(block)]] = None

    def fired(ships: Iterable[str]) -> list[Share]:
        armed = (ship for ship in state.living(ships) if ship.printed("close_aa"))
        return [Share.printed(s, "close_aa", "Close") for s in armed]

    own, under = fired(targets if stack else ()), fired(id for id in beneath if id not in targets)
    if most_are(state, attack, "fast"):  # ruling R2
        own = _scaled(own, 1, "fast SSM")
        under = _scaled(under, 3 if state.uses("literal-fast-ssm") else 1, "fast SSM")
    if attack.kind == BOMB and (attack.part or state.docked.intersection(targets)):
        base = state.theatre.bases[attack.hex]
        points = close_aa(state, base, attack.part or PORT)
        under.append(Share(base.name, points, "Close", is_stand_in(base.row, "close_aa")))
    return own + under


def _modifiers(force: Force, attack: Attack, targets: Sequence[str]) -> list[Modifier]:
    state, rule = force.state, WEAPONS[attack.kind].rule
    found = [] if attack.part else [formation_modifier(state, targets, rule)]
    if attack.kind == TORPEDO:
        boat, water = force.leader, state.terrain(force.hex)
        confined = water in NARROWS or (water, boat.type) == ("shallow", "SN")
        found += [
            Modifier(2 * confined, "confined water", rule),
            Modifier(2 * boat.detected, "submarine detected", rule),
        ]
    if attack.kind == SSM:
        cap = patrols(state, state.enemy(force.side)).get(attack.hex, ())
        skimmers = most_are(state, attack, "skimmer")
        tomcats = not skimmers and any(plane.counter.has("fleet-defense") for plane in cap)
        found.append(Modifier(int(tomcats), "F-14 on CAP", rule))
        found.append(Modifier(2 * any(plane.type == "AEW" for plane in cap), "AEW on CAP", rule))
    firers = state.living(firer.unit for firer in attack.firers)
    return [
        *found,
        Modifier(-2 * force.jams, "EW", rule),
        Modifier(-3 * force.goes("stealth"), "stealth", rule),
        Modifier(2 * any(force.muster.uses("high", p) for p in firers), "high profile", "20.1"),
    ]


def defense_roll(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], targets: Sequence[str]
) -> int:
    """The Defense modifier. With nothing to defend with there is no roll."""
    state, side, rule = step.state, step.state.enemy(force.side), WEAPONS[attack.kind].rule
    if attack.kind in (CRUISE, ASW) or (attack.kind == CLOSE and attack.part):
        return 0
    if attack.kind == TORPEDO:
        escorts = state.living(step.ask(Defend(state, side, attack.hex)))
        shares = [Share.printed(u, "asw", "ASW") for u in escorts]
    else:
        shares = [] if attack.kind == CLOSE else _area(step, force, attack, targets)
        shares += _close(state, attack, stack, targets)
    total = sum(each.points for each in shares)
    step.record(Totalled(side, "defense", tuple(shares) if total else (), total, rule))
    if not total:
        return 0
    purpose = f"defense of {attack.base or label(attack.hex)}"
    return on_table(step, "defense", total, purpose, side, rule, _modifiers(force, attack, targets))
