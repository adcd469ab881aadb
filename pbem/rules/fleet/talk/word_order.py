"""Sentences that do not say things in the order of play: "after", "before" and "respectively"."""

from itertools import takewhile

from msgspec.structs import replace

from pbem.core.errors import Illegal
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.idioms import AIMING
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SURFACE

_THEN = Token(Part.BREAK, "then", "", "")
_OBJECTS = (Part.HEX, Part.ZONE, Part.UNITS)


def in_order_of_play(found: list[Token]) -> list[Token]:
    """A line that does not fit keeps its word, and is refused for it."""
    words = [token for token in found if token.part is not Part.FILLER]
    if any(token.rest.startswith(". ") for token in found[:-1]):
        return found
    if words and words[-1].typed.casefold() == "respectively":
        return _paired(words[:-1]) or found
    link = next((token for token in words if token.typed.casefold() in ("after", "before")), None)
    if link and _means_then(words, link):
        link.part, link.value = Part.BREAK, "then"
        return found
    if link and _sends_after(words, link):
        link.part, link.value = Part.ACTION, "hunt"
        return found
    return (link and _in_turn(found, found.index(link))) or found


def without_those_left(found: list[Token], state: FleetState) -> list[Token]:
    """In "TF1 leaves Biddle behind" and "TF1 without Biddle" she is no part of the force."""
    words = [token for token in found if token.part is not Part.FILLER]
    for index, token in enumerate(words):
        names = _list(words[index + 1 :])
        if not (names and names[0].part is Part.UNITS):
            continue
        after = index + 2 * len(names)
        end, rest = words[after : after + 1], words[after + 1 :]
        leaves = token.is_a(Part.ASIDE, "leave") and end and end[0].is_a(Part.ASIDE, "behind")
        force = next((each for each in words[:index] if each.part is Part.UNITS), None)
        if leaves and not force:
            end[0].part, end[0].value = Part.ACTION, "hold"
        elif force and leaves and any(each.is_a(Part.ACTION, *AIMING) for each in words[:index]):
            fix = "attack and move with the same ships, or name those that go before the attack"
            raise Illegal("a force cannot leave ships behind once it is activated", "4.4", fix)
        elif leaves and index == 1 and _goes_on(rest) and _are_apart([words[0], *names], state):
            for each in words[index : after + 2]:
                each.part = Part.FILLER
        elif force and (leaves or token.typed.casefold() == "without"):
            links = takewhile(_links, reversed(words[:index]))
            for each in (*links, *(end if leaves else ())):
                each.part = Part.FILLER
            token.part, token.value, token.typed = Part.PREPOSITION, "except", "except"
    return found


def _goes_on(words: list[Token]) -> bool:
    return bool(words[1:]) and _links(words[0]) and words[1].is_a(Part.ACTION, "move", "chase")


def _are_apart(names: list[Token], state: FleetState) -> bool:
    """Ships in one hex and in no Task Force, so that each moves only if she is told to."""
    ids = [token.value.ids if token.part is Part.UNITS else () for token in names]
    ships = [state.units[id] for each in ids if len(each) == 1 for id in each]
    free = {unit.id for unit in ships if unit.kind == SURFACE and not state.group_of(unit.id)}
    together = len({(unit.side, unit.hex) for unit in ships}) == 1
    return together and len(free) == len(names)


def _links(token: Token) -> bool:
    return token.is_a(Part.BREAK, ",", "and") or token.typed.casefold() == "but"


def _means_then(words: list[Token], link: Token) -> bool:
    """As in "fires at Minsk and after goes to 0741"."""
    index = words.index(link)
    if not 0 < index < len(words) - 1 or link.typed.casefold() != "after":
        return False
    deed = words[index + 1]
    goes = deed.is_a(Part.ACTION, "move") or deed.typed.casefold().startswith("go")
    acts = goes and "ing" not in deed.typed.casefold()
    return acts and words[index - 1].is_a(Part.BREAK, "and", "then")


def _sends_after(words: list[Token], link: Token) -> bool:
    """As in "send the Intruder after Svir"."""
    sides = [token.part for token in words if token is not link]
    units = set(sides) == {Part.UNITS} and 0 < words.index(link) == len(words) - 2
    return units and link.typed.casefold() == "after"


def _in_turn(found: list[Token], index: int) -> list[Token]:
    """As in "Deyo fires at Kirov after moving to 0638", and "Before firing, Deyo goes to 0638"."""
    main, side = found[:index], found[index + 1 :]
    if not main and (comma := next((t for t in side if t.is_a(Part.BREAK, ",")), None)):
        side, main = side[: side.index(comma)], side[side.index(comma) + 1 :]
    if not (side and side[0].part is Part.ACTION and side[0].typed.casefold().endswith("ing")):
        return []
    subject = list(takewhile(lambda t: t.part not in (Part.ACTION, Part.PREPOSITION), main))
    deed = main[len(subject) :]
    deed = deed[:-1] if deed and deed[-1].is_a(Part.BREAK, ",") else deed
    if not (deed and _count(subject, Part.UNITS)):
        return []
    if any(_count(each, Part.BREAK) or _count(each, Part.UNITS) > 1 for each in (deed, side)):
        return []
    first, second = (side, deed) if found[index].typed.casefold() == "after" else (deed, side)
    return [*subject, *first, _THEN, *second]


def _count(tokens: list[Token], part: Part) -> int:
    return sum(token.part is part for token in tokens)


def _paired(words: list[Token]) -> list[Token]:
    """In "Deyo and Stark to 0339 and 0934 respectively" each unit has one of the hexes."""
    units, objects = _list(words), _list(words[::-1])[::-1]
    shared = words[2 * len(units) - 1 : len(words) - 2 * len(objects) + 1]
    if not (len(units) == len(objects) > 1 and shared and units[0].part is Part.UNITS):
        return []
    pairs = zip(units, objects, strict=True)
    return [replace(t) for unit, aim in pairs for t in (_THEN, unit, *shared, aim)][1:]


def _list(words: list[Token]) -> list[Token]:
    """The names or places that the words begin with, as in "A, B and C"."""
    items = [token for token in words[:1] if token.part in _OBJECTS]
    for link, token in zip(words[1::2], words[2::2], strict=False):
        if not (items and link.is_a(Part.BREAK, ",", "and") and token.part is items[0].part):
            break
        items.append(token)
    return items
