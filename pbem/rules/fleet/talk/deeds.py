"""The clauses that say where a force goes and what it attacks."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.core.hexes import DIRECTIONS, Hex, distance, label, neighbours
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.names import NEAR
from pbem.rules.fleet.talk.clauses import Clause, misplaced
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit


def caution(clause: Clause) -> str:
    """ "Unless the enemy is within 2", which ends the clause."""
    start = next((i for i, t in enumerate(clause.tokens) if t.is_a(Part.FLAG, "unless")), None)
    if start is None:
        return ""
    unless, *tail = clause.take(clause.tokens[start:])
    numbers = [token.value for token in tail if token.part is Part.NUMBER]
    for token in tail:
        anyone = token.part is Part.UNITS and token.value.is_class and not token.value.noun.types
        nearness = token.is_a(Part.PREPOSITION, "near", "within") or token.is_a(Part.WHOSE, "enemy")
        if not (anyone or nearness or token.part is Part.NUMBER):
            raise misplaced(token)
    if not tail or len(numbers) > 1:
        raise misplaced(unless)
    return f" unless enemy within {numbers[0] if numbers else NEAR}"


def course(clause: Clause, context: Context, start: Hex | None) -> str:
    """What follows the word `move`. `start` is where the force is, if that is known."""
    directions = clause.take(clause.find(Part.DIRECTION))
    if directions and not clause.places("to", "toward"):
        return _dead_reckoning(clause, directions, start)
    via = [context.place(token) for token in clause.take(clause.places("via"))]
    stops = clause.take(clause.places("", "to", "toward", "for", "near", "within", "at"))
    if not stops:
        if clause.tokens and not clause.tokens[0].is_a(Part.ZONE):
            raise misplaced(clause.tokens[0])
        raise Unreadable("the destination is missing", fix="give a hex, a base or a unit")
    if choice := next((token for token in stops[1:] if token.after == "or"), None):
        raise Ambiguous(f"it could go to {stops[0].typed} or {choice.typed}", fix="give one hex")
    if len(stops) == 2 and [token.part for token in stops] == [Part.UNITS, Part.HEX]:
        stops = (
            stops[:1] if stops[1].preposition == "at" else stops
        )  # As in "toward Stark in 1235".
    elif len(stops) == 2 and stops[1].part is Part.UNITS and stops[0].preposition == "to":
        stops = stops[:1] if stops[1].preposition in ("near", "toward") else stops
    if odd := next((token for token in stops[:-1] if token.part is Part.UNITS), None):
        raise misplaced(odd)
    if len(stops) > 1 and stops[0].value == start:
        del stops[0]
    *earlier, goal = stops
    hexes = [token.value for token in earlier] + [int(hex) for hex in via if hex.isdigit()]
    via = [*map(context.place, earlier), *via]
    place, through = context.place(goal), f" via {' '.join(via)}" if via else ""
    if goal.part is Part.UNITS and goal.value.hostile:
        context.target = place
    reach = [token for token in clause.find(Part.NUMBER) if token.preposition == "within"]
    if reach or goal.preposition == "near":
        return f"within {clause.take(reach[:1])[0].value if reach else 1} of {place}{through}"
    vague = goal.preposition in ("toward", "for") or clause.action in ("chase", "close")
    if clause.flag("fully") or vague:
        return f"toward {place}{through}"
    if goal.preposition == "within":
        raise Unreadable("the distance is missing", fix=f"write `within 2 of {place}`")
    known = via and len(hexes) == len(via) and goal.part is Part.HEX
    if (
        known
        and start
        and all(distance(*step) == 1 for step in pairwise([start, *hexes, goal.value]))
    ):
        return f"{' '.join(via)} {place}"
    return f"to {place}{through}"


def _dead_reckoning(clause: Clause, directions: Sequence[Token], start: Hex | None) -> str:
    """ "Two hexes east, one northeast"."""
    counts = clause.take(clause.find(Part.NUMBER))
    if start is None or len(counts) != len(directions):
        raise Unreadable("cannot tell which hex that leads to", fix="give the hex")
    path = [start]
    for count, direction in zip(counts, directions, strict=True):
        for _ in range(min(count.value, 99)):
            path.append(neighbours(path[-1])[DIRECTIONS.index(direction.value)])
    return " ".join(map(label, path[1:]))


def targets(clause: Clause, context: Context) -> tuple[str, list[Unit]]:
    """What follows an attack's word, and the units that it names."""
    named = clause.enemies
    hexes = [t for t in clause.places("", "at", "to", "for") if t.part is Part.HEX]
    if len(hexes) > 1 and not all(token.typed[0].isalpha() for token in hexes):
        raise misplaced(hexes[1])
    clause.take(hexes)
    where = [token.value for token in hexes]
    whole = [t for t in named if t.value.stack or t.value.noun.group or _any_ship(t)]
    if whole or not named:
        if hexes and not named:
            return ", ".join(map(context.place, hexes)), []
        if len(named) > 1 or not (named or context.target):
            raise misplaced(named[1]) if named else Unreadable("the target is missing")
        if not named:
            unit = context.state.units.get(context.target)
            return context.target, [unit] if unit else []
        hex = where[0] if where else context.one(named[0]).hex
        return label(hex), [u for u in clause.take(named)[0].value.units if u.hex == hex]
    chosen = [[unit for _, unit in t.value.choose(context.state, where, ())] for t in named]
    aims = _shares(clause, named, chosen)
    clause.take(named)
    context.target = chosen[0][0].id
    return (f"{label(where[0])}: " if where else "") + aims, [u for units in chosen for u in units]


