"""Conditions as a player would say them: "if she survives", "if Kirov is spotted"."""

from pbem.core.errors import Ambiguous
from pbem.core.words import split
from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.tokens import Token, tokens
from pbem.rules.fleet.talk.vocabulary import Part

_FACTS = {
    "afloat": "that_fails afloat survives survived alive lives there floating",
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


def without_ranking_condition(found: list[Token], state: FleetState, side: str) -> list[Token]:
    """In "at Rogov, or Lazo if Rogov is sunk" the ranking already says what the condition does."""
    start = next((n for n, token in enumerate(found) if token.typed.casefold() == "if"), 0)
    names = [n for n, token in enumerate(found[:start]) if token.part is Part.UNITS][-2:]
    fact = about_a_unit(found[start].rest) if names[1:] else None
    if fact == ("", "in range") and found[names[1] - 1].is_a(Part.BREAK, "or"):
        fix = "leave out the `if`: of several targets, the first that can be hit is attacked"
        raise Ambiguous("the condition could be for either unit, or for both", fix=fix)
    if fact and fact[1] == "sunk":
        first, second = names
        ranked = any(token.is_a(Part.BREAK, "or", ",") for token in found[first:second])
        ends = all(t.part in (Part.FILLER, Part.BREAK) for t in found[second + 1 : start])
        sides = {state.units[id].side for n in names for id in found[n].value.ids}
        named = [token.value for token in tokens(fact[0], state)]
        if ranked and ends and side not in sides and named in ([], [found[first].value]):
            return found[:start]
    return found


def about_a_unit(text: str) -> tuple[str, str] | None:
    """The unit's name as typed, or none for "it", and what is said of it in the order words."""
    words = [word for word in split(text) if word.casefold() not in (*_SMALL, "t")]
    plain = [word for word in words if word.casefold() not in _NEGATIONS]
    if len(words) - len(plain) > 1 or {"and", "or"} & {word.casefold() for word in words}:
        return None
    for start in range(len(plain)):
        if fact := _SPELLINGS.get("_".join(plain[start:]).casefold()):
            return " ".join(plain[:start]), fact if plain == words else f"not {fact}"
    return None
