"""Small words that add nothing in one sentence, and change the order in another.

Each gets a place, or is shown to add nothing where it stands. Otherwise the line is refused.
"""

from collections.abc import Iterator
from itertools import groupby

from pbem.core.errors import Unreadable
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import Clause
from pbem.rules.spruance_leader.talk.words import AIMED, HELICOPTER, OWN, Token

# The verbs that each of these only rounds off, as in `load up`.
_PARTICLES = {
    "up": "buy arm resupply fire detect ping launch fly form sail repair take put move",
    "out": "arm detect search hunt launch fly sail move",
    "off": "fire launch fly sail move",
    "down": "fire detect search hunt land",
    "back": "fire land fly",
}


def without_asides(state: State, sentence: list[Token]) -> Iterator[Token]:
    words = [token for token in sentence if token.kind != "filler" or token == OWN]
    for _, run in groupby(words, lambda token: token.kind == "pause"):
        part = Clause(run)
        for index, token in enumerate(part):
            meant = _meaning(state, part, index) if token.kind == "aside" else [token]
            if meant is None:
                raise Unreadable(f"cannot tell what {token.value!r} means here", fix="leave it out")
            yield from meant


def _meaning(state: State, part: Clause, index: int) -> list[Token] | None:
    """What the word at `index` adds to its part of the sentence; None if that is not clear."""
    word, verbs, has = part[index].value, part.values("verb", "weak"), part.values
    flown = has("helicopter") or HELICOPTER in part
    idle = not has("verb", "cell", "enemy", "force", "way")
    following = part[index + 1] if part[index + 1 :] else None
    match word:
        case "up" | "out" if flown and idle and state.fight and "keep" not in verbs:
            return [Token("verb", "launch")]
        case "back" if flown and idle and set(verbs) <= {"take", "move"}:
            return [Token("cell", FORCE)]
        case "back" if state.fight and idle and verbs == ["move"] and not has("ship"):
            return [Token("way", "away")]
        case "out" | "behind" if not state.area and idle and has("ship") and verbs == ["keep"]:
            return [Token("force", "port")]
        case "up" | "back" | "behind" if has("force") or FORCE in has("cell"):
            return []
        case "toward":
            steers = state.fight and not (flown or has("verb", "way", "weapon", "force"))
            return [Token("way", "closer")] if steers else []
        case "is" | "by":  # In `Scott is hit` and `fired on by Slava`, the enemy has acted.
            suffers = following and following.kind == ("verb" if word == "is" else "enemy")
            passive = suffers and set(AIMED) & set(verbs) and (word == "by" or not has("enemy"))
            return None if passive else [OWN] if word == "by" else []
        case "after":  # As in `send Sprayer after the sub`.
            prey = following and following.kind in ("any", "enemy")
            sent = prey and flown and set(verbs) <= {"move", "launch", "fly"}
            return [Token("verb", "hunt")] if sent else None
        case "backup":
            return [] if state.stage == "opening" and "commander" in verbs else None
        case "survivors":
            return [Token("verb", "rescue")] if set(verbs) <= {"rescue", "take", "keep"} else None
        case "xp":
            return [Token("verb", "award")]
        case "blind":
            return [Token("verb", "search")]
        case "damage":
            return [] if {"repair", "absorb"} & set(verbs) else None
    return [] if set(verbs) & set(_PARTICLES.get(word, "").split()) else None
