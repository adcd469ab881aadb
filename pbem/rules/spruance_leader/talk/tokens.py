"""The words of a sentence, each with its kind. A word that is not known stops the reading."""

import re
from typing import cast

from pbem.core.errors import Unreadable, did_you_mean
from pbem.core.words import split
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.phrases import slug
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.descriptions import named, with_target_numbers
from pbem.rules.spruance_leader.talk.words import WORDS, Kind, Token

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NAMES = (
    "ship",
    "helicopter",
    "commander",
    "level",
    "weapon",
    "support",
    "enemy",
    "cell",
    "skill",
    "area",
)
# What things are called, where their cards do not say.
_NICKNAMES = {
    "avg": Token("level", "Average"),
    "tico": Token("ship", "Ticonderoga"),
    "torp": Token("weapon", "Mk-46"),
    "fish": Token("weapon", "Mk-46"),
    "seasparrow": Token("weapon", "RIM-7"),
    "seasprite": Token("type", "SH-2"),
    "seaking": Token("type", "SH-3"),
    "seahawk": Token("type", "SH-60"),
}
_PRICE = re.compile(r"\bfor [0-9.]+ so\b|\([0-9.]+ so\)")
_SHOW = re.compile(r"\b(?:show(?: me)?|let me see)(?= (?:another|a second|a third)\b)")
_WHEN = re.compile(r"\bnext turn\b|\bturn [0-9]+")
_FULL_STOP = re.compile(r"(?<=\w{3})\.(?= )")
_STEP = re.compile(r"^(?:(?:in|for) (?:the )?)?(fast|slow)(?: (?:actions?|phase|step)\b| ?:):?")
_COUNT = re.compile(r"[x#]?([1-9][0-9]?)x?")


def _vocabulary() -> dict[str, Token]:
    known = {word: Token("number", str(n)) for n, word in enumerate(_NUMBERS, 1)}
    for kind, groups in WORDS.items():
        for group in groups.split(","):
            words = group.split()
            known |= {slug(word): Token(kind, words[0]) for word in words}
    return known


_KNOWN = _vocabulary()


def _look_up(state: State, text: str) -> Token | None:
    key = slug(text)
    if found := phrases.ENEMY.fullmatch(text.replace("submarine", "sub")):
        return Token("enemy", f"{found[1]} {found[2]}")
    if count := _COUNT.fullmatch(text):
        return Token("number", count[1])
    if key in _KNOWN:
        return _KNOWN[key]
    for kind in _NAMES:
        if name := phrases.lexicon(state.box, kind).get(key):
            return Token(cast(Kind, kind), name)
    types = {slug(card.type): Token("type", card.type) for card in state.box.helicopters.values()}
    classes = {state.card(enemy).row["class"] for enemy in state.present()}
    if len(alike := [name for name in classes if slug(name.split("-")[0]) == key]) == 1:
        return Token("enemy", alike[0])  # `Victor` for the Victor-II
    stems = key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)
    singular = slug(re.sub(r"(?<=\w{3})s ", " ", text, count=1))  # as in `closes the range`
    known = _KNOWN | _NICKNAMES | types
    return next((known[stem] for stem in (*stems, singular) if stem in known), None)


def tokens(state: State, text: str) -> list[Token]:
    text = re.sub(r"\s&\s", " and ", re.sub(r"[-=]*>|\u2192|[=!]", " ", text))
    text = _PRICE.sub(" ", text.casefold()).replace("w/", "with ")
    if when := _WHEN.search(text):
        fix = "put a line `next turn` above the orders for that turn"
        raise Unreadable(f"cannot read {when[0][:40]!r} here", fix=fix)
    text = with_target_numbers(state, _SHOW.sub("draw", text))
    if state.fight and state.commander:
        text = re.sub(rf"\b{re.escape(state.commander.casefold())}\W?s action", "extra", text)
    text = _STEP.sub(r"\1 then ", text)
    text = _FULL_STOP.sub(",", text)
    typed, found = split(text.replace(",", " comma ")), list[Token]()
    sectors = set(phrases.lexicon(state.box, "sector"))
    while typed:
        if len(sectors.intersection(typed[:2])) == 2:
            found += [Token("sector", typed.pop(0).upper()) for _ in range(2)]
            continue
        for length in range(min(4, len(typed)), 0, -1):
            if token := _look_up(state, " ".join(typed[:length])):
                break
        else:
            names = [name for kind in _NAMES for name in phrases.lexicon(state.box, kind).values()]
            error = Unreadable(
                f"cannot read {typed[0][:40]!r} here", fix=did_you_mean(typed[0], names)
            )
            error.unread = len([word for word in typed[1:] if word != "comma"])
            raise error
        del typed[:length]
        if token.kind != "ship" or found[-1:] != [token]:  # a name and then its hull number
            found.append(token)
    return named(state, found)
