"""Turns of speech, put into the plain words that the grammar has a place for."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pbem.core.errors import Unreadable
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, KINDS

AIMING = ("attack", "ssm", "torpedo", "bomb", "asw", "guns", "cruise", "chase", "close")
AIR_STRIKE = r"(?i)(?:air|alpha) ?(?:strike|raid)s?"
FLYING = r"(?i)\b(?:fly|flies|flying|scrambles?|ground|grounded|deck|hangar)\b"
_LEFT_OUT = (Part.UNITS, Part.HEX, Part.ZONE, Part.NUMBER, Part.AMOUNT, Part.WHOSE)
_SPARE = ("backup", "fallback", "alternate", "secondary target")
_SKIPS = ("skip", "skips", "pass")
_FLOWN = ("cap", "recon", "interception", "coordination", "group", "mission")


def meaningful(found: list[Token]) -> list[Token]:
    """The tokens without filler, and with the afterthoughts of an attack put plainly."""
    if any(token.typed.casefold() == "primary" for token in found):  # It ranks the targets.
        found = [token for token in found if token.typed.casefold() != "secondary"]
    if any(_is_flown(token) for token in found):  # As in "everything that can fly".
        for token in found:
            if token.part is Part.UNITS and token.value.kinds == KINDS:
                token.value = replace(token.value, kinds=(AIR,))
    found = [token for token in found if token.part is not Part.FILLER]
    for deed, token, other in zip(found, found[1:], found[2:], strict=False):
        contrasts = deed.is_a(Part.ACTION, "hold") and other.is_a(Part.ACTION, *AIMING)
        if contrasts and token.typed.casefold() == "but":  # As in "stays put but fires".
            token.part, token.value = Part.BREAK, "and"
    found = _with_fire_held(_without_all_it_has(found))
    found = list(_with_each_group_formed(found))
    if found[2:] and found[-1].typed.casefold() in _SPARE and found[-3].part is Part.BREAK:
        found = [*found[:-3], found[-1], found[-2]]  # As in "Minsk, Kirov as a backup".
    _require_links(found)
    if len(found) <= 3:
        return found
    *_, link, word, last = found
    attacks = any(token.is_a(Part.ACTION, *AIMING) for token in found)
    before = found[: -3 if link.is_a(Part.PREPOSITION, "except") else -2]
    if attacks and word.is_a(Part.FLAG, "no") and last.is_a(Part.ACTION, "move"):
        return [*before, replace(word, part=Part.BREAK, value="then"), replace(last, value="hold")]
    if attacks and last.is_a(Part.ACTION, "cover"):
        return [*found[:-1], replace(last, part=Part.ROLE, value="escort")]
    return found


def _is_flown(token: Token) -> bool:
    return bool(re.search(FLYING, token.typed) or re.match(AIR_STRIKE, token.typed))


def _with_each_group_formed(found: list[Token]) -> Iterator[Token]:
    """In "form a TF with A and B, and another with C and D" the word stands for a second order."""
    forming = next((token for token in found if token.is_a(Part.ACTION, "form")), None)
    for index, token in enumerate(found):
        further = forming in found[: index - 1] and found[index - 1].part is Part.BREAK
        if forming and index and further and token.typed.casefold() == "another":
            yield replace(forming)
        else:
            yield token


def _require_links(found: list[Token]) -> None:
    """`or` needs something on each side, and `except` those who are left out."""
    for before, token, after in zip([None, *found], found, [*found[1:], None], strict=False):
        if token.is_a(Part.BREAK, "or"):
            fits = before and after and before.part not in (Part.PREPOSITION, Part.AMOUNT)
            fits = fits and not any(t and t.is_a(Part.BREAK, "and") for t in (before, after))
        elif token.is_a(Part.PREPOSITION, "except") and token.typed.casefold() != "but":
            fits = before and after and after.part in _LEFT_OUT
        else:
            continue
        if not fits:
            raise Unreadable(f"cannot tell what {token.typed!r} applies to")


def _with_fire_held(found: list[Token]) -> list[Token]:
    """Words such as "but does not attack" become one, where nothing more is said of the attack.

    To "skip" a mission is to fly none.
    """
    done: list[Token] = []
    for token, following in zip(found, [*found[1:], None], strict=False):
        ends = following is None or following.part is Part.BREAK
        if ends and token.is_a(Part.ACTION, "attack") and done and done[-1].is_a(Part.FLAG, "no"):
            token = replace(done.pop(), value="no attack")
        if token.typed.casefold() in _SKIPS and following and following.value in _FLOWN:
            token = replace(token, part=Part.FLAG, value="no")
        if token.is_a(Part.FLAG, "no attack") and done and done[-1].value == "except":
            done.pop()
        done.append(token)
    return done


def _without_all_it_has(found: list[Token]) -> list[Token]:
    """In "fires everything at Kirov" and "fires with everything", the word stands for weapons."""
    for index, token in enumerate(found):
        if index and token.typed.casefold() == "everything":
            before, after = found[:index], found[index + 1 :]
            aims = after[1:] and after[0].is_a(Part.PREPOSITION, "at")
            enemy = aims and (after[1].part is Part.UNITS or after[1].is_a(Part.FLAG, "group"))
            if enemy and before[-1].is_a(Part.ACTION, *AIMING):
                return before + after
            named = before[0].part is Part.UNITS and before[-1].is_a(Part.PREPOSITION, "with")
            there = aims and after[1].part is Part.HEX  # As in "with everything in 1726".
            if named and not there and any(each.is_a(Part.ACTION, *AIMING) for each in before):
                return before[:-1] + after
    return found