def _any_ship(token: Token) -> bool:
    mention = token.value
    return bool(mention.is_class and mention.many and not mention.noun.types)


def _shares(clause: Clause, named: Sequence[Token], chosen: Sequence[Sequence[Unit]]) -> str:
    """Each target with its number. Numbers go with the name after them if one comes first."""
    order = [
        t for t in clause.tokens if t.part in (Part.NUMBER, Part.SHARE, Part.SUPPORT) or t in named
    ]
    numbers = [token for token in order if token.part in (Part.NUMBER, Part.SHARE)]
    clause.take([token for token in order if token not in named])
    amounts = {*clause.values(Part.AMOUNT, "each", "both", "other", "all")}
    amounts |= {amount for token in named for amount in token.value.amounts}
    if (
        numbers
        and clause.tokens
        and numbers[0].rest.lstrip()[:3].casefold() in ("ssm", "mis", "tor")
    ):
        cause = f"{numbers[0].typed!r} could count missiles or points"
        raise Ambiguous(cause, fix="put the points after the target's name, or leave them out")
    points, support = dict.fromkeys(range(len(named)), ""), dict.fromkeys(range(len(named)), "")
    leading, index = bool(numbers) and order[0] is numbers[0], -1
    for token in order:
        if token in named:
            index += 1
        elif token.part is Part.SUPPORT:
            support[max(index, 0)] = f" +{token.value}"
        elif points.get(index + 1 if leading else index, "taken"):
            raise misplaced(token)
        else:
            percent = "%" if token.part is Part.SHARE else ""
            points[index + 1 if leading else index] = f" {token.value}{percent}"
    if "each" in amounts and len(numbers) == 1:
        points = dict.fromkeys(points, "".join(points.values()))
    aims = [[u.id, points[i], support[i]] for i, units in enumerate(chosen) for u in units]
    evenly = clause.flag("split") or bool(amounts & {"both", "each"})
    if not numbers and len(aims) > 1:
        if evenly:
            for aim in aims[:-1]:
                aim[1] = f" {100 // len(aims)}%"
        elif len(aims) > len(named) or any(token.after == "and" for token in named[1:]):
            first, second = aims[0][0], aims[1][0]
            raise Ambiguous(
                f"that could split the attack, or take {second} only if {first} cannot be hit",
                fix=f"write `{first} 50%, {second}` or `{first} or {second}`",
            )
    return ", ".join("".join(aim) for aim in aims)


def weapon_for(
    weapons: Mapping[str, Weapon], firers: Sequence[Unit], prey: Sequence[Unit], base: bool
) -> str:
    """The one weapon that these units have against that target. Guns are only a last resort."""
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
    if firers and not armed:
        raise Illegal(f"{firers[0].id} has no weapon for that target", "10.1")
    options = armed or fit
    options = [verb for verb in options if weapons[verb].users != (SURFACE,)] or options
    if len(options) > 1:
        either = " or ".join(f"`{verb}`" for verb in options)
        raise Ambiguous(f"that attack could be {either}", fix="name the weapon")
    return options[0]
