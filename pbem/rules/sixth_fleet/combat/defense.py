"""The Defense die roll of 10.3, 10.4, 10.5 and 10.9."""

from collections.abc import Sequence

from pbem.core.components import is_stand_in
from pbem.core.errors import Illegal
from pbem.core.events import Modifier
from pbem.core.hexes import label
from pbem.core.questions import Question
from pbem.core.step import Step
from pbem.rules.fleet.advanced.logistics import spend
from pbem.rules.fleet.dice import on_table
from pbem.rules.fleet.events import Share, Totalled
from pbem.rules.fleet.geography import Base
from pbem.rules.fleet.names import Name, among, pick
from pbem.rules.fleet.state import ids, patrols
from pbem.rules.fleet.units import SURFACE, Unit, by_hex
from pbem.rules.sixth_fleet import values
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.advanced.events import WarheadsSpent
from pbem.rules.sixth_fleet.advanced.first_use import go_nuclear
from pbem.rules.sixth_fleet.advanced.nuclear import AAA_FACTOR, NuclearDefense
from pbem.rules.sixth_fleet.combat.attacks import Attack, coast_of
from pbem.rules.sixth_fleet.combat.weapons import BOMB, SSM, TORPEDO, WEAPONS
from pbem.rules.sixth_fleet.state import AV8, State

MOST_DEFENDERS = 5
STRIP_CLOSE_AA = 9  # 17.2


class Defend(Question[State, tuple[str, ...]]):
    units: Sequence[Unit]

    kind = "screen"
    rule = "10.3"
    verbs = ("screen",)
    automatic = "the five best ASW units defend against torpedoes"

    def prompt(self) -> str:
        return f"Torpedo attack: choose up to five defenders from {', '.join(ids(self.units))}."

    def moot(self) -> bool:
        return len(self.units) <= MOST_DEFENDERS

    def default(self) -> tuple[str, ...]:
        return ids(sorted(self.units, key=lambda unit: -unit.printed("asw"))[:MOST_DEFENDERS])

    def read(self, order: tuple[Name, ...]) -> tuple[str, ...]:
        units = pick(self.state, order, among(ids(self.units), "able to defend", self.rule))
        if len(units) > MOST_DEFENDERS:
            raise Illegal("at most five units defend", self.rule, "name fewer")
        return ids(units)

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (" ".join(["screen", *answer]),)

    def subjects(self) -> tuple[str, ...]:
        return ids(self.units)


def _screen(step: Step[State], force: Force, attack: Attack) -> list[Share]:
    state, side = step.state, force.enemy
    vessels = coast_of(force, attack, state.vessels(side, attack.hex))
    chosen = step.ask(Defend(state, side, [unit for unit in vessels if values.asw(state, unit)]))
    return [Share.printed(u, "asw", "ASW") for u in state.living(chosen)]


def _shelters(state: State, base: Base, side: str) -> bool:
    """10.9: no base defends its enemy's ships. Nor does a neutral's in the advanced game."""
    owner = state.owner(base)
    return owner == side if owner else not state.advanced


def anti_air(
    force: Force, attack: Attack, stack: Sequence[str], targets: Sequence[str]
) -> list[Share]:
    """Step 5 of 10.4 and 10.5. Ships in a base add nothing to the base's own defense."""
    state, side, jamming = force.state, force.enemy, 1 if force.jams else 0
    shares = []

    def area(ship: Unit, less: int = 0) -> Share:
        return Share(
            ship.id, values.area_aa(state, ship) - less, "Area", ship.is_stand_in("area_aa")
        )

    ships = state.living(stack)
    stack = ids(ships)
    shares += [area(ship, jamming) for ship in ships]
    shares += [
        Share.printed(ship, "close_aa", "Close")
        for above, ship in zip([None, *stack], ships, strict=False)
        if ship.id in targets or above in targets
    ]
    base = state.bases.get(attack.hex)
    if attack.base == AV8:
        shares.append(Share("the strip", STRIP_CLOSE_AA - jamming, "Close"))
    elif base and (attack.base or _shelters(state, base, side)):
        points = values.base_close_aa(state, base) - (jamming if attack.base else 0)
        shares.append(Share(base.name, points, "Close", is_stand_in(base.row, "close_aa")))
    if attack.kind == SSM and (planes := patrols(state, side).get(attack.hex)):
        shares.append(Share("CAP", 2 if any(p.counter.has("fleet-defense") for p in planes) else 1))
    crossed = force.path[1:] if attack.kind == BOMB else attack.path  # ruling R68
    afloat = by_hex(state.find(side, SURFACE))
    for hex in dict.fromkeys(hex for hex, _ in crossed if hex != attack.hex):
        shares += map(area, afloat.get(hex, ()))
    return [share for share in shares if share.points > 0]


def _nuclear_anti_air(
    step: Step[State], attack: Attack, side: str, shares: list[Share]
) -> tuple[str, ...]:
    """19.2: ask which ships fire nuclear Area AA."""
    ships = [share.unit for share in shares if share.what == "Area"]
    provoked = any(firer.nuclear for firer in attack.firers)
    chosen = step.ask(NuclearDefense(step.state, side, ships, provoked))
    for id in chosen:
        step.record(WarheadsSpent(id, "AAA"))
    return chosen


def defense_roll(
    step: Step[State],
    force: Force,
    attack: Attack,
    stack: Sequence[str],
    targets: Sequence[str],
    supposed: bool = False,
) -> int:
    """The Defense modifier. With nothing to defend with there is no roll (ruling R71).

    A roll that is only `supposed`, for its odds, has no political consequences.
    """
    state, side, rule = step.state, force.enemy, WEAPONS[attack.kind].rule
    if attack.kind not in (TORPEDO, SSM, BOMB):
        return 0
    if attack.kind == TORPEDO:
        shares = _screen(step, force, attack)
    else:
        shares = anti_air(force, attack, stack, targets)
        if armed := _nuclear_anti_air(step, attack, side, shares):
            if not supposed:
                go_nuclear(step, side)
            shares = anti_air(force, attack, stack, targets)  # an ally may have left the war
            shares += [
                Share(id, (AAA_FACTOR - 1) * values.area_aa(state, state.units[id]), "nuclear")
                for id in armed
            ]
    total = sum(share.points for share in shares)
    step.record(Totalled(side, "defense", tuple(shares), total, rule))
    spend(step, "AAA", {share.unit: 1 for share in shares if share.what == "Area"})
    if not total and not state.uses("always-defend"):
        return 0
    formed = any(state.group_of(target) for target in targets)
    modifiers = [Modifier(2, "Task Force", "6.2")] if formed else []
    purpose = f"defense of {attack.base or label(attack.hex)}"
    return on_table(step, "defense", total, purpose, side, rule, modifiers)
