"""Conditions as a player would say them: "if she survives", "if Kirov is spotted"."""

import re

from pbem.core.words import split
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.tokens import Token, normalised, tokens
from pbem.rules.fleet.talk.vocabulary import Part

_FACTS = {
    "afloat": "that_fails afloat survives survived alive lives there floating left remains",
    "sunk": "that_sinks_her that_kills_her that_sink_her that_kill_her that_sinks that_sink"
    " that_kills that_kill that_finish_her that_finishes_her"
    " sunk sinks sank dead dies destroyed killed gone goes_down",
    "damaged": "damaged crippled",
    "detected": "detected spotted found located sighted seen visible",
    "not detected": "undetected",
    "in range": "in_range within_range in_reach within_reach close_enough"
    " possible able can i_can we_can",
    "within 1 of": "adjacent comes_adjacent next_to_her alongside",
}
_SPELLINGS = {word: fact for fact, words in _FACTS.items() for word in words.split()}
_SMALL = {"still", "she", "he", "it", "they", "is", "s", "are", "was", "gets", "already"}
_SMALL |= {"has", "been", "target", "the", "now", "by", "then"}
_NEGATIONS = {"not", "isn", "doesn", "isnt", "doesnt"}
_NEEDED = ("afloat", "detected", "in range")  # No unit is attacked unless it is all of these.
_CHOICE = (  # The names stand before the condition, or within it.
    r"(?i)(?P<order>.+?),? \(?(?:if(?: either| any)?|whichever) (?:one |of them )?(?P<fact>[^,]+?)",
    r"(?i)(?P<order>.+?) whichever of (?P<names>.+?) (?P<fact>(?:is |survives|remains)[^,]*?)",
)
_MORE = r"\)?(?P<more>, *(?:else|otherwise) (?P<fallback>.+)|(?:, *and|,? (?:and )?then) .+)?"


def without_ranking_condition(found: list[Token], state: FleetState, side: str) -> list[Token]:
    """In "at Rogov, or Lazo if Rogov is sunk" the ranking already says what the condition does."""
    start = next((n for n, token in enumerate(found) if token.typed.casefold() == "if"), 0)
    names = [n for n, token in enumerate(found[:start]) if token.part is Part.UNITS][-2:]
    fact = about_a_unit(found[start].rest) if names[1:] else None
    if fact and fact[1] == "sunk":
        first, second = names
        ranked = any(token.is_a(Part.BREAK, "or", ",") for token in found[first:second])
        ends = all(t.part in (Part.FILLER, Part.BREAK) for t in found[second + 1 : start])
        sides = {state.units[id].side for n in names for id in found[n].value.ids}
        named = [token.value for token in tokens(fact[0], state)]
        if ranked and ends and side not in sides and named in ([], [found[first].value]):
            return found[:start]
    return found


def cases(text: str, state: FleetState, side: str) -> tuple[str, str] | None:
    """The order and its condition, in "A or B if in range" and "whichever of A or B is damaged"."""
    matches = (re.fullmatch(pattern + _MORE, text.rstrip(".")) for pattern in _CHOICE[::-1])
    said = next((match.groupdict("") for match in matches if match), None)
    name, fact = (said and about_a_unit(said["fact"])) or ("", "")
    if not (said and fact) or name:
        return None
    listed = said.get("names", "").replace(" and ", " or ")
    order, ids = _without_choices(f"{said['order']} {listed}", state, side)
    places = (token.part in (Part.UNITS, Part.HEX) for token in tokens(said["more"], state))
    if not ids[1:] or (said["more"] and not any(places)):  # "At them" would be at the first alone.
        return None
    if fact in _NEEDED:
        condition = " or ".join(f"{id} {fact}" for id in ids)
        return f"{order} {' or '.join(ids)}", condition + said["more"]
    if fact != "damaged" or ids[2:] or "whichever" not in text.casefold():
        return None
    if not said["more"]:
        return f"{order} {ids[0]}", f"{ids[0]} damaged, else {ids[1]} if {ids[1]} damaged"
    words, fallback = _without_choices(said["fallback"], state, side)
    others = [id for id in ids if [id] != fallback]
    if words or others[1:]:
        return None
    return f"{order} {others[0]}", f"{others[0]} damaged, else {fallback[0]}"


def _without_choices(text: str, state: FleetState, side: str) -> tuple[str, list[str]]:
    """The words before the enemies that end it, as in "A, B or C", and those enemies."""
    found, text = tokens(text, state), normalised(text)
    ids: list[str] = []
    for token in reversed(found):
        named = token.value.ids if token.part is Part.UNITS else ()
        if len(named) == 1 and state.units[min(named)].side != side:
            ids[:0] = named
        elif not (ids and token.is_a(Part.BREAK, "or", "," if ids[1:] else "or")):
            earlier = found[: found.index(token) + 1]
            ranked = found[-2].is_a(Part.BREAK, "or") if found[1:] else False
            plain = ranked and not any(each.is_a(Part.BREAK, "or") for each in earlier)
            return text.removesuffix(token.rest), ids if plain else []
    return "", ids


def about_a_unit(text: str) -> tuple[str, str] | None:
    """The unit's name as typed, or none for "it", and what is said of it in the order words."""
    text = re.sub(
        r"(?i)\b(?:detected|afloat) and (?=in range$)|(?<=in range) and detected$", "", text
    )
    words = [word for word in split(text) if word.casefold() not in (*_SMALL, "t")]
    plain = [word for word in words if word.casefold() not in _NEGATIONS]
    if len(words) - len(plain) > 1 or {"and", "or"} & {word.casefold() for word in words}:
        return None
    for start in range(len(plain)):
        if fact := _SPELLINGS.get("_".join(plain[start:]).casefold()):
            return " ".join(plain[:start]), fact if plain == words else f"not {fact}"
    return None
