"""The clauses that are carried out in a segment, each under the activation that it implies."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pbem.core.errors import Ambiguous, Illegal, Unreadable
from pbem.core.hexes import distance
from pbem.core.talk import Said
from pbem.rules.fleet.combat.attacks import Weapon
from pbem.rules.fleet.kinds import AttackKind
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.talk import courses
from pbem.rules.fleet.talk.actions import WEAPONS
from pbem.rules.fleet.talk.arms import Choice, WhatIf, weapons_for
from pbem.rules.fleet.talk.clauses import Clause
from pbem.rules.fleet.talk.forces import Activated, Actor, Context, names, units_of
from pbem.rules.fleet.talk.targets import targets
from pbem.rules.fleet.talk.tokens import Token
from pbem.rules.fleet.talk.vocabulary import Part
from pbem.rules.fleet.units import AIR, SUBMARINE, SURFACE, Unit

MOVING = ("move", "chase", "close", "join")
ATTACKING = ("attack", *WEAPONS)
GOING_ON = (
    r"(?i)\b(?:carr(?:y|ies) on|continu|keeps? going|(?:on|hold|maintain|keep)s? (?:\w+ )?course)"
)
_SITES = ("port", "airfield")


class Dialect(Struct, frozen=True):
    """Where the two games' order words differ."""

    weapons: Mapping[AttackKind, Weapon]
    what_if: WhatIf
    guns: tuple[str, str]  # the order word, and what follows the targets
    speed: Mapping[str, str]  # the mode for going faster, by kind of unit
    sites: bool  # an attack on a base chooses its port or its airfield
    borrowed: Mapping[str, str]  # how the other game's lines begin, and how these do


class _Aim(NamedTuple):
    """What a clause says of an attack, but for its force and its weapon."""

    targets: str  # as the order words spell them
    prey: list[Unit]
    ways: list[str]
    moves: list[str]  # to the hex that it is made from
    via: list[str]

    @property
    def base(self) -> bool:
        return self.targets[0].isalpha() and not self.prey


