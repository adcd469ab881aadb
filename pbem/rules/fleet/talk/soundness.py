"""Readings that no player means. They catch the phrasings that the grammar has cut up wrongly."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbem.core.errors import Ambiguous, Unreadable
from pbem.core.hexes import label
from pbem.core.talk import Said
from pbem.core.words import split
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.talk.activations import ATTACKING
from pbem.rules.fleet.talk.clauses import MISSIONS, Clause, misplaced
from pbem.rules.fleet.talk.forces import Actor, units_of
from pbem.rules.fleet.talk.idioms import AIR_STRIKE
from pbem.rules.fleet.talk.mentions import NAME_THEM
from pbem.rules.fleet.talk.shapes import Shape
from pbem.rules.fleet.talk.tokens import HEADINGS, Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR

_REMARK = r"(?i)\s+(?:is|are|has)\b(?! (?:the|my|our|a|to) )"
_VERB = r"(?i) (?:moves|goes|sails|heads|steams|follows|runs|to)\b"
_SOURCES = (
    "SUPPORT =from|=by|thanks|courtesy =to? AMOUNT|NUMBER|=own* PLANE",
    "PLANE =to|=for? give|provide|add|lend|supply SUPPORT",
)
_PARTINGS = (
    "VESSEL|=group detach|split_off|send|dispatch =them? VESSEL|=escort",
    "FOE STOP+ we =all =move|=to",
    "detach|split_off VESSEL =,|=and VESSEL =group? =move|go_to|goes_to",
    "detach|split_off VESSEL =, VESSEL =group? =to",
    "detach|split_off VESSEL =, VESSEL =and VESSEL =move|go_to",
)
_APART = "give each order a line of its own"


class Soundness:
    """Watches the clauses of one sentence."""

    def __init__(self) -> None:
        self.flying: set[str] = set()  # the aircraft that have a mission or CAP
        self.attacks: list[tuple[set[str], str, bool]] = []  # who, how, and whether a word said so
        self.names: list[Token] = []  # those that the orders must account for

    def expect(self, sentence: Sequence[Clause]) -> None:
        """The orders may lack a name only if a word leaves it out, or it marks a place."""
        for clause in sentence:
            acts = clause.action not in ("hold", "same", "join") and not clause.find(
                Part.FLAG, "no attack"
            )
            flown = any(token.value.flies for token in clause.actors)  # A ship is their carrier.
            for token in clause.find(Part.UNITS) if acts else ():
                mention = token.value
                marks = token.preposition in ("except", "away", "near", "toward", "to")
                aimed = clause.action in ATTACKING and not mention.stack
                counts = aimed if mention.hostile else mention.flies or not flown
                if mention.noun.ids and counts and not marks:
                    self.names.append(token)

    def require_all_heard(self, said: Sequence[Said], actors: Sequence[Actor]) -> None:
        words = {word for each in said for word in split(each.text)} | set(ids(units_of(actors)))
        for token in self.names:
            units = token.value.units
            spellings = {word for unit in units for word in (unit.id, unit.counter.name)}
            spellings |= {label(unit.hex) for unit in units if token.value.hostile}
            if units and words.isdisjoint(spellings) and not token.value.followed:
                raise misplaced(token)

    def require(self, clause: Clause, actors: Sequence[Actor], new: bool) -> None:
        """`new` says that the clause names its own force."""
        for token in clause.enemies:  # As in "Boston withdraws, Svesa is too close".
            if token.after and re.match(_REMARK, token.rest):
                cause = f"what is said of {token.typed} is no order"
                raise Unreadable(cause, fix="leave it out, or put it after a `#`")
        for token in self.names:  # As in "Kirov's stack fires, and Slava's moves".
            if token.typed.endswith("'s") and token.value.noun.ids and re.match(_VERB, token.rest):
                raise Ambiguous(f"{token.typed!r} could be the unit or its group", fix=NAME_THEM)
        named = {unit.id for actor in actors for unit in actor.units if actor.name == unit.id}
        if clause.action in ("cap", *MISSIONS) and not clause.find(Part.HEX):
            if twice := named & self.flying:
                raise Ambiguous(f"that gives {min(twice)} two missions", fix=_APART)
            self.flying |= named
        elif clause.action in ATTACKING:
            self._attack(clause, actors, new)

    def _attack(self, clause: Clause, actors: Sequence[Actor], new: bool) -> None:
        """A second attack needs its own target and, by the same units, a word for each."""
        units = units_of(actors)
        own, aimed = set(ids(units)), clause.has_object
        deck = "strike" in clause.verb.casefold() and clause.action == "attack"
        deck &= {(unit.type, unit.printed("ssm")) for unit in units} == {("CV", 0)}
        if (deck or re.match(AIR_STRIKE, clause.verb)) and any(unit.kind != AIR for unit in units):
            raise Ambiguous("an air strike needs its aircraft", fix="name them")
        for others, weapon, spoken in self.attacks:
            again = bool(own & others) and all(a.group or a.name in own for a in actors)
            same = weapon == clause.action or "attack" in (weapon, clause.action)
            if again and (units[0].kind == AIR or not (spoken and clause.verb) or same > aimed):
                raise Ambiguous(f"that reads as two attacks by {min(own & others)}", fix=_APART)
            if new and not (again or aimed or clause.ahead):
                raise Ambiguous("that could be one attack, or two", fix=_APART)
        self.attacks.append((own, clause.action, bool(clause.verb)))


def require_plain_parting(sentence: Shape) -> None:
    """In "TF1 detaches Halsy to 0642" the names must not run together into one force."""
    if sentence.fits(*_PARTINGS):
        fix = "name only those that move, with a line for each force"
        raise Ambiguous("cannot tell which ships go and which stay", fix=fix)


def require_plain_bonus(sentence: Shape) -> None:
    """In "+1 from the P3" she is on tactical coordination, and must not join the attack."""
    owners = (sentence.tokens[spans[0][0]] for spans in sentence.matches("PLANE SUPPORT"))
    if sentence.fits(*_SOURCES) or any(re.search("'s?$", token.typed) for token in owners):
        fix = "write the bonus after its target, and leave out whose it is"
        raise Ambiguous("that aircraft could give the bonus, or join the attack", "7.5", fix)


def require_both_halves(sentence: Shape) -> None:
    """An "or" needs a choice after it, a "from" its source, and a number something to count."""
    if sentence.fits("or AMOUNT* $", "from without", "=, NUMBER everyone|everybody|everything"):
        raise Unreadable("a part of that sentence seems to be missing", fix="write it out")


def require_one_use_of_numbers(found: Sequence[Token]) -> None:
    """In "Nimitz task force 2 east" the number could be the group's, or the distance."""
    for ship, group in pairwise(found):
        numbered = group.part is Part.UNITS and group.value.group and " " in group.typed
        if ship.part is Part.UNITS and numbered and re.match(rf"(?i)\s*{HEADINGS}", group.rest):
            cause = f"the number in {group.typed!r} could be the group's, or a distance"
            raise Ambiguous(cause, fix="name only the group, or write `N hexes`")
