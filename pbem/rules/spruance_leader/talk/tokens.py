"""The words of a sentence, each with its kind. A word that is not known stops the reading."""

import re
from functools import cache
from typing import cast

from pbem.core.errors import Ambiguous, Unreadable, did_you_mean
from pbem.core.speech import misspellings
from pbem.core.words import split
from pbem.rules.spruance_leader.components.cards import AMMUNITION, GUN, SWEEPER
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.orders.phrases import slug
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.asides import without_asides
from pbem.rules.spruance_leader.talk.descriptions import named, with_target_numbers
from pbem.rules.spruance_leader.talk.words import (
    ALL,
    COMPOUNDS,
    ENEMY_TYPES,
    HELICOPTER,
    HOLD,
    SAM,
    WORDS,
    Kind,
    Token,
)

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_AMOUNTS = {"asingle": 1, "apair": 2, "acouple": 2, "halfadozen": 6, "adozen": 12}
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
    "sam": SAM,
    "shell": Token("weapon", GUN),
    "gunfire": Token("weapon", GUN),
    "ammoship": Token("support", AMMUNITION),
    "supplyship": Token("support", AMMUNITION),
    "minesweeper": Token("support", SWEEPER),
    "mcm": Token("support", SWEEPER),
    "rookie": Token("level", "Newbie"),
    "vet": Token("level", "Veteran"),
    "seasprite": Token("type", "SH-2"),
    "seaking": Token("type", "SH-3"),
    "seahawk": Token("type", "SH-60"),
}
# These patterns are compiled when first used, to keep the import quick.
_PRICE = r"\bfor [0-9.]+ so\b|\([0-9.]+ so\)|\b(?:pay|spend) [0-9]+ so\b"
_SHOW = r"\b(?:show(?: me)?|let me see)(?= (?:another|a second|a third)\b)"
_GIVEN_ACTION = r"\b(gives? \w+(?: \w+)?) an action\b"
_AIMED_NUMBER = r"\b(?:at|on) ([0-9]{1,2})\b(?= *(?:[,.]|$|with\b|and\b))"
_WHEN = r"\bnext (?:turn|round|mission|time|step|phase|encounter)\b|\bturn [0-9]+"
_NEXT_MISSION = r"\bnext mission\b"
_FULL_STOP = r"(?<=\w{3})\.(?= )"
_STEP = (
    r"(?:^|(?<=then )|(?<=, ))(?:(?:in|for) (?:the |my )?(fast|slow)(?: (?:actions?|phase|step)\b)?"
    r"|(fast|slow)(?: (?:actions?|phase|step)\b| ?:)):?"
)
_SECTORS = r"\b(sectors?|bearings?) ([a-z])(?: and |[/-])([a-z])\b"
_CONTRACTION = r"(?<=\w)['\u2019](?=(?:t|ll|d|m|re)\b)"
_END_OF_STEP = (
    r"^(?:end|end of|done with|that\W?s (?:all|it) for) (?:my |the )?(?:fast|slow)"
    r"(?: actions?| phase| step)?$"
)
_COUNT = r"[x#]?([1-9][0-9]?)x?"


@cache
def _vocabulary() -> dict[str, Token]:
    known = {word: Token("number", str(n)) for n, word in enumerate(_NUMBERS.split(), 1)}
    known |= {word: Token("number", str(n)) for word, n in _AMOUNTS.items()}
    for kind, groups in WORDS.items():
        for group in groups.split(","):
            words = group.split()
            known |= {slug(word): Token(kind, words[0]) for word in words}
    return known | _NICKNAMES


_COMPOUNDS = {slug(words): meaning for words, meaning in COMPOUNDS.items()}


@cache
def _slips(weapons: tuple[str, ...]) -> dict[str, str]:
    """Only verbs and weapons are put right. A name that is misspelled gets a hint."""
    words = [*weapons, *(word for word, token in _vocabulary().items() if token.kind == "verb")]
    return misspellings([*words, *(f"{word}s" for word in words if not word.endswith("s"))])


def _stems(text: str) -> list[str]:
    """The words as they are, and without the endings that they may have."""
    key, (first, _, rest) = slug(text), text.partition(" ")
    bare = [re.sub(r"(?<=\w{3})s$", "", first)]  # as in `closes the range`
    if len(first) > 5 and first.endswith("ing"):
        bare += [first[:-3], f"{first[:-3]}e", first[:-4] if first[-4] == first[-5] else first]
    endings = key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)
    return [key, *endings, *(slug(word + rest) for word in bare)]


