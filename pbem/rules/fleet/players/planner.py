"""The built-in player of both Fleet games."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pbem.core.game import LEVELS, WANTS_TO_SEE
from pbem.core.hexes import distance, label
from pbem.core.questions import AnyQuestion
from pbem.rules.fleet.action.force import FleetActivate, FleetForce, activation_of
from pbem.rules.fleet.action.segments import FleetAct, FleetNameKind
from pbem.rules.fleet.advanced.logistics import FleetReplenish
from pbem.rules.fleet.air.cap import FleetLaunch
from pbem.rules.fleet.air.missions import FleetMissions
from pbem.rules.fleet.air.reconnaissance import FleetSearch
from pbem.rules.fleet.legality import passes
from pbem.rules.fleet.mines import LayMines
from pbem.rules.fleet.players import (
    blows,
    flights,
    jobs,
    mining,
    missions,
    patrols,
    scouting,
    supply,
)
from pbem.rules.fleet.players.blows import Blow
from pbem.rules.fleet.players.doctrine import Doctrine
from pbem.rules.fleet.players.party import Party
from pbem.rules.fleet.players.sailing import Course, course_of
from pbem.rules.fleet.players.survey import Level, Survey
from pbem.rules.fleet.state import ids
from pbem.rules.fleet.units import AIR, SURFACE, Unit

STRONG = Level(wary=True, cunning=True, overlooks=0)
EASY = Level(wary=False, cunning=False, overlooks=0.5)


def orders(
    doctrine: type[Doctrine], name: str, question: AnyQuestion, rng: Random, memo: dict[str, Any]
) -> Iterable[str]:
    """`name` is one of `LEVELS`."""
    level = (STRONG, EASY)[LEVELS.index(name)]
    planner: Planner = memo.setdefault("planner", Planner(doctrine, level, rng, memo))
    return planner.orders(question)


@dataclass
class Planner:
    """It lasts while one order set is written."""

    doctrine: type[Doctrine]
    level: Level
    rng: Random
    memo: dict[str, Any]
    fates: dict[str, tuple[float, float]] = field(default_factory=dict)
    moment: object = None  # when the survey was made
    queue: list[tuple[str, ...]] | None = None  # the forces yet to be weighed in this segment
    waited: set[tuple[str, ...]] = field(default_factory=set)  # those weighed in it before
    course: Course | None = None  # of the active force
    blow: Blow | None = None  # that it has been activated to make
    holds_fire: bool = False  # it has overlooked its attack

    def look(self, question: AnyQuestion) -> Survey:
        """The survey is made again for each segment, and whenever units have come into play."""
        state = question.state
        named = len(state.named) - bool(state.moving)
        if (moment := (id(state), state.turn, state.phase, named, len(state.due))) != self.moment:
            self.survey = Survey(self.doctrine(state), question.side, self.level, self.fates)
            self.moment, self.queue, self.waited = moment, None, set()
        return self.survey

    def orders(self, question: AnyQuestion) -> Iterable[str]:
        state = question.state
        if state.turn == 1 and not state.named and isinstance(question, FleetMissions):
            # Until the enemy has flown a CAP, there is none to go by.
            enemies = state.find(state.enemy(question.side))
            self.memo[WANTS_TO_SEE] = any(unit.type == "INT" for unit in enemies)
        match question:
            case FleetMissions():
                return missions.Allocation(self.look(question), question).orders()
            case FleetSearch():
                return scouting.search(self.look(question), question)
            case LayMines():
                return mining.mines(self.look(question), question)
            case FleetLaunch():
                return patrols.patrol(self.look(question), question)
            case FleetReplenish():
                return supply.replenishment(self.look(question), question)
            case FleetNameKind():
                return [self._segment(question)]
            case FleetActivate():
                return self._activations(self.look(question), question)
            case FleetAct():
                return self._deeds(self.look(question), question.force)
        return self.doctrine(question.state).orders(question)

    def _segment(self, question: FleetNameKind) -> str:
        """The kind that can hit hardest. Aircraft wait for their carrier to close on a base."""
        kinds = question.manned() or question.left()
        if len(kinds) == 1:
            return f"segment {kinds[0]}"
        survey, activation = self.look(question), question.activation()

        def promise(kind: str) -> float:
            gains = sum(_promise(survey, units) for units in activation.forces(kind))
            if kind != AIR:
                return gains + survey.least
            wings = [survey.party(planes) for planes in activation.forces(AIR) if planes[0].carrier]
            raids = (survey.harm(w, site) for w in wings for site in survey.sites(survey.side))
            return 0 if max(raids, default=0) > gains else gains / 2

        return f"segment {max(kinds, key=promise)}"

    def _activations(self, survey: Survey, question: FleetActivate) -> Iterator[str]:
        state, kind = survey.state, survey.state.moving
        if self.queue is None:
            parties: Sequence[Sequence[Unit]] = survey.doctrine.stacks(question, kind)
            if kind == SURFACE:
                parties = [part for units in parties for part in jobs.divide(survey, units)]
                yield from survey.doctrine.regroup(parties)
            self.queue = [ids(units) for units in sorted(parties, key=lambda u: _turn(survey, u))]
        while self.queue:
            units = [unit for unit in state.living(self.queue[0]) if unit.id not in state.activated]
            if units:
                yield from (self._fly if kind == AIR else self._sail)(survey, question, units)
            del self.queue[0]

    def _overlooks(self) -> bool:
        return bool(self.level.overlooks) and self.rng.random() < self.level.overlooks

    def _fly(self, survey: Survey, question: FleetActivate, planes: list[Unit]) -> Iterator[str]:
        if not self._overlooks() and (launched := flights.launch(survey, question, planes)):
            force, self.blow = launched
            reason = "  # escorted, as a CAP is in the way" if force.muster.fighters else ""
            yield question.spell(force.muster)[0] + reason

    def _sail(self, survey: Survey, question: FleetActivate, units: list[Unit]) -> Iterator[str]:
        if not passes(question.read, activation_of(units)):
            return
        force = survey.doctrine.alone(units)
        self.course = course = course_of(survey, force)
        if self.queue and self._follows(ids(units), course.job.charge):
            self.queue.append(ids(units))
            return
        self.holds_fire = self._overlooks()
        fires = course.fires_first and not self.holds_fire
        self.blow = blows.best_blow(survey, force) if fires else None
        chores = survey.doctrine.chores(force, course.job.resting)
        if course.berth != force.path[-1] or self.blow or any(chores):
            yield f"{question.spell(force.muster)[0]}  # {course.job.reason}"

    def _follows(self, ships: tuple[str, ...], charge: str) -> bool:
        """An escort waits, once, to see where its charge goes."""
        waits = ships not in self.waited and any(charge in force for force in self.queue or ())
        self.waited.add(ships)
        return waits

    def _deeds(self, survey: Survey, force: FleetForce) -> Iterator[str]:
        blow, self.blow = self.blow, None
        course = self.course if force.kind != AIR else None
        if course and force.moved and force.left and force.hex in course.job.safe:
            scored = Survey(survey.doctrine, survey.side, self.level, self.fates)
            self.course = course = course_of(scored, force)
            if course.berth != force.path[-1]:
                yield f"move to {label(course.berth[0])}  # it has scored, and {course.job.reason}"
        moves = course and not force.moved and force.left and course.berth != force.path[-1]
        if course and not blow and not self.holds_fire and (not moves or force.attacks):
            blow = blows.best_blow(survey, force)
        if blow:
            # With two segments a turn it can afford a message to see what the attack did.
            kinds = {unit.kind for unit in survey.state.units.values() if unit.side == survey.side}
            self.memo[WANTS_TO_SEE] = len(kinds) < 3
            blows.expect(survey, blow)
            yield blow.line()
        if course and moves:
            yield f"move to {label(course.berth[0])}"
        if course:
            yield from survey.doctrine.chores(force, course.job.resting)


def _promise(survey: Survey, units: Sequence[Unit]) -> float:
    """The gain that may be lost by waiting. A base will still be there later."""
    party, targets = survey.party(units), survey.targets()
    return max((survey.harm(party, t) for t in targets if isinstance(t, Party)), default=0)


def _turn(survey: Survey, units: Sequence[Unit]) -> tuple[float, float]:
    """Convoys sail first, to be joined, and then the ships nearest the enemy, to spot."""
    if units[0].kind != SURFACE:
        return 0, -_promise(survey, units)
    cargo = sum(survey.terms.cargo(unit, survey.doctrine.speed(unit)) for unit in units)
    ships = (party.hex for party in survey.quarry if party.kind == SURFACE)
    return -cargo, min((distance(units[0].hex, hex) for hex in ships), default=0)
