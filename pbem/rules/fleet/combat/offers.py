"""The attacks open to an active force, with any move that each needs, and their exact odds."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.hexes import Hex, label
from pbem.core.offers import Offer, Use
from pbem.core.step import Step
from pbem.core.views import Odds
from pbem.rules.fleet.action.force import FleetForce
from pbem.rules.fleet.action.movement import FleetPassage, Path
from pbem.rules.fleet.action.offers import after_moving, sailing
from pbem.rules.fleet.combat.attacks import DAMAGE_SHARE, AttackOrder
from pbem.rules.fleet.combat.damage import DAMAGED
from pbem.rules.fleet.combat.targets import Aim, share_out
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.names import Name, names_of
from pbem.rules.fleet.state import FleetState, ids

MOST_TARGETS = 3  # the ships of one stack that are each offered alone
MOST_SITES = 2  # the bases offered for one weapon
FEW = 2  # the attacks of one force that a report lists
BASE_DEFENSE = 12  # what a base counts as, in choosing them


class Prospect(NamedTuple):
    """A stack or a base that the force has the weapons to attack, if it can come within range."""

    verb: str
    order: AttackOrder  # it names the base, or else nothing
    hex: Hex
    arms: Sequence[tuple[int, int]]  # each firer's range and points
    stakes: Mapping[str, float]  # what each target is worth; a base is named as in an order
    most: int = 3  # the targets that one attack is worth sharing among
    support: int = 0  # the Tactical Coordination units that can help
    once: bool = False  # after this attack, no other can be made on its target in the segment

    def points_at(self, apart: int) -> int:
        return sum(points for reach, points in self.arms if reach >= apart)


class Outlook(NamedTuple):
    """How one game weighs the attacks open to a force."""

    prospects: Callable[[Any], Iterable[Prospect]]
    declare: Callable[[Any, AttackOrder], Any]
    odds: Callable[[Step[Any], Any, Any, AttackOrder], list[Odds]]


def at_ships(kind: AttackKind) -> AttackOrder:
    return AttackOrder(kind, None, (), {}, ())


def at_base(kind: AttackKind, base: str, *clauses: str) -> AttackOrder:
    return AttackOrder(kind, None, (Aim(Name(base, (base,))),), dict.fromkeys(clauses, ()), ())


def gain(odds: Iterable[Odds], stakes: Mapping[str, float]) -> float:
    """What an attack with these odds can be expected to earn."""
    total = 0.0
    for each in odds:
        stake = stakes.get(each.subject.replace(",", " ").split()[0], max(stakes.values()))
        for outcome, numerator, denominator in each.chances:
            total += stake * numerator / denominator * (DAMAGE_SHARE if outcome == DAMAGED else 1)
    return total


def attack_offers(passage: FleetPassage, outlook: Outlook) -> list[Offer]:
    """The attack that can be expected to earn most comes first."""
    force, found, sites = passage.force, [], Counter[str]()
    for prospect in sorted(outlook.prospects(force), key=lambda p: -max(p.stakes.values())):
        apart = force.state.span(force.hex, prospect.hex)
        if not prospect.points_at(apart - force.left):
            continue
        if prospect.order.aims and sites[prospect.verb] == MOST_SITES:
            continue
        paths = list(_approaches(passage, outlook, prospect))
        for path in paths:
            found += _offers(passage, outlook, prospect, path)
        if prospect.order.aims and paths:
            sites[prospect.verb] += 1
    return [offer for _, offer in sorted(found, key=lambda pair: -pair[0])]


def promising_offers(passage: FleetPassage, outlook: Outlook) -> list[Offer]:
    """An attack on each of the few targets that look best before any odds are worked out."""
    force, found = passage.force, list[tuple[float, Offer]]()
    targets = []
    for prospect in outlook.prospects(force):
        if points := prospect.points_at(force.state.span(force.hex, prospect.hex) - force.left):
            promise, name = max(
                (_promise(force.state, prospect, n, points), n) for n in prospect.stakes
            )
            targets.append((promise, prospect._replace(stakes={name: prospect.stakes[name]})))
    for _, prospect in sorted(targets, key=lambda pair: -pair[0])[: 3 * FEW]:
        if len(found) < FEW and (paths := list(_approaches(passage, outlook, prospect))):
            found += _offers(passage, outlook, prospect, paths[-1])
    best = (offer for _, offer in sorted(found, key=lambda pair: -pair[0]))
    return [replace(offer, rash=passage.flies and bool(offer.warnings)) for offer in best]


def _promise(state: FleetState, prospect: Prospect, name: str, points: int) -> float:
    """A result grows about as the square root of the points, and must match the Defense."""
    defense = state.units[name].printed("defense") if name in state.units else BASE_DEFENSE
    return prospect.stakes[name] * min(1, math.sqrt(points) / max(defense, 1)) ** 3


def _attempt(outlook: Outlook, force: FleetForce, order: AttackOrder) -> Any:
    try:
        return outlook.declare(force, order)
    except OrderError:
        return None


def _approaches(passage: FleetPassage, outlook: Outlook, prospect: Prospect) -> Iterator[Path]:
    """No move, if it can attack from here; and the safest move that brings more to bear."""
    force, order = passage.force, next(_orders(prospect))
    declared = _attempt(outlook, force, order)
    if declared is not None:
        yield declared if type(declared) is tuple else ()
    if passage.flies or force.moved:
        return

    def points(hex: Hex) -> int:
        return prospect.points_at(force.state.span(hex, prospect.hex))

    least = 0 if declared is None else points(force.hex)
    hexes = dict.fromkeys(hex for hex, _ in passage.reachable() if points(hex) > least)
    paths = filter(None, (sailing(passage, hex) for hex in hexes))
    for path in sorted(paths, key=lambda p: (-points(p[-1][0]), passage.risk(p), len(p))):
        stays = passage.staying(path[-1][0]) == passage.units
        if stays and _attempt(outlook, after_moving(passage, path), order):
            yield path
            return


def _orders(prospect: Prospect) -> Iterator[AttackOrder]:
    """On a base, or on each of the best ships alone."""
    ranked = sorted(prospect.stakes, key=lambda id: -prospect.stakes[id])
    for aim in prospect.order.aims or map(Aim, names_of(ranked[:MOST_TARGETS])):
        yield prospect.order._replace(aims=(aim._replace(support=prospect.support),))


def _splits(state: FleetState, prospect: Prospect, points: int) -> Iterator[AttackOrder]:
    """Among the best two ships, the best three and so on, in proportion to their Defense."""
    ranked = [] if prospect.order.aims else sorted(prospect.stakes, key=prospect.stakes.__getitem__)
    for count in range(2, min(prospect.most, len(ranked), points) + 1):
        ships = state.living(ranked[::-1][:count])
        shares = share_out(100, [ship.printed("defense") for ship in ships])
        aims = [Aim(name, n, True) for name, n in zip(names_of(ids(ships)), shares, strict=True)]
        aims[0] = aims[0]._replace(support=prospect.support)
        yield prospect.order._replace(aims=tuple(aims))


def _offers(
    passage: FleetPassage, outlook: Outlook, prospect: Prospect, path: Path
) -> list[tuple[float, Offer]]:
    force = after_moving(passage, path) if path else passage.force
    move = (f"move to {label(force.hex)}",) if path and not passage.flies else ()
    apart = force.state.span(force.hex, prospect.hex)
    remark = f"from {force.state.place(force.hex)}, at range {apart}"
    warnings = tuple(passage.warnings(path))
    step = Step(cast(Any, None), force.state)  # odds need no log, and so no game

    def weighed(orders: Iterable[AttackOrder]) -> Iterator[tuple[float, Offer]]:
        for order in orders:
            attack = _attempt(outlook, force, order)
            if attack is not None and type(attack) is not tuple:
                odds = tuple(outlook.odds(step, force, attack, order))
                clauses = [clause for clause in order.clauses if clause != prospect.verb]
                line = " ".join([prospect.verb, ", ".join(map(str, order.aims)), *clauses])
                target = order.aims[0].name.typed
                offer = Offer(
                    (*move, line),
                    "attack",
                    remark,
                    ids(force.units),
                    prospect.hex,
                    tuple(hex for hex, _ in path),
                    target,
                    warnings,
                    odds,
                    uses=(Use(f"attack on {target}"),) if prospect.once else (),
                )
                yield gain(odds, prospect.stakes), offer

    singles = sorted(weighed(_orders(prospect)), key=lambda pair: -pair[0])
    if not singles or not singles[0][0]:  # a hopeless attack on ships is shown once
        return [] if prospect.order.aims else singles[:1]
    best = singles[0]
    for split in weighed(_splits(force.state, prospect, prospect.points_at(apart))):
        if split[0] <= best[0]:
            break
        best = split
    return singles if best is singles[0] else [best, *singles]
