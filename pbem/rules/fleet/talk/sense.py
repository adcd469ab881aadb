"""The action of a clause, where its words leave that unsaid or vague."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.core.hexes import distance, label
from pbem.core.words import Words
from pbem.rules.fleet.names import read_hex
from pbem.rules.fleet.state import UNPLACED
from pbem.rules.fleet.talk.activations import ATTACKING, MOVING
from pbem.rules.fleet.talk.clauses import MISSIONS, SUPPLYING, Clause, misplaced
from pbem.rules.fleet.talk.forces import Actor, Context, units_of
from pbem.rules.fleet.talk.mentions import Mention
from pbem.rules.fleet.talk.tokens import Noun, Token
from pbem.rules.fleet.talk.vocabulary import OPPOSING, Part
from pbem.rules.fleet.units import AIR, Unit

_UP = r"(?i)\b(?:up|aloft|airborne|overhead|launch\w*|scrambles?|fly|flies|in the air)\b"
_SHE = r"(?i)(?:then )?(?:she|it|they)\b"  # It is the force of the sentence before.
_SEEKING = ("hunt", "search", "shadow", "chase")
_PATROLLING = {"INT", "ATK", "AEW"}


def _narrow(mention: Mention, action: str) -> None:
    """Of aircraft that share a name, "the Badgers" are those whose work this is."""
    if mention.flies and mention.is_class and not mention.noun.types and action in ATTACKING:
        mention.units = [u for u in mention.units if u.type not in ("AEW", "AR")] or mention.units
    if mention.flies and mention.noun.plural and not mention.is_class:
        scouts = [unit for unit in mention.units if unit.type == "RCN"]
        others = [unit for unit in mention.units if unit.type != "RCN"]
        if action == "recon" or action in ATTACKING:
            mention.units = (scouts if action == "recon" else others) or mention.units
        if action in (*ATTACKING, "hold") and mention.many:
            mention.amounts.add("all")


def _are_unplaced(units: Sequence[Unit]) -> bool:
    return bool(units) and all(unit.gone == UNPLACED for unit in units)


def _is_sent_there(clause: Clause, units: Sequence[Unit]) -> bool:
    """As in "Drum lurks in 1512", and "put Drum in 1512", when that is a move away."""
    places = [token for token in clause.tokens if token not in clause.actors]
    if len(places) != 1 or places[0].part is not Part.HEX or places[0].preposition != "at":
        return False
    away = units and all(u.kind != AIR and not u.gone and u.hex != places[0].value for u in units)
    near = away and all(distance(u.hex, places[0].value) <= u.printed("move") for u in units)
    return bool(near and re.match("lurk|wait|lie|loiter|halt|stop|$", clause.verb.casefold()))


def _aimed_at(clause: Clause) -> bool:
    """As in "Kirov: 12 on Halsy, 8 on Deyo", where the numbers can only be points."""
    return bool(clause.enemies) and all(
        token.preposition == "at" and before.part is Part.NUMBER
        for before, token in pairwise([*clause.actors[:1], *clause.tokens])
        if token in clause.enemies
    )


class Sense(Struct):
    context: Context

    def settle(self, clause: Clause, previous: str, earlier: Sequence[Actor]) -> None:
        """Decide the action where the kinds of the other words say what it must be."""
        mentions = [token.value for token in clause.actors]
        units = [u for m in mentions for u in m.units] or units_of(earlier)
        if not units and clause.action in _SEEKING and re.match(_SHE, self.context.sentence):
            units = [unit for force in self.context.forces[-1:] for unit in force.units]
        flies = any(unit.kind == AIR for unit in units)
        zone, action = clause.find(Part.ZONE), clause.action
        if action == "cruise" and not re.fullmatch("cruis(es?|ing)", clause.verb.casefold()):
            for token in clause.places("to"):  # As in "sends cruise missiles to Bodo".
                token.preposition = "at"
        first = clause.tokens[0] if clause.tokens else None
        leads = clause.ahead or (not action and clause.places("to", "toward"))
        if first and first in clause.enemies and leads and not (first.preposition or mentions):
            raise Illegal(f"{first.typed} is not your unit", "4.2")
        if not clause.enemies and action not in (*ATTACKING, *SUPPLYING, "drop", "commandos"):
            for token in clause.find(Part.NUMBER):  # A phone may drop a hex's leading zero.
                if (
                    len(token.typed) == 3
                    and token.typed.isdigit()
                    and token.preposition != "within"
                ):
                    token.part = Part.HEX
        for token in clause.find(Part.HEX):
            if token.typed[0].isdigit():
                read_hex(Words(label(token.value)), self.context.state)
        if not action and (group := self._new_group(clause)):
            group.preposition = ""
        if action == "drop" and any(t.value.noun.group for t in clause.find(Part.UNITS)):
            action = "activate" if clause.places("from") else action  # "Drop Texas from TF1"
        elif action == "drop" and clause.enemies:
            action = "attack"
        elif not action and self._is_set_on(clause, units):
            action = "hunt"
        if action in ("", "hold") and previous not in ATTACKING and _is_sent_there(clause, units):
            action = "move"
        if action == "hunt":
            clause.hunts = True
            action = self._hunt(clause, units)
        elif action == "cover":
            action = self._cover(clause, units)
        denials = [token.typed.casefold() for token in clause.find(Part.FLAG, "no")]
        idle = action == "move" or (not action and {"no action", "nothing"} & set(denials))
        stray = first and first.typed.casefold() == "don't" and clause.ahead > 1  # It has no verb.
        if denials and idle and not (clause.has_object or stray):
            clause.take(clause.find(Part.FLAG, "no")[:1])
            action = "hold"
        elif action in ("", "move") and zone and flies:
            if previous not in MISSIONS:
                cause = f"the mission in {zone[0].value} could be recon or another"
                raise Ambiguous(cause, fix="add recon, interception, coordination or mining")
            action = previous
        elif not action:
            action = self._implied_action(clause, previous, units)
        elif action in ("patrol", "move", "hold") and _are_unplaced(units) and clause.has_object:
            action = "place" if not self.context.later else action
        elif action in ("patrol", "search") and (zone or flies):
            hunting = action == "search" and not zone and self.context.on_mission(units)
            action = "detect" if hunting else "recon" if zone or action == "search" else "cap"
        elif action == "guns" and flies and clause.verb.casefold().startswith("bombard"):
            action = "bomb"
        elif action == "sweep" and zone and flies:
            action = "recon"
        elif (action == "course" and self._is_one_move(clause, units)) or (
            action in ("cruise", "activate") and clause.places("to", "toward")
        ):
            action = "move"
        elif action == "detect" and flies and mentions and self._grounded(units):
            action = "recon"
        elif action == "search":
            action = "chase" if units else "detect"
        elif action in ("shadow", "interception") and units and not flies:
            action = "chase"
        if action == "recon" and clause.action != "recon" and {u.type for u in units} == {"INT"}:
            cause = "fighters could fly reconnaissance there, or interception"
            raise Ambiguous(cause, fix="write `recon` or `interception`")
        if action == "chase" and clause.enemies and not flies:
            self._require_one_move(clause, units)
        clause.action = action
        if action in ATTACKING and not (clause.enemies[1:] or clause.find(Part.NUMBER)):
            for mention in mentions if clause.values(Part.AMOUNT, "each") else ():
                mention.amounts.add("each")  # As in "the Hornets bomb Kirov separately".
        if action in ("chase", "join") and re.match("follow|(re)?join", clause.verb.casefold()):
            self._follow(clause)
        for mention in mentions:
            _narrow(mention, action)
            if action in ATTACKING and mention.noun.plural and not self.context.later:
                ready = [unit for unit in mention.units if not self.context.on_mission([unit])]
                mention.units = ready or mention.units

    def _require_one_move(self, clause: Clause, units: Sequence[Unit]) -> None:
        """In "moves to 0939 and shadows Stark" the last words may only give the reason."""
        if self.context.has_moved(units):
            cause = f"the move could end there, or go on after {clause.enemies[0].typed}"
            raise Ambiguous(cause, fix="give only the hex or only the enemy, or write `attack`")

    def find_the_other(self, clause: Clause) -> None:
        """In "the other one bombs Minsk" it is the twin of the aircraft that has just acted."""
        context, first = self.context, clause.tokens[: clause.ahead][:1]
        if not (first and first[0].is_a(Part.AMOUNT, "other")) or clause.actors:
            return
        last = context.forces[-1].units if context.forces else []
        planes = context.state.find(context.side, AIR) if len(last) == 1 else []
        twins = [u for u in planes if u.counter.name == last[0].counter.name and u is not last[0]]
        if len(twins) == 1 and clause.action in ATTACKING:
            twin = Mention(Noun((twins[0].id,)), first[0].typed, twins, hostile=False)
            first[0].part, first[0].value = Part.UNITS, twin
        elif clause.action in ATTACKING:
            raise Ambiguous(f"cannot tell who {first[0].typed!r} is", fix="name the units")

    def _is_one_move(self, clause: Clause, units: Sequence[Unit]) -> bool:
        """A course is no lasting one if an attack follows, or it is only "bound" for a near hex."""
        goals = [t.value for t in clause.find(Part.HEX)][-1:]
        near = all(distance(u.hex, goal) <= u.printed("move") for u in units for goal in goals)
        return self.context.attacks or bool(goals and near and "course" not in clause.verb.lower())

    def _is_set_on(self, clause: Clause, units: Sequence[Unit]) -> bool:
        """As in "S3 on Nezhin". Only scouts are sent to look, and fighters may only be escorts."""
        able = ("RCN", "ASW") if self.context.morning else ("RCN", "ASW", "ATK", "BMB")
        plain = clause.actors and clause.tokens == clause.actors + clause.enemies[:1]
        on = plain and clause.enemies and clause.enemies[0].preposition == "at"
        return bool(on) and all(unit.type in able for unit in units)

    def _new_group(self, clause: Clause) -> Token | None:
        """In "Deyo, Stark -> TF3" a group that does not exist is no place to go to."""
        goals = [] if self.context.regrouped else clause.places("to")
        named = (token for token in goals if token.part is Part.UNITS and token.value.noun.group)
        return next((token for token in named if not token.value.units), None)

    def _grounded(self, units: Sequence[Unit]) -> bool:
        """Before the day's missions, aircraft that have no order can find nothing without one."""
        context = self.context
        idle = context.used.isdisjoint(unit.id for unit in units) and not context.on_mission(units)
        return idle and context.morning and not context.later

    def _follow(self, clause: Clause) -> None:
        """In "TF4 to 0630, TF3 follows" the one followed is the force that has just moved."""
        context = self.context
        ahead = context.forces[-1].units if context.forces and not context.attacks else []
        alone = clause.actors == clause.tokens == clause.tokens[: clause.ahead] != []
        own = [unit for token in clause.actors for unit in token.value.units]
        if alone and ahead and ahead[0].id in context.moved and ahead[0] not in own:
            leader = Mention(Noun(), context.forces[-1].text, ahead, hostile=False)
            how = "to" if clause.action == "join" else "toward"
            clause.tokens.append(Token(Part.UNITS, leader, leader.typed, "", how))

    def _hunt(self, clause: Clause, units: Sequence[Unit]) -> str:
        """A hunt is an attack if the prey can be reached. Otherwise it is a chase, or a mission."""
        context = self.context
        if not (units or context.forces or context.morning):
            raise Unreadable("the units are missing", fix="name them")
        if clause.find(Part.ZONE) or not clause.enemies:
            return "search"
        seen = [unit for unit in clause.enemies[0].value.units if unit.detected]
        attacks = any(deed in ATTACKING for deed in clause.beside)
        if not any(unit.kind == AIR for unit in units):
            near = any(
                distance(unit.hex, prey.hex) <= 1 + unit.printed("move")
                for unit in units
                for prey in seen
            )
            moves = "move" in clause.beside or context.has_moved(units)
            return "attack" if (near or (seen and moves)) and not attacks else "search"
        if not context.morning:
            return "chase" if attacks else "attack"
        if seen:
            raise Ambiguous("that could be a mission or an attack", fix="write `recon` or `attack`")
        return "search"

    def _cover(self, clause: Clause, units: Sequence[Unit]) -> str:
        """Fighters cover their own base by CAP, and scouts a zone by reconnaissance."""
        types = {unit.type for unit in units}
        if clause.find(Part.ZONE) and types == {"RCN"}:
            return "recon"
        over = {self.context.hex_of(token) for token in clause.places("", "at", "for")}
        over |= {u.hex for t in clause.actors if not t.value.flies for u in t.value.units}
        if types & {"INT", "AEW"} and len(over | {u.hex for u in units}) == 1 and over:
            return "cap"
        fix = "write `CAP`, `escort`, a mission or a move"
        raise Ambiguous("there are several ways to give cover", fix=fix)

    def _implied_action(self, clause: Clause, previous: str, units: Sequence[Unit]) -> str:
        groups = [token for token in clause.actors if token.value.noun.group]
        goes = clause.places("to", "toward", "near", "within", "via", "away")
        goes = goes or clause.find(Part.DIRECTION)
        goes = goes or [token for token in clause.find(Part.ZONE) if token.preposition]
        listed = groups and len(clause.actors) > len(groups)
        if (listed or clause.find(Part.FLAG, "group")) and not (goes or clause.enemies):
            return "form"
        if _are_unplaced(units):
            return "place"
        if previous in ATTACKING and clause.enemies and not goes:
            return previous
        likewise = ("cap", *MISSIONS) if any(unit.kind == AIR for unit in units) else ("form",)
        if previous in likewise and clause.actors and not goes:
            return previous
        hexes = [token for token in clause.places("") if token.part is Part.HEX]
        sails = not any(unit.kind == AIR for unit in units)
        above = clause.actors and re.match(
            r"(?i)(?: \w+){0,2} (?:over|above) ", clause.actors[-1].rest
        )
        if above and not goes and {unit.type for unit in units} <= {"INT", "AEW"}:
            return self._cover(clause, units)
        enemy = self.context.state.enemy(self.context.side)
        onward = hexes and hexes[0].after == "then" and previous in ATTACKING
        if onward and sails and not self.context.state.vessels(enemy, hexes[-1].value):
            return "move"
        if goes or (hexes and sails and (clause.actors or previous in MOVING)):
            return "move"
        if clause.actors and clause.enemies and re.search(OPPOSING, clause.actors[0].rest.lower()):
            return "attack"
        if clause.actors and _aimed_at(clause):
            return "attack"
        if clause.find(Part.FLAG, "home") and clause.follows and not (sails or clause.actors):
            return "return"
        if clause.find(Part.FLAG, "helicopters") and clause.places("at"):
            return "helicopters"
        if self._go_up(clause, units):
            return "cap"
        if clause.find(Part.MODE) and clause.actors:
            return "activate"
        if not clause.actors:
            raise (
                misplaced(clause.tokens[0]) if clause.tokens else Unreadable("an order is missing")
            )
        name = clause.actors[0].typed
        raise Unreadable(f"nothing says what {name} is to do", fix=f"write, say, `{name} to HEX`")

    def _go_up(self, clause: Clause, units: Sequence[Unit]) -> bool:
        """In the CAP Phase there is nothing else for which aircraft could be sent up."""
        now = self.context.state.phase == "CAP" and not self.context.later
        patrols = clause.actors == clause.tokens and {u.type for u in units} <= _PATROLLING
        up = now and patrols and bool(units and re.search(_UP, self.context.sentence))
        for token in clause.actors if up else ():  # They "fly top cover".
            token.value.role = token.value.role.replace("escort", "")
        return up
