"""Small words that add nothing in one sentence, and change the order in another.

Each gets a place, or is shown to add nothing where it stands. Otherwise the line is refused.
"""

from collections.abc import Iterator
from itertools import groupby

from pbem.core.errors import Unreadable
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk.clauses import UNITS, Clause
from pbem.rules.spruance_leader.talk.words import AIMED, FOR, HELICOPTER, HOLD, OWN, WITH, Token

# The verbs that each of these only rounds off, as in `load up`.
_PARTICLES = {
    "up": "buy arm resupply fire detect ping launch fly form sail repair take put move use give",
    "out": "arm detect search hunt launch fly sail move",
    "off": "fire launch fly sail move",
    "down": "fire detect search hunt land",
    "back": "fire land fly",
}
_FROM, _STAY = Token("aside", "from"), Token("aside", "stay")


def without_asides(state: State, sentence: list[Token]) -> Iterator[Token]:
    words = [token for token in sentence if token.kind != "filler" or token == OWN]
    for _, run in groupby(words, lambda token: token.kind == "pause"):
        part = _without_origin(state, Clause(run))
        for index, token in enumerate(part):
            meant = _meaning(state, part, index) if token.kind == "aside" else [token]
            meant = [WITH] if token == OWN and _carries(state, part, index) else meant
            if meant is None:
                raise Unreadable(f"cannot tell what {token.value!r} means here", fix="leave it out")
            yield from meant


def _carries(state: State, part: Clause, index: int) -> bool:
    """As in `buy Scott with a Seahawk`."""
    after = Clause(part[index + 1 :]).without("a", OWN)
    flown = after and after[0].kind in ("helicopter", "type")
    return bool(flown and not state.area and not after.values("ship", "weapon"))


def _without_origin(state: State, part: Clause) -> Clause:
    """In `Truett from screen to main`, only the new place is part of the order."""
    if _FROM not in part[:-1]:
        return part
    index = part.index(_FROM)
    origin, rest = part[index + 1], Clause(part[:index] + part[index + 2 :])
    flown = [
        each.cell for each in state.helicopters.values() if each.name in part.values("helicopter")
    ]
    left = origin.kind in ("force", "commander", "level") or [origin.value] == flown
    left |= origin.kind == "ship" and Token("verb", "flagship") in part
    return rest if left and rest.values(origin.kind) else part


def _meaning(state: State, part: Clause, index: int) -> list[Token] | None:
    """What the word at `index` adds to its part of the sentence; None if that is not clear."""
    word, verbs, has = part[index].value, part.values("verb", "weak"), part.values
    flown = has("helicopter") or HELICOPTER in part
    kept = verbs == ["keep"] or (not verbs and "leave" in has("aside"))
    stays = kept or _STAY in part
    idle = not has("verb", "cell", "enemy", "force", "way")
    both_ways = {"back", "off"} <= set(has("aside"))  # `back the task force off`
    following = part[index + 1] if part[index + 1 :] else None
    before = part[index - 1].kind if index else ""
    ahead = next((token.kind for token in part[index + 1 :] if token != OWN), "")
    match word:
        case "up" | "out" if flown and idle and state.fight and not stays:
            return [Token("verb", "launch")]
        case "back" if flown and not has("cell", "enemy") and set(verbs) <= {"take", "move", "fly"}:
            return [Token("cell", FORCE)]
        case "back" if state.fight and idle and verbs == ["move"] and not has("ship"):
            return [Token("way", "away")]
        case "back" | "off" if state.fight and idle and not has(*UNITS) and both_ways:
            return [Token("way", "away")]
        case "out" | "behind" if not state.area and idle and has("ship") and kept:
            return [Token("force", "port")]
        case "out" | "behind" if ahead == "force":  # That says only where she is not.
            return None
        case "up" | "back" | "behind" if has("force") or FORCE in has("cell"):
            return []
        case "toward":
            steers = state.fight and not (flown or has("verb", "way", "weapon", "force"))
            return [Token("way", "closer")] if steers else None if "away" in has("way") else []
        case "from":  # It may say whose weapon or helicopter is used, or what is left behind.
            source = state.area or {"commander", "flagship"} & set(verbs)
            leaves = has("way") == ["away"] and ahead in ("enemy", "any", "tag", "which", "it")
            return (
                [OWN]
                if leaves or (source and ahead in ("ship", "helicopter", "verb", "tag"))
                else None
            )
        case "stay" | "aboard" if state.fight and stays and idle:
            return [HOLD] if word == "stay" or kept else []
        case "stay":
            placed = has("force") or FORCE in has("cell") or (has("commander") and has("ship"))
            return [] if placed or "rest" in verbs else None
        case "aboard":
            return [] if not (state.area and verbs == ["fire"] and flown) else None
        case "leave":  # A ship may be left in a force. If she leaves it, she needs another.
            return (
                [Token("weak", "keep")] if not before and ahead not in ("force", "number") else None
            )
        case "for":
            fitted = before in ("type", "helicopter", "skill") and ahead == "ship"
            return [FOR] if fitted and not state.area and {"buy", "take"} & set(verbs) else []
        case "over":
            return None if ahead in ("number", "ship", "commander", "level", "force") else []
        case "so":  # After a number it is money, which counts no rounds.
            return None if before == "number" and has("weapon") else []
        case "spend":
            return None if has("weapon") and not state.area else []
        case "skill":
            return [Token("tag", "skill")] if state.area else []
        case "missile":
            return (
                [Token("number", "1")]
                if before == "a" and ahead in ("", "enemy", "any", "it", "tag")
                else []
            )
        case "is" | "by":  # In `Scott is hit` and `fired on by Slava`, the enemy has acted.
            suffers = following and following.kind == ("verb" if word == "is" else "enemy")
            passive = suffers and set(AIMED) & set(verbs) and (word == "by" or not has("enemy"))
            return None if passive else [OWN] if word == "by" else []
        case "after":  # As in `send Sprayer after the sub`.
            prey = following and following.kind in ("any", "enemy")
            sent = prey and flown and set(verbs) <= {"move", "launch", "fly"}
            return [Token("verb", "hunt")] if sent else None
        case "backup":
            second = state.stage == "opening" and (has("commander") or "commander" in verbs)
            return [Token("verb", "commander")] if second else None
        case "survivors":
            return [Token("verb", "rescue")] if set(verbs) <= {"rescue", "take", "keep"} else None
        case "xp":
            return [Token("verb", "award")]
        case "blind":
            return [Token("verb", "search")]
        case "damage":
            return [] if {"repair", "absorb"} & set(verbs) else None
    return [] if set(verbs) & set(_PARTICLES.get(word, "").split()) else None
