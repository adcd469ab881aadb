"""The weapon for an attack that names none."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from msgspec import Struct

from pbem.core.errors import Ambiguous, Illegal, OrderError
from pbem.core.hexes import distance
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.core.words import Words
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.combat.offers import gain
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

WhatIf = Callable[[Words, Step[Any], str], list[Odds]]
MOST_CHOICES = 40  # for one order set, since odds take time


def weapons_for(
    weapons: Mapping[AttackKind, Weapon], firers: Sequence[Unit], prey: Sequence[Unit], base: bool
) -> list[str]:
    """Those that these units have against that target. Guns are only a last resort."""
    kind = prey[0].kind if prey else SURFACE
    if kind == AIR:
        raise Illegal("air units are attacked only by CAP and interception", "10.8")
    fit = [
        verb
        for verb, weapon in weapons.items()
        if (weapon.prey == kind or (base and not weapon.prey))
        and not (base and weapon.users == (SUBMARINE,))
    ]
    armed = [
        verb
        for verb in fit
        if any(u.kind in weapons[verb].users and u.printed(weapons[verb].value) for u in firers)
    ]
    if firers and not armed:  # Play will skip the attack, and say that they lack the weapon.
        armed = [verb for verb in fit if firers[0].kind in weapons[verb].users][:1]
    verbs = armed or fit
    return [verb for verb in verbs if weapons[verb].users != (SURFACE,)] or [*verbs]


class Choice(Struct):
    """Among the weapons of one force."""

    context: Context
    weapons: Mapping[AttackKind, Weapon]
    what_if: WhatIf
    firers: Sequence[Unit]
    prey: Sequence[Unit]
    order: str  # what follows the weapon's word

    def best(self, verbs: Sequence[str], closes: bool, hunts: bool) -> str:
        """One that can do harm from where it stops, else after closing; then the better odds."""
        context, first = self.context, self.firers[0] if self.firers else None
        if len(verbs) == 1:
            return verbs[0]
        pace = first.printed("move") if first else 0
        lead = pace * context.turns  # what a hunter may have gained by a later turn
        near = [verb for verb in verbs if self._gap(verb) <= lead]
        usable = [verb for verb in verbs if self._gap(verb) <= lead + (pace if closes else 0)]
        placed = first and (self.prey or first.kind == AIR)
        foreseen = placed and (hunts or not context.turns) and context.choices < MOST_CHOICES
        if self._is_too_far() and first and first.kind == SUBMARINE:
            return "ssm"
        if len(usable) < 2 and foreseen:
            return min(verbs, key=self._gap)
        if not foreseen or "cruise" in verbs or "nuclear" in self.order.split():
            either = " or ".join(f"`{verb}`" for verb in verbs)
            raise Ambiguous(f"that attack could be {either}", fix="name the weapon")
        context.choices += 1
        harm = {verb: self._harm(verb) for verb in usable}
        return max(usable, key=lambda verb: (verb in near and harm[verb] > 0, harm[verb]))

    def _is_too_far(self) -> bool:
        """Whether the sentence sends her to a hex that is not beside her target."""
        goal = self.context.goal
        return bool(goal and self.prey and distance(goal, self.prey[0].hex) > 1)

    def _gap(self, verb: str) -> int:
        """The hexes by which a submarine falls short. A flight goes to where it can attack."""
        if not (self.prey and self.firers) or self.firers[0].kind != SUBMARINE:
            return 0
        boat = self.firers[0]
        end = self.context.end_of(boat) if boat.id in self.context.moved else self.context.goal
        end = end or boat.hex
        reach = boat.printed("ssm_range") if verb == "ssm" else 1
        return min(distance(end, target.hex) for target in self.prey) - reach

    def _harm(self, verb: str) -> float:
        """What it can be expected to do from the closest range; nothing if it is not allowed."""
        value = next(weapon.value for kind, weapon in self.weapons.items() if kind == verb)
        armed = " ".join(ids(unit for unit in self.firers if unit.printed(value)))
        step = Step(cast(Any, None), self.context.state)  # odds need no log, and so no game
        try:
            odds = self.what_if(Words(f"{verb} {self.order} with {armed}"), step, self.context.side)
        except OrderError:
            return -1
        return gain(odds, {"": 1})