class Activations(Struct):
    """Reads the clauses that are carried out in a segment."""

    context: Context
    dialect: Dialect
    clause: Clause
    actors: list[Actor]
    modes: list[str] = []

    def read(self) -> Iterator[Said]:
        clause = self.clause
        self.modes = clause.values(Part.MODE)
        lasting = clause.flag("lasting") or clause.action in ("course", "patrol")
        if clause.action in ATTACKING and not lasting:
            yield from self._attack()
        elif clause.action == "hold":
            clause.values(Part.WAY, "port", "airfield")
            clause.flag("home")
            if other := next((a for a in self.actors[1:] if a.helper and a.kind != AIR), None):
                cause = f"that could hold {other.name} too, or follow her"
                raise Ambiguous(cause, fix="name together those that hold or move")
            self.context.note("move", self.units, done=False)
            yield from self._standing("none")
        elif clause.action == "patrol":
            caution = courses.caution(clause)
            stations = clause.take(clause.places("", "to", "at", "near", "toward", "from"))
            if not stations or any(token.after == "or" for token in stations):
                raise Unreadable("the station is missing", fix="give one hex, or all in turn")
            yield from self._standing(
                f"patrol {' '.join(map(self.context.place, stations))}{caution}"
            )
        elif self._carries_on():
            yield Said(f"course {names(self.actors)}", assumed=True)
            self.context.on_course.update(ids(self.units))
            yield from (Said(f"segment {actor.kind}", implied=True) for actor in self.actors[:1])
        elif clause.action in (*MOVING, "course"):
            caution, quarry = courses.caution(clause), clause.enemies
            way = courses.course(clause, self.context, self.units, self._start())
            self.context.note("move", self.units, done=True)
            if not lasting and clause.hunts and self._may_pounce(quarry):
                yield from self._hunt(f"move {way}{caution}", self.context.one(quarry[0]))
            elif not lasting:
                yield from self._do(f"move {way}{caution}")
            elif way.startswith("to") and " via " not in way:
                yield from self._standing(f"to {way.split()[1]}{caution}")
            else:
                raise Unreadable("a lasting course has one destination", fix="give only that")
        elif clause.action in ("land", "return"):
            yield from self._return()
        elif clause.action == "dock" and (ports := clause.take(clause.places("", "at", "to"))):
            clause.values(Part.WAY, "port")
            there = self._start() == self.context.hex_of(ports[0])
            yield from self._do(
                *[] if there else [f"move to {self.context.place(ports[0])}"], "dock"
            )
        elif clause.action == "undock" and (goals := clause.take(clause.places("to", "for")[:1])):
            how = "to" if goals[0].preposition == "to" else "toward"
            yield from self._do("undock", f"move {how} {self.context.place(goals[0])}")
        elif clause.action == "activate":
            yield from self._do()
        else:
            clause.values(Part.WAY, "port")
            yield from self._do(clause.action)

    @property
    def units(self) -> list[Unit]:
        """With no unit named, the clause is for the force activated above."""
        forces = self.context.forces
        return units_of(self.actors) if self.actors else forces[-1].units if forces else []

    def _may_pounce(self, quarry: Sequence[Token]) -> bool:
        """Vessels that hunt one enemy, and have no attack of their own in the sentence."""
        vessels = self.actors and self.units and all(unit.kind != AIR for unit in self.units)
        one = len(quarry) == 1 and not quarry[0].value.flies
        free = not (self.context.attacks or self.clause.beside)
        return bool(vessels and one and free)

    def _hunt(self, move: str, prey: Unit) -> Iterator[Said]:
        """By the time that each force gets there, its prey may be detected and within reach."""
        boats = all(actor.kind == SUBMARINE for actor in self.actors)
        for actors in [[actor] for actor in self.actors] if boats else [self.actors]:
            force = replace(self, actors=actors)
            yield from force._do(move)
            if len({unit.hex for unit in force.units}) == 1 and not [*_forces(actors)][1:]:
                verb = force._weapon(_Aim(prey.id, [prey], [], [], []), hunts=True)
                yield Said(f"{verb} {prey.id}", provided=f"{prey.id} in range")

    def _carries_on(self) -> bool:
        """Vessels that only "carry on" keep their course. An activation would take its place."""
        clause, context = self.clause, self.context
        bare = clause.action in ("move", "course") and not (clause.tokens or self.modes)
        free = not (clause.beside or context.later or context.used.intersection(ids(self.units)))
        vessels = {actor.kind for actor in self.actors} in ({SURFACE}, {SUBMARINE})
        return bare and free and vessels and bool(re.search(GOING_ON, context.sentence))

    def _start(self) -> int | None:
        hexes = {unit.hex for unit in self.units}
        moved = self.context.moved.keys() & ids(self.units)
        return hexes.pop() if len(hexes) == 1 and not (moved or self.context.later) else None

    def _return(self) -> Iterator[Said]:
        clause = self.clause
        clause.flag("home")
        clause.values(Part.WAY, "airfield", "port")
        places = [self.context.place(t) for t in clause.take(clause.places("", "to", "at")[:1])]
        if self.units and self.units[0].kind != AIR:
            if not places:
                raise Unreadable("the port is missing", fix="name it")
            yield from self._do(f"move to {places[0]}")
        else:
            yield from self._do(f"land at {places[0]}" if places else "land")

    def _standing(self, policy: str) -> Iterator[Said]:
        """Holding ends a lasting course, and either one uses the segment of its kind."""
        vessels = [actor for actor in self.actors if actor.kind != AIR]
        if policy != "none":
            if not vessels or len(vessels) < len(self.actors):
                raise Illegal("only vessels keep a course or station", fix="name them in this line")
            if self.context.later:
                raise Illegal("a lasting course takes effect at once", fix="put it at the top")
            if self.modes:
                raise Illegal("a lasting course is at ordinary speed", fix="leave out the speed")
        if vessels and not self.context.later:
            new = (ids(self.context.to_form(int(a.name[2:]))) if a.group else () for a in vessels)
            who = (" ".join(ships) or a.name for ships, a in zip(new, vessels, strict=True))
            yield Said(f"standing course {' '.join(who)} {policy}")
            self.context.courses.update(dict.fromkeys(ids(self.context.members(vessels)), policy))
            yield from self._part(vessels) if policy != "none" else ()
        # Aircraft that are held back before the segments may be wanted in their own.
        waiting = self.actors if self.context.state.segment or self.context.later else vessels
        for kind in dict.fromkeys(actor.kind for actor in waiting):
            yield Said(f"segment {kind}", implied=True)
        self.context.used.update(ids(self.units))

    def _part(self, vessels: Sequence[Actor]) -> Iterator[Said]:
        """Ships with a course of their own leave their Task Force before it acts."""
        context, ships = self.context, [actor for actor in vessels if not actor.group]
        own = set(ids(units_of(ships)))
        if not ships or own >= set(ids(units_of(context.consorts(ships[0].units[0])))):
            return
        context.parted.update(dict.fromkeys(own, names(ships)))
        force = self._earlier(ships, joins=True)
        if force and own < set(ids(force.units)):
            if any(firers <= own for firers in context.deeds.get(("attack", True), ())):
                cause = f"{names(ships)} would attack as a part of their group, and stay with it"
                raise Ambiguous(cause, fix="put the course above the attack")
            yield Said(f"activate {names(ships)}", implied=True)

    def _attack(self) -> Iterator[Said]:
        clause, context = self.clause, self.context
        ways = clause.values(Part.WAY)
        berths = [t for t in clause.places("from") if t.part is Part.HEX][:1]
        moves = [f"move to {context.place(token)}" for token in clause.take(berths)]
        context.goal = berths[0].value if berths else context.goal
        via = [context.place(token) for token in clause.take(clause.places("via"))]
        aims, prey = targets(clause, context, self.units)
        clause.values(Part.AMOUNT, "all")
        clause.flag("home")
        aim = _Aim(aims, prey, ways, moves, via)
        boats = self.actors[1:] and all(actor.kind == SUBMARINE for actor in self.actors)
        if not (boats and clause.action == "attack" and self._options(aim)[1:]):
            yield from self._fire(aim, clause.action)
            return
        each = [replace(self, actors=[actor]) for actor in self.actors]
        verbs = [boat._weapon(aim) for boat in each]
        if len(set(verbs)) == 1:
            yield from self._fire(aim, verbs[0])
        elif self._earlier(self.actors, joins=False):
            raise Ambiguous("their best weapons differ", fix="name one, or give each a line")
        else:
            for boat, verb in zip(each, verbs, strict=True):
                yield from boat._fire(aim, verb)

    def _strikers(self) -> list[Unit]:
        strikers = units_of([a for a in self.actors if a.role != "escort"]) or self.units
        return [unit for unit in strikers if unit.kind == AIR and unit.type != "INT"] or strikers

    def _options(self, aim: _Aim) -> list[str]:
        return weapons_for(self.dialect.weapons, self._strikers(), aim.prey, aim.base)

    def _weapon(self, aim: _Aim, hunts: bool = False) -> str:
        context, dialect = self.context, self.dialect
        order = " ".join([aim.targets, *(way for way in aim.ways if way not in _SITES)])
        state, place = context.state, aim.targets[:4]
        there = state.vessels(state.enemy(context.side), int(place)) if place.isdigit() else []
        firers, prey = self._strikers(), aim.prey or there
        verbs, verb = self._options(aim), self.clause.verb.casefold()
        stands_off = aim.moves and all(unit.hex != context.goal for unit in prey)
        launches = stands_off or re.search("fir|shoot|launch|salvo", verb)
        if launches and prey and firers and firers[0].kind == AIR and "ssm" in verbs:
            return "ssm"  # Bombs are not fired, nor dropped from afar.
        choice = Choice(context, dialect.weapons, dialect.what_if, firers, prey, order)
        free = context.closes and not (aim.moves or context.has_moved(self.units))
        return choice.best(verbs, free, hunts)

    def _fire(self, aim: _Aim, action: str) -> Iterator[Said]:
        clause, context, dialect = self.clause, self.context, self.dialect
        (aims, prey, ways, moves, via), base, berths = aim, aim.base, bool(aim.moves)
        verb, after = (action, "") if action != "guns" else dialect.guns
        firers = [actor for actor in self.actors if actor.helper] or self.actors
        if verb == "attack":
            verb = self._weapon(aim)
        elif verb == "torpedo" and prey and prey[0].kind == SUBMARINE:
            verb = "asw"
        elif verb == "cruise" and prey:  # The Tomahawk for ships is an SSM.
            verb = "ssm"
        context.weapon = clause.action if clause.action in WEAPONS else context.weapon
        chase = moves or self._chase(verb, prey)
        moves = chase or self._closing(verb, prey)
        ways = [way for way in ways if way not in _SITES or (base and dialect.sites)]
        if base:
            context.target = " ".join([aims, *(way for way in ways if way in _SITES)])
        if self.units and self.units[0].kind == AIR:
            meant = (weapon for kind, weapon in dialect.weapons.items() if kind == verb)
            self._take_roles(next(meant, None), base)
            firers = self.actors
        elif not any(actor.group for actor in self.actors):
            firers = self.actors
            if not (berths or context.moves or self._active() or self._earlier(firers, True)):
                self.actors = self._with_their_group(bool(moves))
        else:  # A Task Force's own ships only say who fires. Any other unit acts for itself.
            members = [ship.id for ships in context.formed for ship in ships]
            self.actors = [a for a in self.actors if a.group or not (a.helper or a.name in members)]
        context.note("attack", units_of(firers) or self.units, done=True)
        part = set(ids(units_of(firers))) < set(ids(self._whole(self.actors) or self.units))
        part |= bool(firers) and not self.units and firers[0].helper  # Its ships are not yet known.
        named = f"with {names(firers)}" if firers and (part or self._active()) else ""
        words = [verb, aims, named, after, *ways, *(["via", *via] if via else [])]
        attack = " ".join(filter(None, words))
        closes = context.closes or context.closes_later or context.moves or bool(moves)
        for said in self._do(*moves, attack, joins=True):
            implied = said.implied or (said.text in moves and not chase)
            yield said._replace(implied=implied, closes=closes and said.text == attack)

    def _with_their_group(self, closes: bool) -> list[Actor]:
        """Ships that are told only to fire do so as a part of their Task Force."""
        context = self.context
        if not (self.actors and self.units) or (context.later and not context.turns):
            return self.actors
        company = context.consorts(self.units[0])
        if not set(ids(self.units)) <= set(ids(units_of(company))):
            return self.actors
        if closes and len(units_of(company)) > len(self.units):
            ships, group = names(self.actors), names(company)
            cause = f"{ships} could close the range alone, or with {group}"
            raise Ambiguous(cause, fix=f"write the move, for {ships} or for {group}")
        return company

    def _chase(self, verb: str, prey: Sequence[Unit]) -> list[str]:
        """Hunters make for their prey, whether or not they can then attack it."""
        units = self.units
        vessels = self.actors and units and units[0].kind != AIR and not self._active()
        moves = self.context.moves or self.context.has_moved(units) or "move" in self.clause.beside
        if not (vessels and self.clause.hunts) or moves:
            return []
        ranges = [u.printed("ssm_range") for u in units if verb == "ssm" and u.printed("ssm")]
        return [f"move within {min(ranges, default=1)} of {unit.id}" for unit in prey[:1]]

    def _closing(self, verb: str, prey: Sequence[Unit]) -> list[str]:
        """Vessels told only to attack what they cannot reach close first, as aircraft do."""
        weapon = next((each for kind, each in self.dialect.weapons.items() if kind == verb), None)
        start, units = self._start(), self.units
        vessels = self.actors and units and units[0].kind != AIR and not self._active()
        gather = self.context.closes and len({unit.hex for unit in units}) > 1
        if vessels and gather and verb in ("asw", "torpedo"):
            return [f"move within 1 of {unit.id}" for unit in prey[:1]]
        free = self.context.closes and self.actors and not self._active()
        if not (free and weapon and weapon.prey and start and prey) or units[0].kind == AIR:
            return []
        armed = [unit for unit in units if unit.printed(weapon.value)]
        ranges = [unit.printed("ssm_range") if verb == "ssm" else 1 for unit in armed]
        apart, pace = distance(start, prey[0].hex), min(unit.printed("move") for unit in units)
        near = [reach for reach in ranges if reach < apart <= reach + pace]
        if not near or max(ranges) >= apart:
            return []
        return [f"move within {min(near)} of {prey[0].id}"]

    def _take_roles(self, weapon: Weapon | None, base: bool) -> None:
        """An interceptor told to attack takes the strike role, unless it may be an escort."""
        units = self.units
        if base and len(units) == 1 and units[0].counter.has("stealth"):
            self.modes = [*dict.fromkeys([*self.modes, "stealth"])]
        armed = [a for a in self.actors if weapon and a.units and a.units[0].printed(weapon.value)]
        unsaid = [a for a in armed if a.units[0].type == "INT" and not a.role]
        others = [a for a in armed if a not in unsaid and a.role != "escort"]
        bases = {unit.hex for unit in units_of(others)}
        alone = [a for a in unsaid if not (a.helper or a.units[0].hex in bases)]
        for actor in (a for a in armed if others and a not in (*others, *alone)):
            plane = actor.units[0]
            if actor.name == plane.id and plane.hex not in bases and not self.context.later:
                here, there = map(self.context.state.home, (plane, others[0].units[0]))
                cause = f"{plane.id} at {here} cannot join a flight from {there}"
                raise Illegal(cause, "4.3", "leave it out, or give it an attack of its own")
        if others and (first := next((a for a in unsaid if not a.helper and a not in alone), None)):
            fix = f"write `{first.name} as escort` or `{first.name} as strike`"
            raise Ambiguous(f"{first.name} could escort or attack", fix=fix)
        strikers = alone if others else unsaid  # One from another base can be no escort.
        self.actors = [replace(a, role="strike") if a in strikers else a for a in self.actors]

    def _whole(self, actors: Sequence[Actor]) -> list[Unit]:
        force = self._earlier(actors, joins=True)
        return force.units if force else []

    def _active(self) -> bool:
        """Whether they are already under way in the game, so that they can only be active now."""
        units, context = self.units, self.context
        under_way = all(unit.id in context.state.activated for unit in units)
        own_segment = bool(units) and context.state.mover == context.side
        return own_segment and under_way and not (context.later or context.forces)

    def _earlier(self, actors: Sequence[Actor], joins: bool) -> Activated | None:
        """The force above that has just these units or, if they may be part of one, has them."""
        own = set(ids(self.context.members(actors)))
        for force in reversed(self.context.forces) if own else ():
            ships = all(u.kind != SUBMARINE and u.hex == force.units[0].hex for u in force.units)
            if own == set(ids(force.units)) or (joins and ships and own < set(ids(force.units))):
                return force if force.units[0].kind != AIR or not self._shared(actors) else None
        return None

    def _shared(self, actors: Sequence[Actor]) -> bool:
        return any(not actor.group and actor.name != actor.units[0].id for actor in actors)

    def _do(self, *orders: str, joins: bool = False) -> Iterator[Said]:
        """These orders for each force in the clause, under the line that activates it."""
        context = self.context
        if held := context.on_course.intersection(ids(self.units)):
            cause = f"{min(held)} keeps her course only if she has no other order"
            raise Illegal(cause, fix="give her destination in place of `carries on`")
        if not self.actors and self.modes and context.forces:
            yield Said(self._heading(context.forces[-1].text, context.forces[-1].units), True)
        elif not self.actors and self.modes:
            raise Unreadable(f"cannot tell who goes {self.modes[0]}", fix="name the units")
        if not self.actors or (joins and self._active()):
            yield from map(Said, orders)
            return
        for force in _forces(self.actors):
            earlier = self._earlier(force, joins)
            yield from (Said(f"activate {ships}", True) for ships in context.leavers(force))
            text = earlier.text if earlier else " ".join(map(self._with_role, force))
            yield Said(self._heading(text, units_of(force)), implied=True)
            yield from map(Said, orders)

    def _with_role(self, actor: Actor) -> str:
        type = actor.units[0].type if actor.units else ""
        usual = "escort" if type == "INT" else "strike"
        changes = actor.role not in ("", usual) and type in ("INT", "ATK")
        return f"{actor.name} as {actor.role}" if changes else actor.name

    def _heading(self, text: str, units: Sequence[Unit]) -> str:
        modes = (self._mode(mode, units[0].kind if units else SURFACE) for mode in self.modes)
        return " ".join(["activate", text, *(m for m in modes if m and m not in text.split())])

    def _mode(self, mode: str, kind: str) -> str:
        """Where the game has no such rule, "full speed" is only a manner of speaking."""
        word = self.dialect.speed.get(kind, "")
        if mode == "fast":
            return word or self.dialect.speed[SURFACE]
        if mode != "full speed":
            return mode
        if word and word != "full-speed" and self.context.state.uses("high-speed"):
            cause = "that could be ordinary speed, or high speed at a cost in fuel"
            raise Ambiguous(cause, fix=f"write `{word}`, or leave it out")
        return word if word == "full-speed" else ""


def _forces(actors: Sequence[Actor]) -> Iterator[list[Actor]]:
    """Each Task Force and each kind acts apart. Play divides the rest by where they then are."""
    yield from ([actor] for actor in actors if actor.group or actor.apart)
    rest = sorted((a for a in actors if not (a.group or a.apart)), key=lambda a: a.kind != SURFACE)
    yield from (list(force) for _, force in groupby(rest, lambda actor: actor.kind))
