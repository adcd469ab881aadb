"""The last resort for a sentence that the grammar cannot place: its names, places and deeds alone.

That is safe only for the plainest orders, such as one force, one move and one attack on one target.
A word that could deny, count, compare or add anything puts an end to it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.colour import DOUBTS, follows_a_name, is_weighty
from pbem.rules.fleet.talk.shapes import Shape, labels
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part

_DUTIES = ("recon", "interception", "coordination", "cap")
_SPARE = {  # kinds and meanings that the skeleton does without
    *("FILLER", "BREAK", "WHOSE", "=own", "=them", "=around", "=by", "=last", "=only", "=seen"),
    *("=to", "=at", "=for", "=with", "=from", "=via", "=back", "=move", "=activate", "=attack"),
    *("=segment", "=mission", "=heading", "=home"),
}
_KEPT = {"OWN", "FOE", "HEX", "ZONE", "MODE", "WAY", "WEAPON", *(f"={duty}" for duty in _DUTIES)}
_DOUBTS = (
    *DOUBTS,
    "OWN =,? then OWN",
    "WHOSE OWN",
    "=or|should|survive",
    "OWN|=group =and|=with =own|=them|=all* CLASS|=group",  # more units than those named
    "OWN|FOE|CLASS =from =own? =group",
    "=and|=then UNKNOWN+ =back|=at|=them? STOP",  # perhaps a deed of its own
    "UNKNOWN HEX",
    "=and|=then =back STOP",
    "=from =cap|=recon|=interception|=coordination",
    "=move|=to|=for|=from|=via =own? FOE|CLASS",
    "=move|=to =own? OWN STOP",
)


def skeleton(shape: Shape) -> tuple[str, list[str]] | None:
    """The sentence in the plainest words, and what that leaves out. None if it is not safe."""
    rows = list(zip(shape.tokens, shape.labels[1:], strict=False))
    if shape.fits(*_DOUBTS) or not all(_is_understood(token, said, shape) for token, said in rows):
        return None
    orders = [_order(force, shape) for force in _forces(shape)]
    if not all(orders):
        return None
    lost = groupby(rows, lambda row: bool(row[1] & {"UNKNOWN", "CLASS", "NUMBER", "FILLER"}))
    runs = ([token for token, _ in run] for spare, run in lost if spare)
    passed = [run for run in runs if any(token.part is not Part.FILLER for token in run)]
    return "; ".join(orders), [" ".join(token.typed for token in run) for run in passed]


def _is_understood(token: Token, said: set[str], shape: Shape) -> bool:
    if token.part is Part.UNKNOWN:
        weighty = is_weighty(token.typed, token is shape.tokens[0], shape.state)
        return not (weighty or follows_a_name(token, shape))
    nouns = [each.value for each in shape.tokens if each.part is Part.UNITS and each.value.named]
    if "CLASS" in said:  # It must only describe a unit that is named.
        kind, units = token.value, (shape.state.units[id] for noun in nouns for id in noun.ids)
        return any(
            unit.kind in (kind.kinds or [unit.kind]) and unit.type in (kind.types or [unit.type])
            for unit in units
        )
    if token.part is Part.NUMBER:  # It must count those that are named, as in "my two boats".
        counts = shape.fits(f"={token.value} UNKNOWN* CLASS") and not shape.fits("NUMBER =at|=to")
        return counts and token.value == sum("OWN" in each for each in shape.labels)
    return bool(said & (_KEPT | _SPARE)) or ("=group" in said and shape.fits("OWN =group"))


def _forces(shape: Shape) -> Iterator[list[Token]]:
    """Another force begins where a unit is named after a pause and a whole order."""
    force: list[Token] = []
    seen: set[str] = set()
    for before, (token, said) in zip(
        shape.labels, zip(shape.tokens, shape.labels[1:], strict=False), strict=False
    ):
        placed = "OWN" in seen and seen & {"HEX", "FOE", "ZONE", "=cap"}
        if "OWN" in said and placed and "STOP" in before:
            yield force
            force, seen = [], set()
        force.append(token)
        seen |= said
    yield force


def _order(force: Sequence[Token], sentence: Shape) -> str:
    shape = Shape(force, sentence.state, sentence.side)

    def having(*kinds: str) -> list[Token]:
        return [t for t in force if labels(t, shape.state, shape.side) & set(kinds)]

    own, foes, hexes, zones = having("OWN"), having("FOE"), having("HEX"), having("ZONE")
    deeds = {t.value: t.typed for t in force if t.is_a(Part.ACTION, *WEAPONS, *_DUTIES)}
    between = (force[force.index(a) + 1 : force.index(b)] for a, b in pairwise(own))
    listed = all(t.part in (Part.BREAK, Part.FILLER) for run in between for t in run)
    flies = shape.fits("PLANE") and all("PLANE" in labels(t, shape.state, shape.side) for t in own)
    if not (own and listed) or len(deeds) > 1 or foes[1:] or zones[1:]:
        return ""
    who = " and ".join(token.typed.removesuffix("'s") for token in own)
    who += " group" * shape.fits("OWN =group") + "".join(f" {t.typed}" for t in having("MODE"))
    if deeds.keys() & set(_DUTIES):
        based = list(shape.matches("=from|=at HEX"))
        plain = flies and not foes and len(based) == len(hexes) and not having("ATTACK", "WAY")
        bases = "".join(f" from {token.typed}" for token in hexes)
        places = "".join(f" in {token.typed}" for token in zones)
        return f"{who}{bases} {min(deeds.values())}{places}" if plain else ""
    if zones or not (hexes or foes):
        return ""
    fire = having("ATTACK", "FOE")
    if not fire:
        return f"{who} {_course(shape)}" if not flies and _course(shape) else ""
    start = force.index(fire[0])
    before = Shape(force[:start], shape.state, shape.side)
    aims = foes or [token for token in hexes[-1:] if token.typed.isalpha()]
    course = _course(before) if foes else ""
    spare = (hexes and (not course or hexes[-1] not in before.tokens)) if foes else hexes[1:]
    if spare or not (aims and shape.fits("ATTACK")):
        return ""
    ways = "".join(f" {token.typed}" for token in having("WAY"))
    weapon = min(deeds.values(), default="attack")
    return f"{who} {course}{' and' * bool(course)} {weapon} at {aims[0].typed}{ways}"


def _course(shape: Shape) -> str:
    """From one hex at most, and to one. Empty if the hexes say anything else."""
    hexes = [token.typed for token in shape.tokens if token.part is Part.HEX]
    if len(hexes) == 1 and shape.fits("=to|=move HEX"):
        return f"to {hexes[0]}"
    if len(hexes) == 2 and shape.fits("HEX =to HEX") and not shape.fits("=to|=via HEX =to HEX"):
        return f"from {hexes[0]} to {hexes[1]}"
    return ""
