"""A sentence that opens by choosing a segment: "I'll go with subs", "Air strike first"."""

import re
from itertools import dropwhile, takewhile

from msgspec.structs import replace

from pbem.rules.fleet.talk.idioms import AIR_STRIKE
from pbem.rules.fleet.talk.tokens import Noun, Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

_CHOOSES = r"(?i)choos|choice|pick|select|tak|announc|declar|opt|elect|nominat|play|(?:do|use)$"
_SEGMENT_NAMES = ("surface", "air", "submarine")  # Unlike "ships", these begin no list of units.


def is_kind(token: Token) -> bool:
    """A word for all the units of one segment."""
    noun = token.value if token.part is Part.UNITS else None
    return bool(noun and len(noun.kinds) == 1 and not noun.types)


def with_heading_apart(found: list[Token]) -> list[Token]:
    """The kind that is chosen gets a clause to itself, so that it joins no force."""
    lead = list(takewhile(lambda token: token.part is not Part.BREAK, found))
    pause, rest = found[len(lead) :][:1], found[len(lead) + 1 :]
    words = [token for token in lead if token.part is not Part.FILLER]
    words = list(dropwhile(lambda token: token.typed.casefold() == "to", words))  # "I'd like to"
    if words and re.fullmatch(AIR_STRIKE, words[0].typed):
        words[0] = replace(words[0], part=Part.UNITS, value=Noun(named=False, kinds=(AIR,)))
    kind = next(filter(is_kind, words), None)
    if not kind or (pause and pause[0].value not in (",", ":", "and")):
        return found
    shape = " ".join("KIND" if token is kind else str(token.value) for token in words)
    chooses = shape == "KIND" and any(re.match(_CHOOSES, token.typed) for token in lead)
    chooses |= shape == "KIND segment" and bool(pause) and pause[0].value == ","
    chooses |= shape == "move with KIND"
    heads = shape == "KIND" and kind.typed.casefold() in _SEGMENT_NAMES
    heads |= kind not in found and shape in ("KIND", "KIND move")
    if pause and pause[0].value == "and":  # "Ships and subs" is a list.
        first = shape in ("KIND", "KIND move") and lead[-1].typed.casefold() == "first"
        chooses, heads = chooses and not any(map(is_kind, rest[:1])), first
    if not pause:
        return [kind, replace(kind, part=Part.FILLER, typed="first")] if chooses else found
    if not (chooses or heads) or not rest:
        return found
    heading = [replace(kind, rest=":"), *(t for t in words if t.value == "segment")]
    return [*heading, replace(pause[0], value="then"), *rest]
