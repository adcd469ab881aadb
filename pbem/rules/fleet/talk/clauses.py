"""A clause: the tokens that go with one action.

Word order hardly matters within a clause: the kind of each token says where it belongs.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from pbem.core.errors import OrderError, Unreadable
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part

MISSIONS = ("recon", "interception", "coordination", "mine")
LANDINGS = ("marines", "drop", "commandos")
SUPPLYING = ("replenish", "refuel", "rearm")
HEADING = r"(?i)[a-z ]*:|(?:[a-z ]*(?:first|now))?,"  # what follows the class in one
_TOO = r"(?i)\s+(?:(?:does|do|will) )?(too|as well|also)\b"


class Clause(Struct):
    """Those who read it `take` its tokens. Whatever is left over is an error."""

    action: str = ""
    tokens: list[Token] = []
    ahead: int = 0  # how many of its tokens came before the action
    verb: str = ""  # the latest word for its action, as typed
    hunts: bool = False  # its units are to follow their prey, wherever it has got to
    follows: bool = False  # a clause before it in the sentence has named a force
    beside: list[str] = []  # the actions that the sentence's other clauses give the same force

    def find(self, part: Part, *values: object) -> list[Token]:
        return [token for token in self.tokens if token.is_a(part, *values)]

    def take(self, found: Sequence[Token]) -> list[Token]:
        self.tokens = [token for token in self.tokens if not any(token is f for f in found)]
        return list(found)

    def values(self, part: Part, *values: object) -> list[str]:
        return list(dict.fromkeys(token.value for token in self.take(self.find(part, *values))))

    def flag(self, *names: str) -> bool:
        return bool(self.values(Part.FLAG, *names))

    @property
    def actors(self) -> list[Token]:
        return [token for token in self.tokens if is_actor(token)]

    @property
    def enemies(self) -> list[Token]:
        return [token for token in self.find(Part.UNITS) if token.value.hostile]

    def places(self, *prepositions: str) -> list[Token]:
        """Hexes, and units that stand for their hex, under one of these prepositions."""
        return [
            token
            for token in self.tokens
            if token.part in (Part.HEX, Part.UNITS)
            and not is_actor(token)
            and token.preposition in prepositions
        ]

    @property
    def deed(self) -> str:
        """Its action, which a destination alone may imply."""
        return self.action or ("move" if self.places("to", "toward") else "")

    @property
    def has_object(self) -> bool:
        found = (t for t in self.tokens if t.part in (Part.HEX, Part.ZONE, Part.UNITS))
        return any(not is_actor(token) for token in found) or bool(self.find(Part.DIRECTION))

    @property
    def says_too(self) -> bool:
        """It is no more than "Deyo too"."""
        alone = not self.action and self.tokens and self.tokens == self.actors
        return bool(alone and re.match(_TOO, self.tokens[-1].rest))

    @property
    def hands_over(self) -> bool:
        """It is no more than "your move"."""
        return not self.action and self.tokens == self.find(Part.FLAG, "enough") != []

    def end(self) -> None:
        if self.tokens:
            raise misplaced(self.tokens[0])


def misplaced(token: Token) -> OrderError:
    if token.is_a(Part.FLAG, "no", "no attack"):
        fix = "leave out what is not to be done, or write `hold`"
        return Unreadable(f"cannot tell what {token.typed!r} applies to", fix=fix)
    return Unreadable(f"cannot tell how {token.typed!r} fits into this order")


def is_actor(token: Token) -> bool:
    """One of the side's own units, unless it only marks a place."""
    if token.part is not Part.UNITS or token.value.hostile:
        return False
    several = token.value.is_class and token.value.noun.plural and token.preposition == "from"
    return token.preposition in ("", "with", "except") or token.value.flies or several
