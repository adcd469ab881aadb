"""The clauses that say where a force goes."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from pbem.core.errors import Ambiguous, Unreadable
from pbem.core.hexes import DIRECTIONS, Hex, distance, label, neighbours
from pbem.rules.fleet.geography import Berth, spread
from pbem.rules.fleet.names import NEAR
from pbem.rules.fleet.talk.clauses import Clause, misplaced
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.tokens import HEADINGS, Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

_RETREATING = r"(?i)flee|retreat|retir|withdraw|\w+ back\b|back\w* off"
_AIMED = ("", "at", "to")
_RANGES = ("range", "missile range", "close range")
_LENGTH = rf"(?i)\s*(?:hex(?:es)?\b(?! [0-9])|mps?\b|movement|{HEADINGS})"


def caution(clause: Clause) -> str:
    """Takes an ending such as "unless the enemy is within 2", and gives its order words."""
    start = next((i for i, t in enumerate(clause.tokens) if t.is_a(Part.FLAG, "unless")), None)
    if start is None:
        return ""
    unless, *tail = clause.take(clause.tokens[start:])
    numbers = [token.value for token in tail if token.part is Part.NUMBER]
    for token in tail:
        anyone = token.part is Part.UNITS and token.value.is_class and not token.value.noun.types
        anyone = anyone and not token.value.count
        length = token.part is Part.NUMBER and (token.preposition or in_hexes(token))
        nearness = token.is_a(Part.PREPOSITION, "near", "within") or token.is_a(Part.WHOSE, "enemy")
        if not (anyone or nearness or length):
            raise misplaced(token)
    if not tail or len(numbers) > 1:
        raise misplaced(unless)
    return f" unless enemy within {numbers[0] if numbers else NEAR}"


def course(clause: Clause, context: Context, units: Sequence[Unit], start: Hex | None) -> str:
    """What follows the word `move`. `start` is where the force is, if that is known."""
    directions = clause.take(clause.find(Part.DIRECTION))
    clause.values(Part.WAY, "port")
    for token in clause.enemies if re.match(_RETREATING, clause.verb) else ():
        token.preposition = token.preposition or "away"
    stops = _stops(clause, context, start)
    dangers = clause.places("away") + [t for t in clause.places("from") if t in clause.enemies]
    apart = [number for number in clause.find(Part.NUMBER) if number.preposition == "to"]
    if dangers and (apart or clause.action in ("close", "chase")):  # "To 2 hexes from Slava"
        if clause.action == "move" or stops or not apart:
            raise Ambiguous("that could be a move closer, or away", fix="give the hex")
        apart[0].preposition, stops = "within", clause.take(dangers)
    if stops and stops[-1].part is Part.HEX and stops[-1].preposition == "to":
        clause.take([token for token in dangers if token.part is Part.UNITS])  # It only says why.
    if dangers and not (stops or directions):
        return f"toward {label(_farthest_from(clause, context, units, start, dangers))}"
    if stops and any(re.match(r"\s+of\b", token.rest.lower()) for token in directions):
        if len(stops) > 1 or not clause.find(Part.NUMBER):  # As in "two hexes west of 0239".
            raise Unreadable("cannot tell which hex that leads to", fix="give the hex")
        return f"to {_dead_reckoning(clause, directions, context.hex_of(stops[0])).split()[-1]}"
    if directions and not stops:
        bearing = directions[0].value
        origin = start or context.setting_out(units, bearing)
        if not (clause.find(Part.NUMBER) or directions[1:]) and units and origin:
            clause.flag("fully")
            context.bearing = bearing
            return f"toward {label(_farthest(context, units, bearing, origin))}"
        return _dead_reckoning(clause, directions, start)
    if not stops and (zones := clause.values(Part.ZONE)) and units:
        edge = _nearest(context, units[0], zones[0])
        return _part_way(clause, context, units, start, edge) or f"toward {label(edge)}"
    if not stops and context.target and (reach := _reach(clause, context, units)):
        return f"within {reach} of {context.target}"
    if not stops:
        missing = Unreadable("the destination is missing", fix="give a hex, a base or a unit")
        raise misplaced(clause.tokens[0]) if clause.tokens else missing
    if len(stops) == len(units) > 1 and stops[-1].after == "and":
        cause = "that could be a hex for each unit, or one path for all"
        raise Ambiguous(cause, fix="give each unit a line, or write `to HEX via HEXES`")
    *via, goal = stops
    aimed = goal.part is Part.UNITS and goal.value.hostile and goal.preposition == "at"
    if (
        aimed and clause.action in ("move", "join") and not clause.find(Part.FLAG)
    ):  # As in "a run at Kirov".
        raise Ambiguous("that could be a move or an attack", fix="write `toward`, or `attack`")
    place = context.place(goal)
    if not via and (way := _in_her_wake(context, units, goal)):
        goal.value.followed = True
        return way
    through = f" via {' '.join(map(context.place, via))}" if via else ""
    if goal.part is Part.UNITS and goal.value.hostile:
        context.target = place
    context.goal = goal.value if goal.part is Part.HEX else 0
    if goal.part is Part.HEX and goal.preposition == "to":
        clause.take([t for t in clause.find(Part.FLAG, *_RANGES) if t.unread < goal.unread])
    closing = clause.action in ("chase", "close")
    beside = closing and goal.preposition == "to" and goal.part is Part.UNITS
    if reach := _reach(clause, context, units) or (
        1 if beside or goal.preposition == "near" else 0
    ):
        return f"within {reach} of {place}{through}"
    vague = goal.preposition in ("toward", "for") or (closing and goal.preposition != "to")
    if clause.action == "join" and start and units and units[0].kind != AIR:
        vague |= distance(start, context.hex_of(goal)) > min(unit.printed("move") for unit in units)
    if clause.flag("fully") or vague:
        short = "" if via else _part_way(clause, context, units, start, context.hex_of(goal))
        return short or f"toward {place}{through}"
    if goal.preposition == "within":
        raise Unreadable("the distance is missing", fix=f"write `within 2 of {place}`")
    if start and goal.part is Part.HEX:
        steps = [distance(*step) for step in pairwise([start, *(each.value for each in stops)])]
        lengths = [n for n in clause.find(Part.NUMBER)[:1] if re.match(_LENGTH, n.rest)]
        clause.take([number for number in lengths if number.value >= sum(steps)])
        bare = [n for n in clause.find(Part.NUMBER, sum(steps)) if n.rest.startswith(" to ")]
        clause.take([] if lengths else bare[:1])  # As in "over one to 1111".
        if via and set(steps) == {1}:
            return " ".join(map(context.place, stops))
    return f"to {place}{through}"


def _in_her_wake(context: Context, units: Sequence[Unit], goal: Token) -> str:
    """Ships leave a group before it moves, so to follow it they must go where it is going."""
    leaders = goal.value.units if goal.part is Part.UNITS else []
    if not (units and leaders and context.has_moved(leaders[:1])) or leaders[0] in units:
        return ""
    force = next((each.units for each in context.forces if leaders[0] in each.units), [])
    way = context.moved[leaders[0].id]
    if not all(unit in force for unit in units) or units[0].kind != SURFACE:
        return ""
    return re.sub("^to ", "toward ", way)


def _stops(clause: Clause, context: Context, start: Hex | None) -> list[Token]:
    """The places on the way, and last the destination."""
    via = clause.take(clause.places("via"))
    stops = clause.take(clause.places("", "to", "toward", "for", "near", "within", "at"))
    if choice := next((token for token in stops[1:] if token.after == "or"), None):
        raise Ambiguous(f"it could go to {stops[0].typed} or {choice.typed}", fix="give one hex")
    beside = clause.find(Part.FLAG, *_RANGES)
    for token in (t for t in stops[1:] if t.part is Part.UNITS and t.preposition in _AIMED):
        if not beside and token.value.hostile:  # As in "to 0435 against Halsy".
            raise misplaced(token)
    match [(token.part, token.preposition) for token in stops]:
        case [(Part.UNITS, "near"), (Part.HEX, "at" | "to")] if _is_beside(*stops):
            del stops[0]  # As in "next to Svesa, at 1620".
        case [(Part.UNITS, "toward"), (Part.HEX, "to")]:
            del stops[0]
        case [(Part.UNITS, _), (Part.HEX, "at")] if _is_elsewhere(context, *stops):
            del stops[0]  # As in "joins TF2 at 0742", where they are to meet.
        case [(Part.UNITS, _), (Part.HEX, "at")] | [(_, "to"), (Part.UNITS, "near" | "toward")]:
            del stops[1]  # It only describes the first, as in "toward Stark in 1235".
        case [(Part.HEX, "to"), (Part.UNITS, "" | "at")] if clause.flag("range", "missile range"):
            del stops[1]
    stops = [*stops[:-1], *via, *stops[-1:]]
    if odd := next((token for token in stops[:-1] if token.part is Part.UNITS), None):
        raise misplaced(odd)
    return stops[1:] if len(stops) > 1 and stops[0].value == start else stops


def _is_beside(unit: Token, place: Token) -> bool:
    return any(distance(each.hex, place.value) == 1 for each in unit.value.units)


def _is_elsewhere(context: Context, unit: Token, place: Token) -> bool:
    elsewhere = all(each.hex != place.value for each in unit.value.units)
    if elsewhere and unit.value.hostile and not context.later:
        cause = f"{unit.typed} is not in {place.typed}"
        raise Ambiguous(cause, fix="give the unit or the hex, and not both")
    return elsewhere and not unit.value.hostile


def _reach(clause: Clause, context: Context, units: Sequence[Unit]) -> int:
    """How near it is to come: "within 3", or "into range" of every SSM that it has."""
    ways = ("within", "at") if clause.action == "chase" else ("within",)  # "Shadows it at 2 hexes"
    if given := [token for token in clause.find(Part.NUMBER) if token.preposition in ways]:
        return int(clause.take(given[:1])[0].value)
    match clause.values(Part.FLAG, *_RANGES):
        case []:
            return 0
        case ["close range"]:
            return 1
        case said:
            target = context.state.units.get(context.target)
            ranges = [unit.printed("ssm_range") for unit in units if unit.printed("ssm")]
            if (
                said == ["range"]
                and units
                and (not ranges or (target and target.kind == SUBMARINE))
            ):
                return 1
            if not ranges or (said == ["range"] and units[0].kind != SURFACE):
                raise Ambiguous("that could be the range of any weapon", fix="write `within N of`")
            return min(ranges)


def _nearest(context: Context, unit: Unit, zone: str) -> Hex:
    chart = context.state.map
    miles = spread([unit.berth], chart.air_exits if unit.kind == AIR else chart.sea_exits)
    inside = [berth for berth in miles if chart.zone[berth[0]] == zone]
    if not inside or chart.zone[unit.hex] == zone:
        raise Unreadable(f"cannot tell where in {zone} it is to go", fix="give a hex")
    return min(inside, key=miles.__getitem__)[0]


def _part_way(
    clause: Clause, context: Context, units: Sequence[Unit], start: Hex | None, goal: Hex
) -> str:
    """The move for "two hexes toward" the goal; empty if no number is given."""
    counts = clause.find(Part.NUMBER)
    if len(counts) != 1 or not (start and units) or units[0].kind == AIR:
        return ""
    exits = context.state.map.sea_exits
    out = spread([units[0].berth], exits)
    back = spread([berth for berth in out if berth[0] == goal], exits)
    if not back:
        return ""
    steps = clause.take(counts)[0].value
    reached = (berth for berth in back if out.get(berth, steps + 1) <= steps)
    end = min(reached, key=lambda berth: (back[berth], distance(berth[0], goal), berth))
    return f"to {label(end[0])}"


def _line(start: Hex, direction: str, length: int) -> list[Hex]:
    """The hexes in one direction. No hexside faces north or south, so those lines zigzag."""
    sides = [direction] if direction in DIRECTIONS else [f"{direction}E", f"{direction}W"]
    path = [start]
    for step in range(min(length, 99)):
        path.append(neighbours(path[-1])[DIRECTIONS.index(sides[step % len(sides)])])
    return path[1:]


def _farthest(context: Context, units: Sequence[Unit], direction: str, start: Hex) -> Hex:
    """Where vessels that are told only a direction make for: as far as the fastest could sail."""
    pace = max(unit.printed("move") for unit in units)
    line = _line(start, direction, (2 + context.turns) * pace)
    chart = context.state.map
    water = list(takewhile(lambda hex: hex in chart.terrain and chart.is_water(hex), line))
    if not water or units[0].kind == AIR:
        raise Unreadable("cannot tell which hex that leads to", fix="give the hex")
    return water[-1]


def _farthest_from(
    clause: Clause,
    context: Context,
    units: Sequence[Unit],
    start: Hex | None,
    dangers: Sequence[Token],
) -> Hex:
    """The hex in reach that is farthest from where the nearest of these is now."""
    if not (start and units) or units[0].kind == AIR:
        raise Unreadable("cannot tell which hex that leads to", fix="give the hex")
    state, hexes = context.state, [context.hex_of(token) for token in clause.take(dangers)]
    clause.flag("fully")
    given = [token.value for token in clause.take(clause.find(Part.NUMBER)[:1])]
    pace = given[0] if given else min(unit.printed("move") for unit in units)
    reach = spread([units[0].berth], state.map.sea_exits, pace)
    held = {unit.hex for unit in state.vessels(state.enemy(context.side))} - {start}

    def safety(berth: Berth) -> tuple[list[int], int]:
        return sorted(distance(berth[0], hex) for hex in hexes), -reach[berth]

    return max((berth for berth in reach if berth[0] not in held), key=safety)[0]


def _dead_reckoning(clause: Clause, directions: Sequence[Token], start: Hex | None) -> str:
    """The path for words such as "two hexes east, one northeast" and "E, E, NE"."""
    counts = [token.value for token in clause.take(clause.find(Part.NUMBER))]
    counts = counts or [1] * len(directions)
    legs = list(zip(counts, (token.value for token in directions), strict=False))
    between = any(count % 2 and direction not in DIRECTIONS for count, direction in legs)
    if start is None or len(counts) != len(directions) or between:
        raise Unreadable("cannot tell which hex that leads to", fix="give the hex")
    path = [start]
    for count, direction in legs:
        path += _line(path[-1], direction, count)
    if any(direction not in DIRECTIONS for _, direction in legs):
        return f"to {label(path[-1])}"
    return " ".join(map(label, path[1:]))


def in_hexes(number: Token) -> bool:
    return number.preposition in ("at", "from") or number.rest.lower().lstrip().startswith("hex")
