"""The stacks and bases that a force has the weapons to attack."""

from collections.abc import Iterator

from pbem.core.hexes import Hex, distance
from pbem.rules.fleet.air.missions import COORDINATION, on_mission
from pbem.rules.fleet.combat.offers import Outlook, Prospect, at_base, at_ships
from pbem.rules.fleet.combat.targets import MOST_SUPPORT
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.legality import passes
from pbem.rules.sixth_fleet.action.force import Force
from pbem.rules.sixth_fleet.combat import attacks, resolution, weapons
from pbem.rules.sixth_fleet.combat.attacks import CRUISE
from pbem.rules.sixth_fleet.combat.weapons import (
    ASW,
    BOMB,
    GUNNERY,
    SSM,
    TORPEDO,
    WEAPONS,
    Firer,
    usual_firer,
)
from pbem.rules.sixth_fleet.stakes import prize, raid_prize

_MOST_SHARED = {TORPEDO: 2, ASW: 1, GUNNERY: 2}


def arms_of(force: Force, verb: AttackKind) -> list[tuple[int, int]]:
    kind = SSM if verb == CRUISE else verb
    firers = [(unit, usual_firer(force, kind, unit)) for unit in weapons.able(force, kind)]
    if verb == CRUISE:
        firers = [(unit, Firer(unit.id, cruise=True)) for unit, _ in firers]
        firers = [pair for pair in firers if passes(weapons.require_able, force, SSM, *pair)]
    return [(weapons.range_of(kind, *p), weapons.share(kind, *p).points) for p in firers]


def prospects(force: Force) -> Iterator[Prospect]:
    state = force.state
    hexes = dict.fromkeys(unit.hex for unit in state.vessels(force.enemy) if unit.detected)

    def support(hex: Hex) -> int:
        return len(on_mission(state, force.side, COORDINATION, state.zone(hex))[:MOST_SUPPORT])

    for verb in (*WEAPONS, CRUISE):
        if not (arms := arms_of(force, verb)):
            continue
        reach = force.left + max(arms)[0]
        for hex in (hex for hex in hexes if verb != CRUISE and distance(force.hex, hex) <= reach):
            if stakes := {u.id: prize(state, u) for u in attacks.targets_of(force, verb, hex)}:
                most = _MOST_SHARED.get(verb, 4)
                once = attacks.is_hunt(force, verb)
                yield Prospect(verb, at_ships(verb), hex, arms, stakes, most, support(hex), once)
        raids = verb in (SSM, BOMB, GUNNERY, CRUISE) and not state.rules.no_base_attacks
        for base in state.bases.values() if raids else ():
            near = distance(force.hex, base.hex) <= reach
            hostile = near and attacks.is_hostile(state, force.side, base)
            if hostile and (stake := raid_prize(state, force.side, base)):
                order = (
                    at_base(SSM, base.name, verb) if verb == CRUISE else at_base(verb, base.name)
                )
                yield Prospect(
                    verb, order, base.hex, arms, {base.name: stake}, 1, support(base.hex)
                )


OUTLOOK = Outlook(prospects, attacks.declare, resolution.odds_as_ordered)
