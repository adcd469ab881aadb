"""Which of a clause's words say who acts, and where they are."""

import re

from msgspec import Struct

from pbem.core.errors import Ambiguous
from pbem.rules.fleet.talk.activations import ATTACKING, MOVING
from pbem.rules.fleet.talk.clauses import LANDINGS, SUPPLYING, Clause, is_actor, misplaced
from pbem.rules.fleet.talk.forces import Actor, Context
from pbem.rules.fleet.talk.mentions import CARGO
from pbem.rules.fleet.talk.phrases import HER
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SURFACE

_FOLLOWING = ("join", "chase", "close")
_GROUPS_BY_TYPE = {"convoy": CARGO, "cvbg": ("CV",)}


class Subjects(Struct):
    context: Context

    def actors(self, clause: Clause) -> list[Actor]:
        """Take the units that act, and the places that say where they are."""
        action, context = clause.action, self.context
        later = [token for token in clause.tokens[clause.ahead :] if is_actor(token)]
        sooner = [token for token in clause.tokens[: clause.ahead] if is_actor(token)]
        if (
            clause.follows
            and action == "move"
            and later
            and later[0].preposition == "with"
            and not sooner
        ):
            cause = f"{later[0].typed} could move alone, or with the force named before"
            raise Ambiguous(cause, fix="give each force a line of its own")
        along = later and later[0].preposition == "with" and clause.places("to", "toward")
        if later and not along and action in _FOLLOWING and (sooner or context.forces):
            later[0].preposition = "to" if action == "join" else "toward"
        elif later and sooner and action in SUPPLYING:
            (later if later[0].preposition else sooner)[0].preposition = "from"
        for token in clause.places("from", "at", "for") if action == "form" else ():
            if token.part is Part.UNITS and not token.value.hostile:  # "A group out of A and B"
                token.preposition = ""
        for token in clause.places("from") if action in LANDINGS else ():
            token.preposition = "" if token.part is Part.UNITS else "from"
        origins = [] if action in (*SUPPLYING, "patrol", "place") else self._origins(clause)
        group = self._own_group(clause)
        if group and action != "form":
            if len(clause.actors) > 1:
                cause = "that could form a Task Force, or only move these ships"
                raise Ambiguous(cause, fix="give each order a line of its own")
            for token in clause.actors:
                token.value.stack = not token.value.is_class
            if not (clause.actors or origins):
                if group.typed.casefold().endswith("s") and (groups := context.groups(clause)):
                    return groups
                return context.only_group(_GROUPS_BY_TYPE.get(group.typed.casefold(), ()))
        unnamed = not any(token.value.units for token in clause.actors)
        if origins and unnamed and (group or action == "form"):
            hexes = [context.hex_of(token) for token in clause.take(origins)]
            stacks = [actor for hex in hexes for actor in context.stack(hex, SURFACE)]
            return [*context.actors(clause, ()), *stacks]
        return context.actors(clause, origins)

    def _own_group(self, clause: Clause) -> Token | None:
        """Take the words such as "stack". Gives one that means those who act, and no target."""
        words, actors = clause.find(Part.FLAG, "group"), clause.actors
        own = None
        if words and not any(token.value.flies for token in actors):
            index = clause.tokens.index(words[0])
            first = not actors or index < clause.tokens.index(actors[0])
            aimed = (
                clause.action in (*ATTACKING, "chase", "join", "detect") and index >= clause.ahead
            )
            own = words[0] if clause.action == "form" or (first and not aimed) else None
            if not (
                own
                or aimed
                or words[0].preposition
                or clause.places("at")
                or clause.find(Part.WHOSE)
            ):
                rest = clause.values(Part.AMOUNT, "other")  # As in "and the rest of her stack".
                if not (rest or re.match(HER, actors[-1].rest)):
                    raise misplaced(words[0])
                own = words[0]
        clause.take(words + clause.find(Part.WHOSE) if words else [])
        return own

    def _origins(self, clause: Clause) -> list[Token]:
        action = clause.action
        own = [t for t in clause.places("", "at", "from", "for", "to") if t not in clause.enemies]
        if action == "undock":
            return [token for token in own if token.preposition not in ("to", "for")]
        if action in ("cap", "form", "hold", "activate", "dive", "rise"):
            own = [t for t in own if t.preposition != "for" or action == "cap"]
            return [t for t in own if t.preposition != "to" or action == "cap"]
        origins: list[Token] = []
        for token in own:
            if self._is_origin(clause, token, origins):
                origins.append(token)
        return origins

    def _is_origin(self, clause: Clause, token: Token, others: list[Token]) -> bool:
        """Whether the place says where the units are, and not where they go or aim."""
        index, hex = clause.tokens.index(token), token.part is Part.HEX
        if token.preposition == "from":
            return not (hex and clause.action in ATTACKING) or self._is_at(clause, token)
        if hex and clause.action in ATTACKING and not clause.enemies and clause.actors:
            units = (unit for actor in clause.actors for unit in actor.value.units)
            if token is clause.find(Part.HEX)[-1] and all(u.hex != token.value for u in units):
                return False  # As in "send the Badgers against Bodo with bombs".
        if index < clause.ahead:
            return token.preposition == "at" or (hex and not token.preposition)
        if token.preposition != "at":
            return (
                hex and not (token.preposition or clause.actors) and self._sets_out(clause, index)
            )
        before = clause.tokens[index - 1] if index > clause.ahead else token
        ours = not clause.actors and before.is_a(Part.FLAG, "group") and clause.action in MOVING
        later = clause.tokens[index + 1 :]
        more = any(each.part in (Part.HEX, Part.ZONE, Part.UNITS) for each in later)
        return (ours or is_actor(before) or before in others) and (more or bool(clause.enemies))

    def _is_at(self, clause: Clause, place: Token) -> bool:
        """Aircraft attack from a hex, unless it is one that aircraft fly from."""
        units = [unit for token in clause.actors for unit in token.value.units]
        if any(unit.kind == AIR for unit in units):
            units = self.context.state.find(self.context.side, AIR)
            if not place.typed.isdigit():
                return True
        return any(unit.hex == place.value for unit in units)

    def _sets_out(self, clause: Clause, index: int) -> bool:
        """As in "0431 to 0435", where the first hex holds the side's vessels."""
        onward = [t for t in clause.tokens[index + 1 :] if t.preposition in ("to", "toward")]
        there = self.context.state.vessels(self.context.side, clause.tokens[index].value)
        return index == 0 and bool(onward and there) and clause.action in MOVING
