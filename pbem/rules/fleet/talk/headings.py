"""The clauses that name no unit: headings, segments, and ways of saying that nothing is done."""

import re

from pbem.core.talk import Said
from pbem.core.words import split
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.activations import GOING_ON
from pbem.rules.fleet.talk.clauses import HEADING, LANDINGS, MISSIONS, Clause
from pbem.rules.fleet.talk.forces import Context
from pbem.rules.fleet.talk.idioms import FLYING
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

_FLAGS = {"no", "no attack", "end", "enough", "mission", "heading", "group", "ordinal"}
_PASSES = r"(?i)\b(?:pass|skip)\w* (?:\w+ ){0,3}segment"
_ROUTINE = r"(?i)\b(?:cap|missions?)\b"
_DENIAL = r"not?|\w+n'?t"  # Alone, it may be meant for the order beside it.
_EVERY = {"all", "both", "other"}
ALL_GROUPS = "taskforce all"  # "Form task forces" means this, unless it heads a list of them.
_IDLE = ("", "hold", "move", "segment")


class Headings:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.topic = ""  # the action of a heading such as "Recon:"
        self.headed = False  # the player has named a segment in this turn
        self.ordered = False  # the set has an order
        self.labels: set[str] = set()  # segment lines that may be only headings on the page

    def of(self, clause: Clause, text: str, followed: bool, forming: str) -> list[Said] | None:
        """The orders of such a clause; None if it is not one. `forming` is the game's word."""
        for token in clause.places("for") if clause.find(Part.FLAG, "enough") else ():
            token.preposition = ""  # As in "that's all for subs".
        words = [token.typed.casefold() for token in clause.tokens]
        denies = not clause.action and len(words) == 1 and re.fullmatch(_DENIAL, words[0])
        if not _is_bare(clause) or (followed and denies):
            return None
        mentions = [token.value for token in clause.find(Part.UNITS)]
        kinds = list(mentions[0].noun.kinds) if len(mentions) == 1 else []
        amounts = {token.value for token in clause.find(Part.AMOUNT)}
        amounts |= {amount for mention in mentions for amount in mention.amounts}
        flags = {token.value for token in clause.find(Part.FLAG)}
        action = clause.action
        goes_on = action == "move" and (mentions or amounts) and re.search(GOING_ON, text)
        idle = action == "hold" or bool(flags & {"no", "enough"} or (goes_on and len(kinds) != 1))
        if action == "segment" and not mentions and re.search(_PASSES, text):
            return None if clause.tokens else [Said("pass")]
        if idle and not mentions and "mission" not in flags and re.search(FLYING, text):
            kinds = [AIR]
        heads = not followed or (mentions and re.match(HEADING, clause.tokens[-1].rest))
        groups = action == "hold" and "group" in flags and "no" not in flags
        leads = (heads and action == "move") or (action == "attack" and ":" in text)
        odd = (followed and leads) or (action == "segment" and kinds[1:])
        if groups or (odd and "no" in flags) or (goes_on and flags & {"no", "group"}):
            return None
        said: list[Said] | None = None
        if "end" in flags or (idle and action in _IDLE and len(kinds) != 1):
            if flags & {"mission", "group"}:
                said = [Said("mission none" if "mission" in flags else f"{forming} none")]
            elif "end" in flags or self._whole_turn(_own_words(text), bool(mentions)):
                said = [Said("pass turn", implied=True)]
            elif self.ordered and flags == {"enough"} and not action:
                said = []
            elif not (followed or self._has_begun()):
                said = [Said("pass")]
            else:
                halts = self.context.forces and not (followed or amounts or flags or mentions)
                said = [Said("halt")] if halts else []
        elif "no" in flags and (action in ("cap", *MISSIONS) or "mission" in flags):
            said = [Said("cap none" if action == "cap" else "mission none")]
        elif "no" in flags and not mentions and action in ("attack", *LANDINGS):
            said = [] if action == "attack" else [Said(f"{action} none")]
        elif kinds == [AIR] and idle and action in _IDLE and self._before_segments(text):
            said = [] if followed or self._has_begun() or self.context.used else [Said("pass")]
        elif len(kinds) == 1 and idle and action in (*_IDLE, "activate"):
            said = [Said(f"segment {kinds[0]}", implied=True)]
            self.labels.discard(said[0].text)
        elif "no attack" in flags:
            return None
        elif len(kinds) == 1 and action in ("segment", "activate") and not amounts:
            said = [Said(f"segment {kinds[0]}")]
        elif len(kinds) == 1 and action in ("", "move", "attack") and heads and not amounts:
            said = [] if "mission" in flags else [Said(f"segment {kinds[0]}", implied=True)]
            self.labels.update(each.text for each in said)
        elif not mentions and not idle and (text.endswith(":") or flags or action == "segment"):
            said, self.topic = [], action if action in ("cap", "form", *MISSIONS) else ""
            self.topic = "form" if "group" in flags else self.topic
            several = any(word.endswith("s") for word in words) and not text.endswith(":")
            if action == "form" and several and forming == "taskforce" and amounts <= _EVERY:
                said = [Said(ALL_GROUPS, implied=True)]
        if said and action == "hold" and amounts == {"all"} and not self.context.later:
            vessels = [u.id for mention in mentions for u in mention.units if u.kind != AIR]
            said += [Said(f"standing course {' '.join(vessels)} none")] if vessels else []
        self.headed |= not idle and any(each.text.startswith("segment ") for each in said or ())
        return said

    def idle(self, planes: bool) -> list[Said]:
        """What a sentence that orders nothing comes to, if the set has no other order."""
        if self.labels or (planes and self.context.state.phase != "Strategic Air"):
            return []
        self.labels.add(order := "mission none" if planes else "pass")
        return [Said(order, implied=True)]

    def _has_begun(self) -> bool:
        return bool(self.context.forces or self.headed)

    def _whole_turn(self, text: str, everyone: bool) -> bool:
        """What is said of a segment does not last for the turn."""
        words = split(text.casefold())
        return "turn" in words or (everyone and not (self.headed or "segment" in words))

    def _before_segments(self, text: str) -> bool:
        """Aircraft that stay on the ground now may still be wanted in their segment."""
        context = self.context
        return bool(re.search(FLYING, text)) and not (context.state.segment or context.later)


def _own_words(text: str) -> str:
    """The sentence without what it says of CAP or missions, which may have its own "this turn"."""
    return " ".join(part for part in re.split(",| and ", text) if not re.search(_ROUTINE, part))


def _is_bare(clause: Clause) -> bool:
    """It has no word that a heading would lose: no name, weapon, number or second denial."""
    mentions = [token.value for token in clause.find(Part.UNITS)]
    if clause.has_object or any(not m.is_class or m.noun.types or m.count for m in mentions):
        return False
    if any(token.preposition == "except" for token in clause.tokens):
        return False
    held = clause.action == "hold"
    flags = {token.value for token in clause.find(Part.FLAG)} - ({"home"} if held else set())
    spare = [t for t in clause.tokens if t.part not in (Part.UNITS, Part.FLAG, Part.AMOUNT)]
    numbered = clause.action == "segment" and all(t.is_a(Part.NUMBER, 1, 2, 3) for t in spare)
    denied = len(clause.find(Part.FLAG, "no")) <= (0 if held else 1)
    return (numbered or not spare) and denied and flags <= _FLAGS and clause.action not in WEAPONS
