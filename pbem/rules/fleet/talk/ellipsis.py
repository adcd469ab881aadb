"""What a line leaves short: "T16-4, 5 and 6", "the other one", a sentence without its capital."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.tokens import Noun, Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, Unit

_ORDINALS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_AFTER_HER = r"(?i)(?:\w+ )?towards? (?:her|it)"  # It is the whole sentence, so she is the target.
_NUMBERED = r"(.+-|[A-Za-z]{2,})([0-9]{1,2})"  # as are T16-4 and PCS2
_IN_A_ZONE = ("recon", "interception", "coordination")
_END = Token(Part.BREAK, "", "", "")


def written_out(found: list[Token], state: FleetState, side: str) -> list[Token]:
    """The same tokens, with a name for each of the side's units that is only pointed to."""
    done: list[Token] = []
    for index, token in enumerate(found):
        following = [*found[index + 1 : index + 3], _END, _END]
        if copies := _listed(done, token, following, state, side):
            done[-1:] = [_name(token, id) for id in copies]
        elif copy := _ordinal(done, token, state):
            done[-1] = _name(token, copy)
        elif noun := _unsaid(done, token, following, state, side):
            done += [token, replace(token, part=Part.UNITS, value=noun)]
        else:
            done.append(token)
    return done


def with_full_stops(found: list[Token], state: FleetState, side: str) -> Iterator[Token]:
    """A full stop before the side's own unit ends a sentence. Any other may only shorten a word."""
    for index, token in enumerate(found):
        yield token
        if token.rest.startswith(". ") and token.part not in (Part.PREPOSITION, Part.FILLER):
            later = (t for t in found[index + 1 :] if t.part not in (Part.FILLER, Part.AMOUNT))
            first = next(later, _END)
            named = first.value.ids if first.part is Part.UNITS else ()
            if any(state.units[id].side == side for id in named):
                yield Token(Part.BREAK, "then", ".", token.rest[1:])


def name_pronouns(found: list[Token], target: str, state: FleetState) -> None:
    """In "fires at it or Kirov" the enemy last named is the first choice.

    In "recon there" the place is the zone that the sentence last named.
    """
    for token, link in pairwise(found) if target in state.units else ():
        if token.typed.casefold() in ("it", "her") and link.is_a(Part.BREAK, "or"):
            token.part, token.value = Part.UNITS, Noun((target,))
    if target in state.units and re.fullmatch(_AFTER_HER, " ".join(t.typed for t in found)):
        found[-1].part, found[-1].value = Part.UNITS, Noun((target,))
    zone = ""
    for before, token in pairwise(found):
        zone = before.value if before.part is Part.ZONE else zone
        if zone and token.typed.casefold() == "there" and before.is_a(Part.ACTION, *_IN_A_ZONE):
            token.part, token.value = Part.ZONE, zone


def _name(token: Token, id: str) -> Token:
    return replace(token, part=Part.UNITS, value=Noun((id,)), typed=id)


def _copy(token: Token, state: FleetState) -> tuple[Unit, str, int] | None:
    """The one unit that it names, with the stem and the number that make up that name."""
    if token.part is not Part.UNITS or len(token.value.ids) != 1:
        return None
    unit = state.units[token.value.ids[0]]
    found = re.fullmatch(_NUMBERED, unit.id)
    designation = unit.kind == AIR and unit.id == unit.counter.name  # as F-16 is
    return (unit, found[1], int(found[2])) if found and not designation else None


def _listed(
    done: list[Token], token: Token, following: list[Token], state: FleetState, side: str
) -> list[str]:
    """The units that a number adds to the copy named before it, as a list or as a range."""
    if len(done) < 2 or not (first := _copy(done[-2], state)) or first[0].side != side:
        return []
    (unit, stem, start), link, last = first, done[-1], _copy(token, state)
    if token.part is Part.NUMBER and following[0].part not in (Part.UNITS, Part.DIRECTION):
        end = token.value
    elif last and last[1] == stem:
        end = last[2]
    else:
        return []
    if link.is_a(Part.BREAK, ",", "and") and token.part is Part.NUMBER:
        points = following[0].part is Part.PREPOSITION and following[1].part is Part.UNITS
        numbers = range(0) if points else range(end, end + 1)
    else:
        ranges = link.is_a(Part.PREPOSITION, "to", "via") and unit.kind == AIR
        numbers = range(start + 1, end + 1 if ranges else 0)
    copies = [f"{stem}{number}" for number in numbers]
    return copies if all(id in state.units for id in copies) else []


def _ordinal(done: list[Token], token: Token, state: FleetState) -> str:
    number = _ORDINALS.get(done[-1].typed.casefold()) if done else None
    if not number or token.part is not Part.UNITS or not token.value.ids:
        return ""
    names = {state.units[id].counter.name for id in token.value.ids}
    copy = f"{min(names)}-{number}"
    return copy if len(names) == 1 and copy in token.value.ids else ""


def _unsaid(
    done: list[Token], token: Token, following: list[Token], state: FleetState, side: str
) -> Noun | None:
    """In "two P3s recon TY and one recon WM", the second count is of P3s too."""
    counts = token.part is Part.NUMBER or token.is_a(Part.AMOUNT, "other")
    deed = next((each for each in following if not each.is_a(Part.PREPOSITION, "at")), _END)
    acts = deed.part is Part.ACTION and deed.value != "hold"
    if not (counts and acts and len(done) > 2 and done[-1].part is Part.BREAK):
        return None
    if done[0].part is not Part.NUMBER or done[1].part is not Part.UNITS:
        return None
    noun: Noun = done[1].value
    if any(state.units[id].side != side for id in noun.ids):
        return None
    return replace(noun, plural=token.typed.casefold() in ("rest", "others", "remainder"))
