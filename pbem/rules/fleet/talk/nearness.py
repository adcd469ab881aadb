"""Enemies that are named by how near they are: "the nearest sub", "any ship in range"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal
from pbem.core.hexes import Hex, distance, label
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.shapes import Shape
from pbem.rules.fleet.talk.tokens import Noun, Token, normalised, tokens
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SURFACE

MOST_NAMED = 6
_AIM = "ATTACK|=hunt|=shadow|=toward|=away"
_NEAREST = f"{_AIM} =at? nearest|closest =seen|WHOSE* CLASS|target?"
_ANY = "ATTACK =at? any|nearest|closest =seen|WHOSE* CLASS come|get? =at|=within|=to? =range? $"


def with_nearest_named(shape: Shape, context: Context) -> list[Token]:
    """Its tokens with the enemy's name. An attack falls back on others that are as near."""
    found = shape.tokens
    for (verb, _), _, (start, _), _, (_, end) in [*shape.matches(_NEAREST)][::-1]:
        attacks = "ATTACK" in shape.labels[verb + 1]
        if end > start + 1:
            apart = _ranked(found[:verb], found[start:end], context, attacks)
            nearest = [id for id in apart if apart[id] == min(apart.values())]
            names = tokens(" or ".join(nearest[: MOST_NAMED if attacks else 1]), context.state)
            names = [replace(token, rest=found[end - 1].rest) for token in names]
            found = [*found[:start], *names, *found[end:]]
    return found


def any_in_range(text: str, context: Context) -> tuple[str, str] | None:
    """The order and its condition: the nearest enemies of that class, if one can be attacked."""
    text = re.sub(r"(?i) (?:that|which) (?=come|get|is|are)", " ", normalised(text).rstrip("."))
    shape = Shape(tokens(text, context.state), context.state, context.side)
    for (verb, _), _, (start, _), _, (_, end), *_ in shape.matches(_ANY):
        found = shape.tokens
        if len(found[end - 1].value.kinds) == 1:
            named = [*_ranked(found[:verb], found[end - 1 : end], context, False)]
            hexes = [context.state.units[id].hex for id in named]
            ships = found[end - 1].value.kinds == (SURFACE,)  # Each stack's best stands for it.
            named = [id for n, id in enumerate(named) if not (ships and hexes[n] in hexes[:n])]
            order = text.removesuffix(found[start - 1].rest)
            condition = " or ".join(f"{id} in range" for id in named[:MOST_NAMED])
            return f"{order} {' or '.join(named[:MOST_NAMED])}", condition
    return None


def _ranked(
    before: Sequence[Token], words: Sequence[Token], context: Context, attacks: bool
) -> dict[str, int]:
    """The distance to each enemy that the words fit: the nearest first, and then the best."""
    state, origin = context.state, _origin(before, context)
    noun = words[-1].value if words[-1].part is Part.UNITS else Noun()
    fitting = [
        unit
        for unit in state.vessels(state.enemy(context.side))
        if unit.kind in (noun.kinds or [unit.kind])
        and unit.type in (noun.types or [unit.type])
        and noun.nation in ("", unit.nation)
        and (unit.damaged or not noun.damaged)
    ]
    seen = [unit for unit in fitting if unit.detected]
    if any(token.is_a(Part.ASIDE, "seen") for token in words):
        fitting = seen
    elif attacks and state.segment:  # Only a detected unit can be a target.
        fitting = seen or fitting
    if not fitting:
        raise Illegal(f"{' '.join(t.typed for t in words)!r} fits no enemy", fix="see `status`")
    fitting.sort(key=lambda unit: (distance(origin, unit.hex), -unit.counter.worth))
    if not noun.kinds:  # One weapon must suit them all.
        fitting = [unit for unit in fitting if unit.kind == fitting[0].kind or not attacks]
    return {unit.id: distance(origin, unit.hex) for unit in fitting}


def _origin(before: Sequence[Token], context: Context) -> Hex:
    """Where the force that these words last name will be, after any move that they give it."""
    state, nouns, way = context.state, list[Noun](), ""
    for last, token in pairwise([*before[:1], *before]):
        if token.part is Part.UNITS:
            nouns, way = [*([] if way else nouns), token.value], ""
        elif token.part is Part.HEX and not last.is_a(Part.PREPOSITION, "at"):
            way = f"toward {label(token.value)}"
        elif token.part is Part.DIRECTION:
            nouns.append(Noun(named=False))
    named = (id for noun in nouns for id in state.groups.get(noun.group, noun.ids))
    units = state.living(named) if nouns else [u for f in context.forces[-1:] for u in f.units]
    own = all(noun.named for noun in nouns) and all(u.side == context.side for u in units)
    if context.turns or not own or len({unit.hex for unit in units}) != 1:
        fix = "name the target, or give each force a line of its own"
        raise Ambiguous("cannot tell which enemy would be nearest", fix=fix)
    return context.end_of(units[0], way)
