"""The words of an order that can be passed over, because the others leave it only one meaning."""

import re

from pbem.core.errors import did_you_mean
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.tokens import all_names, spans, words_of
from pbem.rules.spruance_leader.talk.words import ENEMY_TYPES, HOLD, Kind, Token

OWN_KINDS: tuple[Kind, ...] = (
    "ship",
    "helicopter",
    "commander",
    "type",
    "class",
    "support",
    "skill",
)
_NOUNS: tuple[Kind, ...] = (*OWN_KINDS, "weapon", "level", "force", "enemy", "any", "tag")
_NEW = ("a", "an", "some", "with", "plus")  # These may bring in one more thing to be bought.
_OLD = "the her his my our its their that those using for on at in into of"
BEFORE_NOUN = (*_NEW, *_OLD.split())
_PORT_VERBS = {"buy", "arm", "commander", "flagship", "form"}
# In an order to buy, arm or form up, these can only be a manner of speaking.
_SEA_WORDS = {
    "verb": "fire detect hunt search launch fly land fight engage repair defend fast done calm",
    "way": "closer right",
    "tag": "extra best together helps active",
    "aside": "up spend damage xp toward",
}


def may_be_name(state: State, word: str, part: str) -> bool:
    """It has a capital among small letters, or a slip of the thumb could have made it of a name."""
    capital = re.search(rf"\w\W+{re.escape(word.capitalize())}\b", part)
    slip = len(word) > 4 and did_you_mean(word, {*all_names(state)} - {*state.box.skills})
    return bool(capital or slip) and not prose.TERMS.found(word)


def idle_words(state: State, part: str, subject: bool) -> list[str]:
    """`subject` says that an earlier part of the sentence has named the unit."""
    words, idle = words_of(state, part), list[str]()
    whole, typed = _is_whole(state, words, subject), [*spans(state, part)]
    if HOLD in words or [token.kind for token in words[-2:]] == ["unknown"] * 2:
        return []  # Words that trail off may say anything.
    for index, (word, meaning) in enumerate(typed):
        if meaning[0].kind != "unknown":
            idle += [word] if whole and _is_out_of_place(state, meaning[0], words) else []
            continue
        if not word.replace("-", "").isalpha() or prose.WEIGHTY.found(word):
            continue
        earlier = [each for each in typed[:index] if each[1][0].kind != "unknown"][-1:]
        before = earlier[0][0].split()[-1] if earlier else ""
        counted = bool(earlier) and earlier[0][1][0].kind == "number"
        later = [each for each in typed[index:] if each[1][0].kind != "unknown"][:1]
        adjective = later and later[0][1][-1].kind in _NOUNS and (counted or before in BEFORE_NOUN)
        idiom = later and later[0][0].split()[0] in ("of", "at", "for") and before != "with"
        thing = (
            counted
            or [each[0] for each in earlier] == ["s"]
            or (before in _NEW and not idiom and not state.area)
        )
        if not may_be_name(state, word, part) and (adjective or (whole and not thing)):
            idle.append(word)
    return idle


def _is_out_of_place(state: State, token: Token, words: Clause) -> bool:
    has = words.values
    ashore = _PORT_VERBS & {*has("verb")} or has("level", "skill", "support", "force")
    astray = token.value in _SEA_WORDS.get(token.kind, "").split()
    return bool(astray and ashore and not (state.area or has("enemy")))


def _is_whole(state: State, words: Clause, subject: bool) -> bool:
    """The known words give an order and leave nothing for pbem to choose."""
    has, verbs = words.values, set(words.values("verb"))
    if not state.area:
        ship = subject or has("ship", "it", "class", "tag", "all")
        gets = has("verb") or "take" in has("weak")
        if has("weapon"):
            return bool(has("number", "a") and (ship or has("helicopter", "any")))
        if has("helicopter", "type", "skill", "force"):
            return bool(ship)
        return bool(has("level") or (gets and has(*OWN_KINDS)))
    unit = subject or has("ship", "helicopter")
    enemy = has("enemy", "any", "cell") or ENEMY_TYPES.keys() & {*has("tag")}
    if has("way"):
        return bool("move" in has("weak") or has("commander") or enemy)
    if has("weapon") or verbs & {"fire", "attack", "engage"}:
        return bool(unit and (enemy or has("it")) and has("weapon"))
    if verbs & {"launch", "land", "repair", "redeploy"} or has("force"):
        return bool(has("ship", "helicopter", "any"))
    return bool(unit and enemy)