def _look_up(state: State, text: str) -> Token | None:
    key = slug(text)
    if found := phrases.ENEMY.fullmatch(text.replace("submarine", "sub")):
        return Token("enemy", f"{found[1]} {found[2]}")
    if count := re.fullmatch(_COUNT, text):
        return Token("number", count[1])
    if key in _vocabulary():
        return _vocabulary()[key]
    for kind in _NAMES:
        if name := phrases.lexicon(state.box, kind).get(key):
            return Token(cast(Kind, kind), name)
    types = {slug(card.type): Token("type", card.type) for card in state.box.helicopters.values()}
    classes = {state.card(enemy).row["class"] for enemy in state.present()}
    if len(alike := [name for name in classes if slug(name.split("-")[0]) == key]) == 1:
        return Token("enemy", alike[0])  # `Victor` for the Victor-II
    return next(filter(None, (_vocabulary().get(s) or types.get(s) for s in _stems(text))), None)


def _meaning(state: State, text: str) -> tuple[Token, ...]:
    if compound := next(filter(None, map(_COMPOUNDS.get, _stems(text))), None):
        return compound
    token = _look_up(state, text)
    if token == Token("skill", "Damage Control") and state.area:
        return (Token("verb", "repair"),)
    if token == Token("force", "port") and state.fight and text.startswith("sit"):
        return (HOLD,)
    flown = state.fight and token == HELICOPTER
    if (
        token
        and (flown or (token.kind == "tag" and token.value in ENEMY_TYPES))
        and text.endswith("s")
    ):
        return ALL, token  # `the destroyers`
    return (token,) if token else ()


def tokens(state: State, text: str) -> list[Token]:
    text = re.sub(r"\s&\s", " and ", re.sub(r"[-=]*>|\u2192|[=!]", " ", text))
    text = re.sub(_PRICE, " ", text.casefold()).replace("w/", "with ")
    if state.stage in ("opening", "mission"):
        text = re.sub(_NEXT_MISSION, "sail", text)
    if when := re.search(_WHEN, text):
        fix = "put a line `next turn` above the orders for that turn"
        raise Unreadable(f"cannot read {when[0][:40]!r} here", fix=fix)
    if state.fight and (aim := re.search(_AIMED_NUMBER, text)):
        fix = f"write `ship {aim[1]}` or `sub {aim[1]}`"
        raise Ambiguous(f"{aim[1]} could be an enemy, or count rounds", fix=fix)
    text = with_target_numbers(state, re.sub(_SHOW, "draw", text))
    if state.fight and state.commander:
        text = re.sub(rf"\b{re.escape(state.commander.casefold())}\W?s action", "extra", text)
    text = re.sub(_GIVEN_ACTION, r"\1 extra", text)
    text = re.sub(_STEP, r"\1\2 then ", re.sub(_END_OF_STEP, "done", text))
    text = re.sub(_SECTORS, r"\1 \2 \3", re.sub(_CONTRACTION, "", text))
    text = re.sub(_FULL_STOP, ",", text)
    typed, found = split(text.replace(",", " comma ")), list[Token]()
    sectors = set(phrases.lexicon(state.box, "sector"))
    while typed:
        if len(sectors.intersection(typed[:2])) == 2:
            found += [Token("sector", typed.pop(0).upper()) for _ in range(2)]
            continue
        for length in range(min(4, len(typed)), 0, -1):
            if meaning := _meaning(state, " ".join(typed[:length])):
                break
        slip = meaning or _slips(tuple(phrases.lexicon(state.box, "weapon"))).get(typed[0])
        if not (meaning := _meaning(state, slip) if isinstance(slip, str) else meaning):
            names = [name for kind in _NAMES for name in phrases.lexicon(state.box, kind).values()]
            error = Unreadable(
                f"cannot read {typed[0][:40]!r} here", fix=did_you_mean(typed[0], names)
            )
            error.unread = len([word for word in typed[1:] if word != "comma"])
            raise error
        del typed[:length]
        # A name and then its hull number, or `Harpoon (RGM-84)`, is said once.
        if meaning[0].kind not in ("ship", "weapon") or found[-1:] != [meaning[0]]:
            found += meaning
    return named(state, list(without_asides(state, found)))
