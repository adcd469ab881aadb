"""What an order set has said so far, and the headings that it implies once it is whole."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, ClassVar

from msgspec.structs import replace

from pbem.core.errors import Ambiguous, OrderError
from pbem.core.lines import Line
from pbem.core.second_thoughts import SecondThoughts, Sort
from pbem.core.talk import Talk
from pbem.core.words import Words, split
from pbem.rules.fleet.action.force import Activation
from pbem.rules.fleet.action.segments import KIND_WORDS
from pbem.rules.fleet.arrivals import read_placement
from pbem.rules.fleet.combat.attacks import AttackOrder
from pbem.rules.fleet.names import Name, mentioned
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.activations import Dialect
from pbem.rules.fleet.talk.choices import Choices
from pbem.rules.fleet.talk.clauses import MISSIONS, Clause
from pbem.rules.fleet.talk.forces import Activated, Context, units_of
from pbem.rules.fleet.talk.headings import ALL_GROUPS, Headings
from pbem.rules.fleet.talk.outline import DEEDS_END, Outline
from pbem.rules.fleet.talk.repeats import Repeats
from pbem.rules.fleet.talk.tokens import Token, tokens
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SURFACE, Unit

FORMING = ("taskforce", "tf", "form", "group")
_SEQUENCED = ("segment", "activate", "group", "disband", "done", "pass", "stop", "move", "halt")


class Listening(Talk):
    dialect: ClassVar[Dialect]
    deeds: ClassVar[tuple[str, ...]]  # the order words that go under `activate`

    def __init__(self, state: FleetState, side: str) -> None:
        super().__init__(state, side)
        self.context = Context(state, side, self.group_name)
        self.unread = self.context  # as it was before the latest sentence
        self.failure: OrderError | None = None  # of that sentence
        self.effort = 0  # spent on commentary
        self.headings = Headings(self.context)
        self.thoughts = SecondThoughts(self._words, self._sort)
        self.latest = ""  # the action of the latest clause
        self.last = Clause()  # the latest, without its actors, for "the same"
        self.spoken: set[str] = set()  # the orders that table talk has given
        self.approaches: set[str] = set()  # the moves that send aircraft to an enemy
        self.steered: set[str] = set()  # the moves that give only a bearing
        self.repeats, self.choices = Repeats(state, side), Choices()

    def group_name(self, number: int) -> str:
        """What the reports call it."""
        return f"TF{number}"

    def stacks(self) -> list[list[Unit]]:
        """The Task Forces that `taskforce all` would add."""
        return []

    def _words(self, text: str) -> list[Token]:
        return tokens(text, self.state)

    def _sort(self, token: Token) -> Sort:
        state = self.state
        if token.part is Part.UNITS and token.value.named:
            named = state.groups.get(token.value.group, token.value.ids)
            own = any(state.units[id].side == self.side for id in named)
            return Sort("own" if own else "enemy", frozenset(named))
        thing = token.part in (Part.HEX, Part.ZONE, Part.NUMBER, Part.DIRECTION, Part.WAY)
        thing |= token.is_a(Part.ACTION, *WEAPONS, *MISSIONS, "cap")
        return Sort(token.part.name if thing else "", frozenset([token.value or token.typed]))

    def rereads(self, verb: str, order: Any) -> bool:
        context = self.context
        if isinstance(order, AttackOrder) and (firers := order.clauses.get("with")):
            if context.forces:
                active = set(ids(context.forces[-1].units) if context.forces[-1].busy else ())
                return bool(active) and all(n.ids and active.isdisjoint(n.ids) for n in firers)
            return all(self.state.activated.isdisjoint(name.ids) for name in firers)
        if isinstance(order, Activation):
            return any(name.group in context.called for name in order.names)
        if verb in FORMING and isinstance(order, tuple) and isinstance(order[0], Name):
            unknown = any(name.group and name.group not in self.state.groups for name in order)
            return unknown or (len(order) == 1 and not order[0].group)
        return False

    def _units(self, text: str) -> list[Unit]:
        """Those of the side that an order names. A shared name gives all that answer to it."""
        named = (id for ids in mentioned(text, self.state) for id in ids)
        return [u for u in map(self.state.units.__getitem__, named) if u.side == self.side]

    def _to_form(self, name: str) -> list[Unit]:
        number = Words(name).peek()[2:]
        return self.context.to_form(int(number)) if number.isdecimal() and not number[3:] else []

    def heard(self, verb: str, text: str) -> None:
        context, rest = self.context, text.partition(" ")[2]
        self.repeats.heard(verb, text)
        self.thoughts.orders += [] if verb in ("if", "next", "turn") else [text]
        if text not in self.spoken and verb != "if":
            self.last, self.latest = Clause(), ""
        context.segment = KIND_WORDS.get(rest.casefold(), "") if verb == "segment" else ""
        self.headings.ordered = True
        self.headings.headed |= verb == "segment" and text not in self.spoken
        context.regrouped |= verb in (*FORMING, "disband")
        if verb == "if":
            named = [ids[0] for ids in mentioned(text, self.state)]
            enemies = [id for id in named if self.state.units[id].side != self.side]
            context.target = enemies[0] if len(enemies) == 1 else context.target
        if verb in ("move", "halt", *self.deeds) and context.forces:
            context.forces[-1].busy = True
        if verb == "activate":
            units = self._units(rest)
            if not units and context.formed and rest.casefold().startswith(("tf", "tg")):
                units = self._to_form(rest) or [s for ships in context.formed for s in ships]
            context.forces = [force for force in context.forces if force.text != rest]
            context.forces.append(Activated(rest, units))
            context.used.update(ids(units))
        elif verb == "move" and context.forces:
            context.moved.update(dict.fromkeys(ids(context.forces[-1].units), rest))
            for id in ids(context.forces[-1].units) if text not in self.steered else ():
                context.bearings.setdefault(id, set()).add(context.bearing)
            self.steered.update([text] if context.bearing else [])
            context.bearing = ""
        elif verb == "disband":
            context.parted.update(
                {id: id for id in ids(self._units(rest) or self.state.find(self.side))}
            )
        elif verb == "join" and context.forces:
            context.forces[-1].units = []
        elif verb in ("mission", "cap"):
            context.used.update(ids(units := self._units(rest)))
            context.missions.update(ids(units) if verb == "mission" else ())
        elif verb in ("place", "reinforce") and Words(rest).peek() != "none":
            hex = read_placement(Words(rest), self.state, self.side).hexes[0]
            self.state = context.suppose_placed(self._units(rest), hex)
        elif verb in FORMING:
            ships = self._units(rest)
            if rest.isdigit():
                ships = self.state.find(self.side, SURFACE, int(rest))
            found = self.stacks() if rest.casefold() == "all" else [ships]
            context.formed += [each for each in found if each and each not in context.formed]

    def new_turn(self) -> None:
        context = self.context
        for force in context.forces:
            ships = ids(force.units)
            if ships and set(ships) < set(ids(units_of(context.consorts(force.units[0])))):
                context.parted.update(dict.fromkeys(ships, force.text))
        context.forces, context.used, context.moved = [], set(), {}
        context.on_course = set()
        context.turns += 1
        self.headings.headed = False
        context.deeds, self.thoughts.orders = {}, []
        self.repeats.new_turn()

    def arrange(self, lines: list[Line]) -> list[Line]:
        if len(lines) > 1:
            lines = [
                line for line in lines if not (line.implied and line.text in self.headings.labels)
            ]
        forming = [line for line in lines if line.verb in FORMING]
        heads = [
            a
            for a, b in pairwise(forming)
            if a.implied and a.text == ALL_GROUPS and a.turn == b.turn
        ]
        lines = self.choices.left_open([line for line in lines if line not in heads])
        sequenced = [line for line in lines if line.verb in (*_SEQUENCED, *self.deeds)]
        outline = Outline(self._kind_of, self._same_force, self._leaves, self.context.last)
        arranged = list(self._under_way(outline.arranged(sequenced)))
        if arranged == sequenced:
            return lines
        return [line for line in lines if line.verb not in (*_SEQUENCED, *self.deeds)] + arranged

    def _under_way(self, lines: Iterable[Line]) -> Iterator[Line]:
        """An activation takes the place of a course, so one that has no move ends with that."""
        sails: list[Line] = []
        for line in lines:
            if line.verb in DEEDS_END:
                yield from sails
                sails = self._first_leg(line) if self.context.courses else []
            elif line.verb == "halt" or (line.verb == "move" and not line.implied):
                sails = []
            yield line
        yield from sails

    def _first_leg(self, heading: Line) -> list[Line]:
        if not (heading.verb == "activate" and heading.implied) or heading.turn > self.state.turn:
            return []
        names = heading.text.removeprefix("activate ")
        units = self._units(names) or self._to_form(names)
        policy, *others = {self.context.courses.get(unit.id, "none") for unit in units} or {"none"}
        if others or policy == "none":
            return []
        way, unless, caution = policy.partition(" unless")
        text = f"move toward {way.split()[1]}{unless}{caution}"
        return [replace(heading, verb="move", text=text, implied=False)]

    def unfinished(self, lines: list[Line]) -> list[OrderError]:
        """Aircraft that are sent to an enemy were probably meant to attack it."""
        cause, fix = "the flight could attack, or only fly there", "name the weapon, or the hex"
        following = [line.verb for line in lines[1:]] + [""]
        return self.choices.unfinished(lines, self.context.last) + [
            Ambiguous(cause, fix=fix).at(line.number, line.text)
            for line, verb in zip(lines, following, strict=False)
            if line.text in self.approaches and verb not in (*self.deeds, "move")
        ]

    def _kind_of(self, line: Line) -> str:
        words = split(line.text.casefold())[1:]
        if line.verb == "segment":
            kinds = {kind for word, kind in KIND_WORDS.items() if word.startswith(words[0])}
            return "" if "pass" in kinds else kinds.pop()
        if line.verb != "activate" or words[0].startswith(("tf", "tg")):
            return SURFACE
        units = [] if words[0] in self.state.theatre.places else self._units(words[0])
        return units[0].kind if len({unit.kind for unit in units}) == 1 else ""

    def _leaves(self, group: Line, line: Line) -> bool:
        if not (group.implied and line.implied) or group.guards or line.guards:
            return False
        known = {f"activate {force.text}": force.units for force in self.context.forces}
        whole, part = (set(ids(known.get(each.text, ()))) for each in (group, line))
        return bool(part) and part < whole and self._kind_of(line) == SURFACE

    def _same_force(self, block: list[Line], line: Line) -> bool:
        """A name that several aircraft share means another of them once the first has attacked."""
        first, second = split(block[0].text.casefold()), split(line.text.casefold())
        if block[0].verb != "activate" or second[: len(first)] != first:
            return False
        if self._units(" ".join(second[len(first) :])):
            return False
        shared = any(
            len(self._units(word)) > 1 and not word.startswith(("tf", "tg")) for word in first[1:]
        )
        return not (shared and any(deed.verb != "move" for deed in block[1:]))
