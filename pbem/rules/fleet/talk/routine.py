"""The clauses for the phases before the segments: missions, CAP, detection, supply and set-up."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from pbem.core.errors import Ambiguous, Unreadable
from pbem.rules.fleet.talk.clauses import Clause
from pbem.rules.fleet.talk.forces import Actor, Context, names, units_of
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import SURFACE

_ANYWHERE = ("", "to", "at", "for", "toward", "near")


class Routine(Struct):
    """Each method gives the orders for one action."""

    context: Context
    clause: Clause
    actors: list[Actor]

    def mission(self) -> Iterator[str]:
        """The zone may be given by a hex or a unit in it."""
        clause, context = self.clause, self.context
        zones = clause.values(Part.ZONE)
        marks = clause.take(clause.places(*_ANYWHERE))
        classes = [t for t in marks if t.part is Part.UNITS and t.value.is_class and t.value.many]
        marks = [token for token in marks if token not in classes]
        if not (zones or context.morning) and marks:
            fix = "for tomorrow's, name the zone; to attack now, name the weapon"
            raise Unreadable("today's missions have been flown", "7.1", fix)
        zones = sorted({*zones, *(context.state.zone(context.hex_of(token)) for token in marks)})
        if not zones and clause.action == "coordination" and context.attacks:
            fix = "to aid an attack, write `+1` after its target; for a mission, give the zone"
            raise Ambiguous("that could be a new mission, or help from one", "7.5", fix)
        if len(zones) != 1:
            codes = " ".join(context.state.map.zone_names)
            cause = "a mission is flown in one zone" if zones else "the zone is missing"
            raise Unreadable(cause, fix=f"give one of {codes}")
        context.zone = zones[0]
        kind = "mining" if clause.action == "mine" else clause.action
        yield f"mission {self._who()} {kind} {zones[0]}"
        sought = [context.place(t) for t in marks if t.part is Part.UNITS and t.value.hostile]
        quarry = (unit for token in classes for unit in token.value.units)
        sought += [unit.id for unit in quarry if context.state.zone(unit.hex) == zones[0]][:6]
        if kind == "mining":
            yield from (f"mine {context.place(token)}" for token in marks)
        elif kind == "recon" and sought:
            yield f"detect {' '.join(sought)}"

    def cap(self) -> Iterator[str]:
        """Each base's or carrier's aircraft get a line."""
        self._who()
        if odd := next((actor for actor in self.actors if actor.role), None):
            cause = f"{odd.name} could fly CAP, or be kept for a strike"
            raise Ambiguous(cause, fix="name only those that fly CAP")
        for _, actors in groupby(self.actors, lambda actor: [u.hex for u in actor.units[:1]]):
            yield f"cap {names(list(actors))}"

    def search(self, verb: str) -> Iterator[str]:
        clause = self.clause
        sought = self._spelled(clause.take(clause.places(*_ANYWHERE)))
        if not sought:
            raise Unreadable("the target is missing", fix="name an enemy unit, or its hex")
        others = " others" if clause.values(Part.AMOUNT, "other") else ""
        yield from (f"{verb} {sought}{others}{user}" for user in self._users())

    def mine(self, verb: str, users: bool = True) -> Iterator[str]:
        """Hexes joined by "or" are ranked for one mine. Otherwise each gets a mine."""
        hexes = self.clause.take(self.clause.places(*_ANYWHERE))
        if not hexes:
            raise Unreadable("the hex is missing")
        user = f" with {self._who()}" if self.actors and users else ""
        places = [self.context.place(token) for token in hexes]
        ranked = any(token.after == "or" for token in hexes[1:])
        yield from (
            f"{verb} {each}{user}" for each in ([" or ".join(places)] if ranked else places)
        )

    def form(self, verb: str) -> Iterator[str]:
        """One ship stands for those in her hex. A number given here serves the lines below."""
        context = self.context
        labels = [actor for actor in self.actors if actor.group]
        ships = [actor for actor in self.actors if not actor.group]
        if len(ships) == 1 and not (labels and labels[0].units):
            ships = context.stack(ships[0].units[0].hex, ships[0].kind)
        elif labels and labels[0].units:
            ships = [Actor(unit.id, (unit,)) for unit in labels[0].units] + ships
        if not ships:
            raise Unreadable("the ships are missing", fix="name them, or their hex")
        ships = list({actor.name: actor for actor in ships}.values())
        if labels:
            context.called[int(labels[0].name[2:])] = units_of(ships)
        self.actors[:] = ships
        hexes = dict.fromkeys(unit.hex for unit in units_of(ships))
        afloat = [u for u in context.state.find(context.side, SURFACE) if u.hex in hexes]
        whole = not labels and len(afloat) == len(ships)
        self.clause.take(self.clause.find(Part.NUMBER, len(hexes) if whole else 1)[:1])
        if not whole:
            yield f"{verb} {names(ships)}"
        else:  # Each whole stack makes one.
            yield from (f"{verb} {names([s for s in ships if s.units[0].hex == h])}" for h in hexes)

    def replenish(self) -> Iterator[str]:
        """In "Detroit refuels Texas" the first is the source."""
        clause = self.clause
        sources = self._spelled(clause.take(clause.places("from", "at", "near", "")[:1]))
        wanted = clause.values(Part.FLAG, "ammo", "fuel")
        wanted += {"refuel": ["fuel"], "rearm": ["ammo"]}.get(clause.action, [])
        clause.values(Part.WAY, "port")
        amounts = [str(token.value) for token in clause.take(clause.find(Part.NUMBER)[:1])]
        if amounts and len(set(wanted)) != 1:
            raise Ambiguous(
                f"{amounts[0]} could be ammunition or fuel", fix="write `ammo N fuel N`"
            )
        what = " ".join([self._who(), *dict.fromkeys(wanted), *amounts])
        yield f"replenish {what}" + (f" from {sources}" if sources else "")

    def placing(self, verb: str, preposition: str = "at") -> Iterator[str]:
        places = self.clause.take(self.clause.places("", "to", "at"))
        self.clause.flag("home")
        if not places:
            raise Unreadable("the hex is missing")
        yield f"{verb} {self._who()} {preposition} {' or '.join(map(self.context.place, places))}"

    def landing(self, verb: str) -> Iterator[str]:
        clause = self.clause
        place = self._spelled(clause.take(clause.places("", "to", "at")[:1]))
        number = "".join(f" {token.value}" for token in clause.take(clause.find(Part.NUMBER)[:1]))
        yield f"{verb} {place}{number}" + (f" with {names(self.actors)}" if self.actors else "")

    def sweep(self, verb: str) -> Iterator[str]:
        hexes = self._spelled(self.clause.take(self.clause.places(*_ANYWHERE))).split()
        here = [self.context.state.place(unit.hex) for unit in units_of(self.actors)]
        yield from (f"{verb} {hex}" for hex in dict.fromkeys(hexes or here or [""]))

    def listing(self, verb: str) -> Iterator[str]:
        yield f"{verb} {self._who()}"

    def on_mission(self) -> bool:
        return self.context.on_mission(units_of(self.actors))

    def _who(self) -> str:
        if not self.actors:
            raise Unreadable("the units are missing", fix="name them")
        return names(self.actors)

    def _users(self) -> list[str]:
        return [f" with {actor.name}" for actor in self.actors] if len(self.actors) == 1 else [""]

    def _spelled(self, places: list[Token]) -> str:
        state = self.context.state
        if any(token.part is Part.HEX and token.preposition == "at" for token in places[1:]):
            places = [t for t in places if t.part is Part.HEX or not t.value.is_class]
        return " ".join(
            name
            for token in places
            for name in (
                [name for name, _ in token.value.choose(state, (), ())]
                if token.part is Part.UNITS and token.value.many
                else [self.context.place(token)]
            )
        )
