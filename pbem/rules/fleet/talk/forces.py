"""Who acts in a clause, and what the order set has said of them so far."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from itertools import count, groupby, pairwise

from msgspec import Struct
from msgspec.structs import asdict, replace

from pbem.core.errors import Ambiguous, Illegal, NoGround, Unreadable
from pbem.core.hexes import Hex, distance
from pbem.core.state import clone
from pbem.core.words import Words
from pbem.rules.fleet.action.courses import read_course
from pbem.rules.fleet.geography import spread
from pbem.rules.fleet.names import Name, locate
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.talk.clauses import Clause, misplaced
from pbem.rules.fleet.talk.mentions import Mention
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SURFACE, Unit


class Actor(Struct, frozen=True):
    name: str  # as the order words spell it
    units: tuple[Unit, ...]  # a Task Force has several, or none that are known yet
    group: bool = False
    role: str = ""
    helper: bool = False  # it was named after "with"
    apart: bool = False  # it acts by itself

    @property
    def kind(self) -> str:
        return self.units[0].kind if self.units else SURFACE


def names(actors: Sequence[Actor]) -> str:
    return " ".join(actor.name for actor in actors)


def units_of(actors: Sequence[Actor]) -> list[Unit]:
    return [unit for actor in actors for unit in actor.units]


def _listed_together(found: Sequence[Token], carriers: Sequence[Token]) -> bool:
    """As in "Nimitz and the A6", where the ship is more than the place that aircraft fly from."""
    acting = [token for token in carriers if not token.preposition]
    return any(
        second.after == "and" and (second is found[-1] or first in acting)
        for first, second in pairwise(found)
        if (first in acting) != (second in acting)
    )


def _without_descriptions(found: Sequence[Token]) -> list[Token]:
    """In "the Phantoms, F4-2 and F4-3, bomb Latakia" the names say which are meant."""
    start = next((n for n, token in enumerate(found) if token.after in (",", ":") and n), 0)
    kinds, named = found[:start], [u for token in found[start:] for u in token.value.units]
    several = all(token.value.is_class or token.value.many for token in kinds)
    covered = all(any(unit in named for unit in token.value.units) for token in kinds)
    covered &= all(any(unit in token.value.units for token in kinds) for unit in named)
    exact = all(t.value.noun.named and not (t.preposition or t.value.role) for t in found[start:])
    exact &= bool(kinds and (found[start].after == ":" or re.match(r"( \w+)?,", kinds[-1].rest)))
    counted = all(token.value.count in (0, len(named)) for token in kinds)
    return list(found[start:] if several and covered and exact and counted else found)


def _count_the_rest(listed: Sequence[Mention]) -> None:
    """In "three Badgers and the jammer" the three are those that the other words leave."""
    for mention in (each for each in listed if each.count and each.flies):
        others = [unit for each in listed if each is not mention for unit in each.units]
        rest = [unit for unit in mention.units if unit not in others]
        if len(rest) == mention.count and len({unit.type for unit in mention.units}) > 1:
            mention.units = rest


def _require_one_company(found: Sequence[Token], actors: Sequence[Actor]) -> None:
    """The words "Nimitz with the destroyers" may mean only those that sail with her."""
    leaders = {unit.hex for a in actors if not (a.helper or a.group) for unit in a.units}
    for mention in (token.value for token in found if token.preposition == "with"):
        if mention.is_class and not mention.flies and len(leaders) == 1:
            hexes = {unit.hex for unit in units_of(actors) if unit in mention.units}
            if hexes > leaders:
                cause = f"{mention.typed!r} could be those in the same hex, or all on the map"
                raise Ambiguous(cause, fix="name the ones that you mean")


def _require_no_heading(found: Sequence[Token]) -> None:
    """Nobody lists "the ships" and then one of them, so the first word was meant otherwise."""
    for token, other in (*pairwise(found), *pairwise(found[::-1])):
        kind, name = token.value, other.value
        whole = kind.is_class and not (kind.noun.types or kind.noun.nation or kind.amounts)
        whole &= not kind.noun.bombs
        whole &= "except" not in (token.preposition, other.preposition)
        if whole and set(ids(name.units)) & set(ids(kind.units)):
            cause = f"{kind.typed!r} could mean all of them, or only {name.typed}"
            raise Ambiguous(cause, fix="name only those that act")


class Activated(Struct):
    """A force that the set activates."""

    text: str  # after the word `activate`
    units: list[Unit]  # none if they cannot be known yet
    busy: bool = False  # it has an order


class Context(Struct):
    """What the lines above have settled."""

    state: FleetState
    side: str
    group_name: Callable[[int], str]
    later: bool = False  # units may have moved by the time that the line is carried out
    forces: list[Activated] = []  # in this turn, the active one last
    used: set[str] = set()  # the units that have an order in this turn
    moved: dict[str, str] = {}  # the units that have a move in this turn, and where to
    courses: dict[str, str] = {}  # the lasting orders that this set gives, by vessel
    parted: dict[str, str] = {}  # the ships that go their own way, and with whom
    choices: int = 0  # the weapons that have been chosen by their odds
    on_course: set[str] = set()  # the vessels that are left to their standing course in this turn
    missions: set[str] = set()  # the units that this set sends on one
    formed: list[list[Unit]] = []  # its new Task Forces
    called: dict[int, list[Unit]] = {}  # those that it gave a number
    goal: Hex = 0  # where this sentence has sent its force
    closes: bool = False  # this sentence leaves a vessel free to close the range before it attacks
    closes_later: bool = False  # it does so in a later turn, when only play can tell the move
    moves: bool = False  # this sentence has a move that is not for a whole Task Force
    regrouped: bool = False  # the set forms or disbands a Task Force
    attacks: bool = False  # this sentence has a word for an attack
    target: str = ""  # the enemy last named
    sentence: str = ""  # the one in hand, as typed
    weapon: str = ""  # the one last named
    zone: str = ""  # that of the last mission
    segment: str = ""  # the kind of unit whose segment the order just above has chosen
    last: str = ""  # the kind whose segment is to follow the others
    turns: int = 0  # how many the set has left behind
    bearing: str = ""  # of the move in hand, if it gives no more than that
    bearings: dict[str, set[str]] = {}  # of each unit's moves in the set
    deeds: dict[tuple[str, bool], list[set[str]]] = {}  # see `note`

    def copy(self) -> "Context":
        """One that is not changed by what is read next."""
        fields = {k: copy(v) for k, v in asdict(self).items() if isinstance(v, set | dict | list)}
        fields["deeds"] = {key: list(units) for key, units in self.deeds.items()}
        fields["forces"] = [replace(each) for each in self.forces]
        return replace(self, **fields)

    def actors(self, clause: Clause, origins: Sequence[Token]) -> list[Actor]:
        """Take the clause's own units. `origins` are the places that say where they are."""
        found, origins = clause.take(clause.actors), clause.take(origins)
        found = _without_descriptions(found)
        flies = any(token.value.flies for token in found)
        fleet = [t for t in origins if flies and t.part is Part.UNITS and t.value.many]
        found += [token for token in fleet if token.value.noun.types == ("CV",)]
        hexes = [self.hex_of(token) for token in origins if token not in found]
        if flies:  # A ship beside aircraft is their carrier.
            ships = [t for t in found if t.value.units and self.state.aboard(t.value.units[0].id)]
            if clause.action != "cap" and _listed_together(found, ships):
                cause = f"{ships[0].typed} could act, or only say whose aircraft these are"
                raise Ambiguous(cause, fix="give ships and aircraft a line each")
            if odd := next(
                (t for t in ships if t.preposition == "except" or t.value.count > 1), None
            ):
                raise misplaced(odd)
            if len(list(groupby(found, lambda token: token in ships))) > 3:
                cause = "cannot tell which aircraft fly from which ship"
                raise Ambiguous(cause, fix="give each carrier a line")
            found = [token for token in found if token not in ships]
            decks = [unit for token in ships for unit in self._decks(token, hexes)]
            if decks[1:] and not any(token.preposition == "except" for token in found):
                return [actor for ship in decks for actor in self._flown_from(ship, found)]
            hexes += [ship.hex for ship in decks]
        left_out = {u.id for t in found if t.preposition == "except" for u in t.value.units}
        actors: list[Actor] = []
        _count_the_rest([token.value for token in found if token.preposition != "except"])
        for token in (token for token in found if token.preposition != "except"):
            taken = self.used | set(ids(units_of(actors)))
            for actor in self._named(token.value, hexes, taken, bool(left_out)):
                again = actor.units and actor.name == actor.units[0].id and actor.name in taken
                if not (actor.name in left_out or (again and actor.name in names(actors).split())):
                    actors.append(replace(actor, helper=token.preposition == "with"))
        listed = {u.id for t in found if t.preposition != "except" for u in self._all(t.value)}
        for token in (token for token in found if token.preposition == "except"):
            if not (actors and listed.intersection(ids(token.value.units))):
                raise misplaced(token)
        _require_one_company(found, actors)
        _require_no_heading(found)
        if hexes and not found:
            actors = [actor for hex in hexes for actor in self.stack(hex)]
        grouped = ids(units_of([actor for actor in actors if actor.group]))
        if clause.action != "form":  # As in "TF1 (Nimitz, Texas)".
            actors = [a for a in actors if a.helper or a.name not in grouped]
        self._require_there(actors, hexes)
        return actors

    def _decks(self, token: Token, hexes: Sequence[Hex]) -> list[Unit]:
        decks = {plane.carrier for plane in self.state.units.values()}
        ships = [unit for unit in token.value.units if unit.id in decks]
        carriers = replace(token.value, units=ships)
        return [unit for _, unit in carriers.choose(self.state, hexes, (), later=True)]

    def _flown_from(self, ship: Unit, found: Sequence[Token]) -> list[Actor]:
        """In "each carrier flies an F14" every ship has her share."""
        actors = []
        for mention in (token.value for token in found):
            own = replace(mention, units=[u for u in mention.units if u.carrier == ship.id])
            if not own.units:
                raise Illegal(f"{ship.id} has no {mention.typed}", fix="give each carrier a line")
            chosen = own.choose(self.state, (), self.used, self.later)
            actors += [Actor(unit.id, (unit,), role=mention.role) for _, unit in chosen]
        return actors

    def suppose_placed(self, units: Sequence[Unit], hex: Hex) -> FleetState:
        """The lines below are read as if those that are due stood there, with their aircraft."""
        state, named = clone(self.state), ids(units)
        state.arrive([id for id in state.due if (state.units[id].carrier or id) in named], hex)
        self.state = state
        return state

    @property
    def morning(self) -> bool:
        """The day's missions are not yet behind."""
        return self.later or (self.state.time == "AM" and not self.state.segment)

    def setting_out(self, units: Sequence[Unit], bearing: str) -> Hex | None:
        """Where a force is now, if the set has moved it only on this bearing in earlier turns."""
        hexes = {unit.hex for unit in units}
        straight = all(self.bearings.get(id, set()) <= {bearing} for id in ids(units))
        fresh = self.moved.keys().isdisjoint(ids(units))
        return hexes.pop() if len(hexes) == 1 and straight and fresh else None

    def end_of(self, unit: Unit, way: str = "") -> Hex:
        """Where a vessel's move in this turn should end, if only land is in her way."""
        way = way or self.moved.get(unit.id, "")
        if unit.kind == AIR or unit.gone or not way:
            return unit.hex
        course = read_course(Words(way), self.state, self.side)
        goal, least = locate(self.state, course.goal), course.within
        least = max(least, isinstance(course.goal, Name))
        reach = spread([unit.berth], self.state.map.sea_exits, unit.printed("move"))
        return min(reach, key=lambda b: (max(distance(b[0], goal), least), reach[b]))[0]

    def has_moved(self, units: Sequence[Unit]) -> bool:
        """Whether the set is sure to have moved them by now, in this turn."""
        return not (self.later or self.moved.keys().isdisjoint(ids(units)))

    def on_mission(self, units: Sequence[Unit]) -> bool:
        return bool(units) and (self.missions | set(self.state.missions)).issuperset(ids(units))

    def stack(self, hex: Hex, kind: str = "") -> list[Actor]:
        """The side's vessels in a hex, if they are all of one kind."""
        there = [u for u in self.state.vessels(self.side, hex) if kind in ("", u.kind)]
        place = self.state.place(hex)
        if self.later:
            raise Unreadable(f"who will be in {place} by then is not known", fix="name the units")
        if not there:
            raise NoGround(f"you have no vessel in {place}", fix="name the units")
        if len({unit.kind for unit in there}) > 1:
            cause = f"{place} could mean the ships or the submarines there"
            raise Ambiguous(cause, fix=f"write `ships in {place}` or `subs in {place}`")
        return [Actor(unit.id, (unit,)) for unit in there]

    def hex_of(self, token: Token) -> Hex:
        if token.part is Part.HEX:
            return int(token.value)
        return self.one(token).hex

    def one(self, token: Token) -> Unit:
        """The unit that marks a place."""
        mention: Mention = token.value
        if mention.count > len(mention.units):
            raise misplaced(token)
        if mention.units and len({unit.hex for unit in mention.units}) == 1:
            return mention.units[0]
        return (
            mention.choose(self.state, (), ())[0][1] if not mention.many else self._which(mention)
        )

    def place(self, token: Token) -> str:
        """A hex, base or unit, as the order words spell it."""
        if token.part is Part.UNITS:
            group = token.value.noun.group
            return self.group_name(group) if group else self.one(token).id
        if token.typed[0].isdigit():
            return f"{token.value:04d}"
        base = self.state.bases.get(token.value)
        return base.name if base else self.state.place(token.value)

    def _all(self, mention: Mention) -> list[Unit]:
        if not mention.stack:
            return mention.units
        return [ship for unit in mention.units for ship in units_of(self.company(unit))]

    def _which(self, mention: Mention) -> Unit:
        if not mention.units:
            raise Illegal(f"{mention.typed!r} fits no unit", fix="see `status`")
        options = ", ".join(ids(mention.units[:8]))
        raise Ambiguous(f"{mention.typed} could be {options}", fix="name one")

    def _named(
        self, mention: Mention, hexes: Sequence[Hex], taken: set[str], singly: bool
    ) -> list[Actor]:
        apart = "each" in mention.amounts
        if number := mention.noun.group:
            held = self.used - {unit.id for force in self.forces for unit in force.units}
            if "other" in mention.amounts and held.intersection(ids(mention.units)):
                return [Actor(u.id, (u,)) for u in mention.units if u.id not in self.used]
            if number in self.called or singly:
                return [Actor(u.id, (u,)) for u in self.called.get(number, mention.units)]
            return [Actor(self.group_name(number), tuple(mention.units), group=True)]
        if mention.noun.kinds[1:] and self.segment:  # "Everybody" is those whose turn it is.
            mention.units = [unit for unit in mention.units if unit.kind == self.segment]
        chosen = mention.choose(self.state, hexes, taken, self.later)
        if mention.noun.types and len({unit.kind for _, unit in chosen}) > 1:
            cause = f"{mention.typed!r} could be submarines or patrol boats"
            raise Ambiguous(cause, fix="write `subs` or `missile boats`")
        if mention.stack:
            return [actor for _, unit in chosen for actor in self.company(unit, singly)]
        return [Actor(name, (unit,), role=mention.role, apart=apart) for name, unit in chosen]

    def company(self, ship: Unit, singly: bool = False) -> list[Actor]:
        """Her Task Force or, if she has none, the ships in her hex that have none."""
        state = self.state
        ships = next((ships for ships in self.formed if ship in ships), None)
        if ships is None and (number := state.group_of(ship.id)):
            ships = state.living(state.groups[number])
            if not singly:
                return [Actor(self.group_name(number), tuple(ships), group=True)]
        if ships is None:
            there = [u for u in state.units.values() if (u.side, u.kind) == (self.side, SURFACE)]
            there = [unit for unit in there if (unit.hex, unit.gone) == (ship.hex, ship.gone)]
            ships = [unit for unit in there if not state.group_of(unit.id)]
        return [Actor(unit.id, (unit,)) for unit in ships]

    def consorts(self, ship: Unit) -> list[Actor]:
        """Her Task Force, without the ships that the set has parted from her."""
        if not (self.state.group_of(ship.id) or any(ship in ships for ships in self.formed)):
            return []
        company = self.company(ship)
        ships = units_of(company)
        kept = [each for each in ships if self.parted.get(each.id) == self.parted.get(ship.id)]
        whole = kept == ships and ship.id not in self.parted
        return company if whole else [Actor(each.id, (each,)) for each in kept]

    def leavers(self, force: Sequence[Actor]) -> list[str]:
        """The ships of a whole group that have yet to set out on a course of their own."""
        ships = self.members(force)
        if self.later or not ships or ids(ships) != ids(units_of(self.company(ships[0]))):
            return []
        gone = {force.text for force in self.forces}
        parties = (self.parted.get(id) for id in ids(ships) if id in self.courses)
        return [each for each in dict.fromkeys(parties) if each and each not in gone]

    def members(self, actors: Sequence[Actor]) -> list[Unit]:
        """Their units, with the ships of a Task Force that only this set forms."""
        new = (self.to_form(int(a.name[2:])) for a in actors if a.group and not a.units)
        return [*units_of(actors), *(ship for ships in new for ship in ships)]

    def to_form(self, number: int) -> list[Unit]:
        """The ships of a Task Force that only this set forms. Each takes the next free number."""
        state = self.state
        fresh = not any(state.group_of(ship.id) for ships in self.formed for ship in ships)
        if number in state.groups or number in state.dissolved or self.called or not fresh:
            return self.called.get(number, [])
        free = (n for n in count(1) if n not in state.groups)
        return dict(zip(free, self.formed, strict=False)).get(number, [])

    def groups(self, clause: Clause) -> list[Actor]:
        """What "both Task Forces" means; none if the set has changed them."""
        state = self.state
        ships = [ship for ship in state.find(self.side, SURFACE) if state.group_of(ship.id)]
        groups = list(
            {actor.name: actor for ship in ships for actor in self.company(ship)}.values()
        )
        clause.values(Part.AMOUNT, "all", "each", *(["both"] if len(groups) == 2 else []))
        return [] if self.regrouped else groups

    def note(self, deed: str, units: Sequence[Unit], done: bool) -> None:
        """Units told not to move, or not to attack, cannot be part of a force that does."""
        if self.later:
            return
        own = set(ids(units))
        for others in self.deeds.get((deed, not done), ()):
            acting, held = (own, others) if done else (others, own)
            if (both := acting & held) and not acting <= held:
                cause = f"{min(both)} is held back, but is also told to {deed} with others"
                raise Ambiguous(cause, fix=f"write `except {min(both)}` after the force's name")
        self.deeds.setdefault((deed, done), []).append(own)

    def only_force(self) -> list[Actor]:
        """Whom an order is for that names nobody: the one force of the segment just chosen."""
        there = [unit for unit in self.state.find(self.side) if unit.kind == self.segment]
        if self.forces or self.later or not there or self.segment == AIR:
            return []
        force = self.company(there[0]) if self.segment == SURFACE else self.stack(there[0].hex)[:1]
        return force if set(ids(units_of(force))) == set(ids(there)) else []

    def only_group(self, types: Sequence[str]) -> list[Actor]:
        """What "the Task Force" means or, with the types of ship that make one, "the convoy"."""
        state = self.state
        ships = [ship for ship in state.find(self.side, SURFACE) if not ship.gone]
        leaders = [group[0] for group in self.formed[-1:]]
        leaders = leaders or [ship for ship in ships if state.group_of(ship.id)] or ships
        if types:
            leaders = [ship for ship in ships if ship.type in types]
        groups = {names(group): group for group in map(self.company, leaders)}
        if len(groups) > 1 and all(group[0].group for group in groups.values()):
            raise Ambiguous(f"that could be {' or '.join(sorted(groups))}", fix="give its number")
        if len(groups) != 1:
            raise Unreadable("cannot tell which group that is", fix="name a ship or its hex")
        return groups.popitem()[1]

    def _require_there(self, actors: Sequence[Actor], hexes: Sequence[Hex]) -> None:
        moved = {unit.id for force in self.forces for unit in force.units if unit.kind != AIR}
        for unit in units_of(actors) if hexes and not self.later else ():
            if unit.hex not in hexes and unit.id not in moved:
                here, there = self.state.place(unit.hex), self.state.place(hexes[0])
                raise Illegal(f"{unit.id} is in {here}, not {there}", fix="check the hex")
        held = {unit.hex for unit in units_of(actors)}
        if held and not self.later and moved.isdisjoint(ids(units_of(actors))):
            for hex in (hex for hex in hexes if hex not in held):
                place = self.state.place(hex)
                raise Illegal(f"none of those units is in {place}", fix="check the hex")
