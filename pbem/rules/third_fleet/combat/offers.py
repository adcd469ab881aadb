"""The stacks and sites that a force has the weapons to attack."""

from collections.abc import Iterator

from pbem.rules.fleet.combat.offers import Outlook, Prospect, at_base, at_ships
from pbem.rules.third_fleet.action.force import Force
from pbem.rules.third_fleet.combat.attacks import declare, is_hunt, targets_of
from pbem.rules.third_fleet.combat.odds import odds_of
from pbem.rules.third_fleet.combat.weapons import (
    BOMB,
    CLOSE,
    CRUISE,
    TORPEDO,
    WEAPONS,
    able,
    range_of,
    share,
)
from pbem.rules.third_fleet.sites import site_words, standing
from pbem.rules.third_fleet.stakes import prize, raid_prize

_MOST_SHARED = {TORPEDO: 2, BOMB: 3, CLOSE: 2}  # a missile's target waits on the targeting die


def prospects(force: Force) -> Iterator[Prospect]:
    state = force.state
    hexes = dict.fromkeys(unit.hex for unit in state.vessels(force.enemy) if unit.detected)
    bases = [base for base in state.bases.values() if state.owner(base) == force.enemy]
    for kind in WEAPONS:
        arms = [
            (
                range_of(state, kind, state.units[firer.unit], firer),
                share(force, kind, firer).points,
            )
            for firer in able(force, kind)
        ]
        for hex in hexes if arms else ():
            if stakes := {unit.id: prize(state, unit) for unit in targets_of(force, kind, hex)}:
                most, once = _MOST_SHARED.get(kind, 1), is_hunt(force, kind)
                yield Prospect(kind, at_ships(kind), hex, arms, stakes, most, once=once)
        for base in bases if arms and kind in (CRUISE, BOMB, CLOSE) else ():
            for part in standing(state, base):
                if stake := raid_prize(state, force.side, base.hex, part):
                    order = at_base(kind, *site_words(base.name, part).split())
                    yield Prospect(kind, order, base.hex, arms, {base.name: stake})


OUTLOOK = Outlook(prospects, declare, lambda step, force, attack, _: odds_of(step, force, attack))
