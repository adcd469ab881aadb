"""Conditions as a player would say them: "if she survives", "if Kirov is spotted"."""

from pbem.core.words import split

_FACTS = {
    "afloat": "afloat survives survived alive lives there floating",
    "sunk": "sunk sinks sank dead dies destroyed killed gone goes_down",
    "damaged": "damaged crippled",
    "detected": "detected spotted found located sighted seen visible",
    "not detected": "undetected",
    "in range": "in_range within_range in_reach within_reach close_enough"
    " possible able can i_can we_can",
    "within 1 of": "adjacent",
}
_SPELLINGS = {word: fact for fact, words in _FACTS.items() for word in words.split()}
_SMALL = {"still", "she", "he", "it", "they", "is", "s", "are", "was", "gets", "already"}
_SMALL |= {"has", "been", "target", "the", "now", "by", "then"}
_NEGATIONS = {"not", "isn", "doesn", "isnt", "doesnt"}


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
