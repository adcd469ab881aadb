"""The stack under attack, and the Defense die roll of 10.3, 10.4, 10.6 and 20.3."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pbem.core.components import is_stand_in
from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.hexes import Hex, distance, label
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.combat.targets import Restack
from pbem.rules.fleet.dice import on_table
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.names import Name, among, listed, pick, read_names
from pbem.rules.fleet.questions import line_offers, ranking_policy
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import AIR, SURFACE, Unit
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.area_fire import AreaFire
from pbem.rules.third_fleet.combat.attacks import Attack, points_of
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
from pbem.rules.third_fleet.state import COMBAT_SHIPS, NARROWS, PORT, State
from pbem.rules.third_fleet.values import area_aa, draw

LONG_RANGE = 2


def _block(state: State, id: str) -> tuple[int | None, bool]:
    return state.group_of(id), id in state.docked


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


def most_are(state: State, attack: Attack, trait: Literal["skimmer", "fast"]) -> bool:
    missiles = attack.kind in (SSM, CLOSE)
    count = sum(missile_is(state, trait, firer) for firer in attack.firers)
    return missiles and 2 * count > len(attack.firers)


def _umbrella(
    force: Force, attack: Attack, targets: Sequence[str]
) -> tuple[list[Unit], list[Unit]]:
    """The ships that can fire Area AA: in the target hex, and along the way."""
    state = force.state
    ships = [ship for ship in state.find(force.enemy, SURFACE) if area_aa(state, ship)]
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
            distance(ship.hex, hex) <= (LONG_RANGE if ship.counter.has("long-range") else 0)
            for hex in crossed
        )
    ]


def _scaled(shares: list[Share], halves: int, reason: str) -> list[Share]:
    """The sum times so many halves, rounded down, shown as a correction."""
    total = sum(each.points for each in shares)
    change = total * halves // 2 - total
    return [*shares, Share(reason, change)] if change else shares


def _area(step: Step[State], force: Force, attack: Attack, targets: Sequence[str]) -> list[Share]:
    state, side = step.state, force.enemy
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
        base = state.bases[attack.hex]
        points = close_aa(state, base, attack.part or PORT)
        under.append(Share(base.name, points, "Close", is_stand_in(base.row, "close_aa")))
    return own + under


def _modifiers(force: Force, attack: Attack, targets: Sequence[str]) -> list[Modifier]:
    state, rule, cases = force.state, WEAPONS[attack.kind].rule, []
    found = [] if attack.part else [formation_modifier(state, targets, rule)]
    if attack.kind == TORPEDO:
        boat, water = force.leader, state.terrain(force.hex)
        confined = water in NARROWS or (water, boat.type) == ("shallow", "SN")
        cases += [(2, "confined water", confined), (2, "submarine detected", boat.detected)]
    if attack.kind == SSM:
        cap = patrols(state, force.enemy).get(attack.hex, ())
        tomcats = any(plane.counter.has("fleet-defense") for plane in cap)
        cases += [(1, "F-14 on CAP", tomcats and not most_are(state, attack, "skimmer"))]
        cases += [(2, "AEW on CAP", any(plane.type == "AEW" for plane in cap))]
    cases += [(-2, "EW", force.jams), (-3, "stealth", force.goes("stealth"))]
    found += [Modifier(value, reason, rule) for value, reason, holds in cases if holds]
    if any(force.muster.uses("high", p) for p in state.living(f.unit for f in attack.firers)):
        found.append(Modifier(2, "high profile", "20.1"))
    return found


def defense_roll(
    step: Step[State], force: Force, attack: Attack, stack: Sequence[str], targets: Sequence[str]
) -> int:
    """The Defense modifier. With nothing to defend with there is no roll."""
    state, side, rule = step.state, force.enemy, WEAPONS[attack.kind].rule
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


class Defend(Batch[State, str]):
    hex: Hex

    kind = "defend"
    rule = "10.3"
    verbs = ("defend",)
    automatic = "the best ASW values defend against torpedoes"
    policies = ("first UNITS",)

    @property
    def present(self) -> Sequence[Unit]:
        return self.state.vessels(self.side, self.hex)

    @property
    def most(self) -> int:
        return 4 if sum(unit.type in COMBAT_SHIPS for unit in self.present) >= 8 else 3

    def armed(self) -> tuple[str, ...]:
        able = (u for u in self.present if self.state.can_pay(u.id, u.asw_box) and u.printed("asw"))
        return ids(sorted(able, key=lambda unit: -unit.printed("asw")))

    def prompt(self) -> str:
        units = ", ".join(self.armed())
        return f"Torpedoes in {label(self.hex)}: up to {self.most} of {units} may defend."

    def moot(self) -> bool:
        return not self.armed()

    def default(self) -> tuple[str, ...]:
        return self.follow(())

    def offers(self) -> list[Offer]:
        return line_offers(self, self.armed(), lambda id: {"units": (id,)})

    def add(self, order: tuple[Name, ...], earlier: tuple[str, ...]) -> tuple[str, ...]:
        free = [id for id in self.armed() if id not in earlier]
        units = ids(pick(self.state, order, among(free, "free to defend that hex", self.rule)))
        if len(earlier + units) > self.most:
            raise Illegal(f"at most {self.most} units defend", self.rule, "name fewer")
        return units

    def line(self, item: str) -> str:
        return f"defend {item}"

    policy = ranking_policy(read_names)

    def follow(self, policy: Iterable[Name]) -> tuple[str, ...]:
        first = listed(self.state, policy)
        return tuple(sorted(self.armed(), key=lambda id: id not in first)[: self.most])

    def subjects(self) -> tuple[str, ...]:
        return ids(self.present)
