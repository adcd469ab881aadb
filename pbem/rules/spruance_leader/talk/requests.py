"""Sentences that ask for something: a card, the board, a standing order, the suggested orders."""

import re

from pbem.core.errors import Ambiguous
from pbem.core.talk import Said
from pbem.rules.spruance_leader.campaign.opening import Opening
from pbem.rules.spruance_leader.campaign.outfit import Outfit
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.talk import prose
from pbem.rules.spruance_leader.talk.choices import face_up
from pbem.rules.spruance_leader.talk.tokens import words_of
from pbem.rules.spruance_leader.talk.words import HOLD, Kind, Token

CARDS: tuple[Kind, ...] = ("ship", "helicopter", "commander", "enemy", "weapon", "skill", "support")
_ODDS = r"(?i)\b(?:odds|chances?|likely|probability)\b"
_OVERWATCH, _NIXIE = Token("skill", "Overwatch"), Token("weapon", "Nixie")
_ACTS = {"buy", "attack", "fire", "detect", "arm"}
_CHANGE = r"(?i)[,;]? (?:except(?: that| for)?|but(?: with)?|only(?= \w+ \w+)) "
_IN_PLACE = r"(?i) (?:in place of|instead of|rather than|replacing|not) "


def requests(state: State, text: str) -> list[Said]:
    if re.search(_ODDS, text) and (prose.LOOK_UPS.opens(text) or "?" in text):
        fix = "write the order, and add a line `check` to see its odds without giving it"
        raise Ambiguous("that asks a question", fix=fix)
    if prose.RESERVES.found(text) or re.search(r"(?i)n\Wt\b|\bdont\b|\bstop\b", text):
        return []
    if words_of(state, text).without(_OVERWATCH, _NIXIE).values(*CARDS, "level", "number"):
        return [Said(f"show {name}", request=True) for name in _looked_up(state, text)]
    if prose.HELP.found(text):
        return [Said("help", request=True)]
    if prose.BOARD.found(text) and prose.SENDING.found(text):
        return [Said("board always" if prose.ALWAYS.found(text) else "board", request=True)]
    return _asking(text) or [Said(f"show {n}", request=True) for n in _looked_up(state, text)]


def _asking(text: str) -> list[Said]:
    """As in `ask me before any rescue`."""
    if not prose.ASK_ME.found(text) or re.search(r"(?i)\b(?:if|unless|and|but)\b", text):
        return []
    kinds = [kind for kind, words in prose.QUESTIONS.items() if words.found(text)]
    return [Said(f"standing {kinds[0]} ask")] if len(kinds) == 1 else []


def _looked_up(state: State, text: str) -> list[str]:
    """As in `what is on the Kirov's card?`."""
    if not prose.LOOK_UPS.found(text) or (face_up(state) and prose.DRAWS.found(text)):
        return []
    words = words_of(state, text)
    numbers = [n for n in words.values("number") if int(n) in face_up(state)]
    names = words.values(*CARDS) or [f"target {number}" for number in numbers]
    orders = _ACTS & {*words.values("verb")} or words.values("level", "force")
    stray = words.values(*CARDS) and re.search(r"(?<![\w-])[0-9]+\b(?<!ship \d)(?<!sub \d)", text)
    alone = "?" in text or not re.search(r"[,;]| and ", text)
    return names if not (orders or stray) and (alone or prose.LOOK_UPS.opens(text)) else []


def suggested(state: State, text: str) -> tuple[list[str], str]:
    """The orders that the report offers, if the sentence accepts them, and what it would change."""
    form = {"opening": Opening, "outfit": Outfit}.get(state.stage)
    head, change = [*re.split(_CHANGE, text, maxsplit=1), ""][:2]
    if not (form and prose.SUGGESTED.found(head)):
        return [], ""
    words, plain = words_of(state, head), re.sub(r"(?i)\blot\b|\bwhat\b", "", head)
    qualified = prose.HEDGES.found(plain) or prose.WEIGHTY.found(plain) or "?" in head
    if qualified or HOLD in words or words.values(*CARDS, "number", "except", "level"):
        return [], ""
    lines = form(state, US).template()
    match [words_of(state, side).values(*CARDS) for side in re.split(_IN_PLACE, change)]:
        case [[new], [old]] if _is_swap(state, change) and any(old in line for line in lines):
            return [line.replace(old, new) for line in lines], ""
    return lines, change


def _is_swap(state: State, change: str) -> bool:
    words = words_of(state, re.sub(_IN_PLACE, " ", change))
    return state.stage == "opening" and not words.without(*CARDS, "filler", "weak")


def overridden(state: State, line: str, orders: list[str]) -> bool:
    """Whether one of the player's own orders takes the place of this suggested one."""
    verb = line.split()[0]
    own = [order for order in orders if order.split()[0] == verb]
    if verb == "arm":
        unit = words_of(state, line).values("ship", "helicopter")
        return any(words_of(state, each).values("ship", "helicopter") == unit for each in own)
    return bool(own) and state.stage == "outfit" and verb in ("commander", "flagship")
